"""Reading and writing players' files. Whatever goes wrong is a `FileError` that names the file."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeAlias

from parlour.core.errors import FileError
from parlour.core.parsing import file_error, require_within

AnyPath: TypeAlias = str | os.PathLike[str]

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission is denied",
    errno.EPERM: "permission is denied",
    errno.ENOTDIR: "part of its path is not a folder",
}


def read_limited(path: AnyPath, limit: int) -> bytes:
    """Return the bytes of an ordinary file of at most `limit` bytes."""
    with _reporting(path, "read", missing="there is no such file"):
        _require_ordinary(path)
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    require_within(data, limit, path)
    return data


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
    sync_folder(target.parent)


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


def sync_folder(folder: Path) -> None:
    """Put a folder's new names on the disk, where the system can."""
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
