"""What every reader of a file needs: its text, its TOML, and errors that name it."""

import codecs
import re
import tomllib
from typing import Any

from parlour.core.errors import FileError
from parlour.core.text import clean, quoted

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
