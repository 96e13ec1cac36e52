"""What every reader of a file needs: its text, its TOML, and errors that name it."""

import codecs
import json
import re
import tomllib
from functools import partial
from typing import Any, NamedTuple

from parlour.core.errors import FileError
from parlour.core.text import clean, quoted

KB = 1024
MB = 1024 * KB

TOML_LIMIT = 256 * KB
"""The most TOML that is read, not counting comments and long lists of plain values."""

# Unicode, and the code pages in which Windows and its spreadsheets save text.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
    *(f"cp{number}" for number in range(1250, 1259)),
)
_FAMILIES = (
    *("ascii", "utf-8", "utf-16", "utf-32", "iso", "cp", "mac", "koi8", "tis"),
    *("gb", "big5", "shift_jis", "euc"),
)
_MARKDOWN_FENCE = re.compile(r"(?m)^```\w*+[ \t]*+$")
_NOT_TEXT = re.compile(r"[\x00-\x08]")
# It also finds dots inside a string, so it must allow as many as the longest name can hold.
_LONG_DOTTED_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}"""
)
_MOST_DOTS = 10_000
_MOST_LONG_LISTS = 100
_MOST_INNER_LISTS = 700_000
"""As many as Parlour can write in the longest save."""
_COMMENT_LINES = re.compile(r"(?m)^(?:\s++|#.*+)++")
_PLAIN_LIST = re.compile(
    r"""(?m)^([\w.]++[ \t]*+=[ \t]*+)
    (\[(?:[\s\d,-]++|"[^"\\\n\#]*+"|\#.*+|\[[\s\d,-]*+\])*+)(\]?)""",
    re.VERBOSE,
)
"""A key, as much of its list as is plain strings, numbers or lists of numbers, and its end."""
_TOML_PLACE = re.compile(r"(.*) \(at line (\d+), column \d+\)", re.DOTALL)
_TYPOGRAPHY = re.compile("[“”‘’\u00a0]")


class Decoded(NamedTuple):
    """A file's text, with a note if its encoding had to be assumed."""

    text: str
    notes: tuple[str, ...]


def file_error(source: object, cause: str, line: int | None = None) -> FileError:
    """Return the error "board.csv, line 4: the cause", for the caller to raise."""
    place = str(source) if line is None else f"{source}, line {line}"
    if cause[1:2].islower() or cause.startswith("A "):
        cause = cause[0].lower() + cause[1:]
    return FileError(clean(f"{place}: {cause}"))


def require_within(data: bytes, limit: int, source: object) -> None:
    """Refuse data of more than `limit` bytes."""
    if len(data) > limit:
        size = f"{limit / MB:g} MB" if limit >= MB else f"{limit / KB:g} KB"
        raise file_error(source, f"the file is too big. The limit is {size}.")


def is_encoding(name: str) -> bool:
    """Whether files are saved in an encoding of this name. Python's codecs do other jobs too."""
    try:
        return codecs.lookup(name).name.startswith(_FAMILIES)
    except (LookupError, ValueError):
        return False


def read_text(data: bytes, source: str, encoding: str | None = None) -> Decoded:
    """Return a file's text, with plain line feeds. Without an `encoding`, chardet tells it."""
    import chardet  # Starting the app reads no player's file.

    if encoding and not is_encoding(encoding):
        raise file_error(source, f"there is no encoding {quoted(encoding)}.")
    data = data.removesuffix(b"\x1a")  # Old DOS editors end a file with Ctrl+Z.
    detect = partial(chardet.detect, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    name = encoding or detect(data)["encoding"]
    try:
        text = data.decode(name) if name else None
    except UnicodeError:
        text = None
    if text is None or _NOT_TEXT.search(text):
        kind = f"in {quoted(encoding)}" if encoding else "a text file"
        raise file_error(source, f"this is not {kind}, or it is damaged.")
    is_known = encoding or data.isascii() or str(name).lower().startswith("utf")
    notes = () if is_known else (f"The text is not Unicode, and is taken to be {name}.",)
    # Converting CRLF twice doubles the CR.
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(_MARKDOWN_FENCE.sub("", text) if "```" in text else text, notes)


def decode(data: bytes, source: str) -> str:
    """Return the text alone, for a reader that has nobody to give a note to."""
    return read_text(data, source).text


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """Return the data in a TOML text, or refuse it before it has cost much.

    tomllib can take 500 bytes of memory for each byte that it reads, so it gets at most
    `TOML_LIMIT`. What makes a real file longer is a list, such as its moves, and json reads that.
    A compiled reader is no way out: rtoml takes over 768 MB for some files of 8 MB, and aborts.
    """
    lists: dict[str, list[Any]] = {}
    is_whole = len(text) <= TOML_LIMIT
    if not is_whole:
        text, lists = _take_out_lists(_COMMENT_LINES.sub("", text), source)
    if len(text) > TOML_LIMIT:
        raise file_error(
            source, f"the file holds more than {TOML_LIMIT // KB} KB besides its list of moves."
        )
    try:
        # Each dot may open a table, at a cost that grows with the square of its key's length.
        if _LONG_DOTTED_KEY.search(text) or text.count(".") > _MOST_DOTS:
            raise RecursionError
        return _put_back(lists, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _toml_error(error, text, source, has_lines=is_whole) from None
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


def _take_out_lists(text: str, source: str) -> tuple[str, dict[str, list[Any]]]:
    """Read the long plain lists. Return the text with a string in place of each, and those."""
    lists: dict[str, list[Any]] = {}
    if text.count("[") > _MOST_INNER_LISTS:
        raise file_error(source, "the file holds too many lists to read.")

    def take(found: re.Match[str]) -> str:
        key, items, end = found.groups()
        if len(items) < 16 * KB:
            return found[0]
        try:
            items = re.sub("#.*", "", items).rstrip().removesuffix(",")
            lists[f"<list {len(lists)}>"] = json.loads(items + end)
        except ValueError:
            cause = f"the list {quoted(key.rstrip(' ='))} is cut short or damaged."
            raise file_error(source, cause) from None
        return f'{key}"<list {len(lists) - 1}>"'

    return _PLAIN_LIST.sub(take, text, count=_MOST_LONG_LISTS), lists


def _put_back(lists: dict[str, list[Any]], table: dict[str, Any]) -> dict[str, Any]:
    for key, value in table.items():
        if isinstance(value, dict):
            _put_back(lists, value)
        elif isinstance(value, str):
            table[key] = lists.pop(value, value)
    return table


def _toml_error(
    error: tomllib.TOMLDecodeError, text: str, source: str, has_lines: bool
) -> FileError:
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
    cause = f"{quoted(content.strip())} is not valid TOML: {problem}."
    return file_error(source, cause, line if has_lines else None)
