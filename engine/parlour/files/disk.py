"""Reading and writing players' files. Whatever goes wrong is a `FileError` that names the file."""

import codecs
import errno
import os
import re
import secrets
import shutil
import stat
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

from parlour.core.errors import FileError
from parlour.core.text import clean, quoted

AnyPath: TypeAlias = str | os.PathLike[str]

KB = 1024
MB = 1024 * KB

# The UTF-32 marks come first, because one of them begins with a UTF-16 mark.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = re.compile(r"[\x00-\x08]")
# It also finds dots inside a string, so it must allow as many as the longest name can hold.
_LONG_DOTTED_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}"""
)
_TOML_PLACE = re.compile(r"(.*) \(at line (\d+), column \d+\)", re.DOTALL)
_TYPOGRAPHY = re.compile("[“”‘’\u00a0]")
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission is denied",
    errno.EPERM: "permission is denied",
    errno.ENOTDIR: "part of its path is not a folder",
}


def file_error(source: AnyPath, cause: str, line: int | None = None) -> FileError:
    """Return the error "board.csv, line 4: the cause", for the caller to raise."""
    place = os.fspath(source) if line is None else f"{os.fspath(source)}, line {line}"
    if cause[1:2].islower() or cause.startswith("A "):
        cause = cause[0].lower() + cause[1:]
    return FileError(clean(f"{place}: {cause}"))


def read_limited(path: AnyPath, limit: int) -> bytes:
    """Return the bytes of an ordinary file of at most `limit` bytes."""
    with _reporting(path, "read", missing="there is no such file"):
        _require_ordinary(path)
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    require_within(data, limit, path)
    return data


def require_within(data: bytes, limit: int, source: AnyPath) -> None:
    """Refuse data of more than `limit` bytes."""
    if len(data) > limit:
        size = f"{limit / MB:g} MB" if limit >= MB else f"{limit / KB:g} KB"
        raise file_error(source, f"the file is too big. The limit is {size}.")


def decode(data: bytes, source: str) -> str:
    """Return the text of a file in UTF-8, -16, -32 or Windows-1252, with plain line feeds."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        raise file_error(source, "the text is damaged, or this is not a text file.") from None
    if _NOT_TEXT.search(text):
        raise file_error(source, "this is not a text file, or it is damaged.")
    # Old DOS editors end a file with Ctrl+Z, and converting CRLF twice doubles the CR.
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\r\n", "\n")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """Return the data in a TOML text."""
    try:
        # The time and memory that tomllib needs grow with the square of a dotted key's length.
        if _LONG_DOTTED_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _toml_error(error, text, source) from None
    except RecursionError:
        raise file_error(source, "the file is nested too deeply to read.") from None
    except ValueError:
        raise file_error(source, "the file holds a number too long to read.") from None


def require_version(version: object, newest: int, source: str) -> None:
    """Refuse a format version that this Parlour cannot read."""
    if type(version) is not int or version < 1:
        raise file_error(source, f"the version must be a number from 1, not {quoted(version)}.")
    if version > newest:
        raise file_error(
            source,
            f"the file is in format version {quoted(version)}, from a newer Parlour."
            f" This one reads up to version {newest}, so upgrade it.",
        )


def write_atomically(path: AnyPath, text: str) -> None:
    """Write `text` as UTF-8, so that even a crash leaves the whole old file or the whole new."""
    with _reporting(path, "written", missing="its folder does not exist"):
        target = _writable(path)
        draft = target.with_name(f".parlour-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(text.encode(errors="replace"))
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # There is no old file, or its disk keeps no permissions.
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    _sync_folder(target.parent)


def keep_aside(path: AnyPath) -> Path:
    """Give a file a second name that is free, such as `game.old-1.toml`, and return that."""
    with _reporting(path, "written", missing="there is no such file"):
        target = _writable(path)
        names = (target.with_name(f"{target.stem}.old-{n}{target.suffix}") for n in count(1))
        return next(name for name in names if _duplicate(target, name))


def _duplicate(file: Path, name: Path) -> bool:
    """Link or copy `file` to `name`, unless that name is taken."""
    try:
        with suppress(OSError):  # Memory sticks and some network disks have no links.
            name.hardlink_to(file)
            return True
        name.touch(exist_ok=False)
    except FileExistsError:
        return False
    try:
        shutil.copy2(file, name)
    except OSError:
        name.unlink()
        raise
    return True


def _writable(path: AnyPath) -> Path:
    """Return the file that writing to `path` changes, which a symbolic link only points to."""
    with suppress(FileNotFoundError):
        _require_ordinary(path)
        if not os.access(path, os.W_OK):
            raise file_error(path, "cannot be written: the file is read-only.")
    return Path(os.path.realpath(path))


def _require_ordinary(path: AnyPath) -> None:
    # Looking comes before opening, because opening a pipe waits for a writer.
    mode = Path(path).stat().st_mode
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or device"
        raise file_error(path, f"this is {kind}, not a file.")


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some disks cannot sync one.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _reporting(path: AnyPath, done: str, missing: str) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        causes = {**_CAUSES, errno.ENOENT: missing}
        if done == "written":
            causes[errno.EACCES] = "its folder is read-only, or permission is denied"
        cause = causes.get(error.errno or 0, (error.strerror or str(error)).lower())
        raise file_error(path, f"cannot be {done}: {cause}.") from error
    except ValueError as error:
        raise file_error(path, f"cannot be {done}: no file can have that name.") from error


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows in the zero byte that goes with each ASCII character.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) // 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        if not data.startswith(codecs.BOM_UTF8):
            return "cp1252"
    return "utf-8"


def _toml_error(error: tomllib.TOMLDecodeError, text: str, source: str) -> FileError:
    place = _TOML_PLACE.fullmatch(str(error))
    if place is None:
        return file_error(source, "the file ends too soon: it is cut short, or damaged.")
    line = int(place[2])
    content = text.split("\n", line)[line - 1]
    problem = place[1][:1].lower() + place[1][1:100]
    if _TYPOGRAPHY.search(content):
        problem = "use straight quotes and plain spaces, which a word processor changes"
    elif problem == "cannot overwrite a value":
        problem = "this key is given twice"
    return file_error(source, f"{quoted(content.strip())} is not valid TOML: {problem}.", line)
