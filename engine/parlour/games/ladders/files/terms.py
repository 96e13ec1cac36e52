"""The words and numbers that board files use, in their usual spellings."""

import re
import unicodedata
from enum import Enum, auto

_SNAKE = r"snakes?|chutes?|slides?"
# Three decimals are left out, because "1.000" may be a thousand.
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]00?|(?:[.,]\d{1,9})?[eE][-+]\d\d)?")
_ARROW = r"-+>|=>|[-–—→>:=]|to\b"
_PAIR = re.compile(rf"(?i)\(?(\d{{1,9}})(?: ?(?:{_ARROW}|,) ?| )(\d{{1,9}})\)?")
_FILLERS = frozenset(
    {"cell", "square", "position", "pos", "point", "number", "no", "field", "tile", "jump", "at"}
)
_SIDES = ("size", "boardsize", "gridsize", "n", "rows", "columns", "cols", "width", "height")
_CELL_COUNTS = ("cells", "squares", "goal", "totalcells", "numcells", "totalsquares")

ARROW = re.compile(f"(?i){_ARROW}")
NAME_KEYS = frozenset({"name", "title", "boardname"})
CELL_KEYS = frozenset(_CELL_COUNTS)
SIZE_KEYS = frozenset({*_SIDES, *_CELL_COUNTS, "dimension", "dimensions"})


class Part(Enum):
    """What a column of a table, or a key of a record, holds."""

    START = auto()
    END = auto()
    KIND = auto()


_PARTS = {
    **dict.fromkeys(("from", "start", "starts", "begin", "source", "src", "origin"), Part.START),
    **dict.fromkeys(("head", "mouth", "foot", "bottom", "base"), Part.START),
    **dict.fromkeys(("to", "end", "ends", "finish", "destination", "dest", "dst"), Part.END),
    **dict.fromkeys(("target", "tail", "top"), Part.END),
    **dict.fromkeys(("type", "kind"), Part.KIND),
}


def whole(value: object) -> int | None:
    """Read 22, "22" or a spreadsheet's "22.0" or "2.2E+01"."""
    if isinstance(value, float | int) and abs(value) < 1e9:
        value = str(value)
    found = _NUMBER.fullmatch(value.strip().replace("−", "-")) if isinstance(value, str) else None
    if not found:
        return None
    number = float(found[0].replace(",", "."))
    return int(number) if number.is_integer() and abs(number) < 1e9 else None


def pair(text: str) -> tuple[int, int] | None:
    """Read a jump that is written in one piece, such as "3->22"."""
    found = _PAIR.fullmatch(" ".join(text.split()))
    return (int(found[1]), int(found[2])) if found else None


def plain(key: str) -> str:
    """Make "Board Size", "board_size" and "boardSize" alike."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", key).lower())


def kind_of(text: str) -> str | None:
    """Return "snake" or "ladder" if `text` says only that."""
    word = plain(text)
    if re.fullmatch(f"s|{_SNAKE}", word):
        return "snake"
    return "ladder" if re.fullmatch("l|ladders?", word) else None


def heading_of(text: str) -> tuple[Part | None, str | None]:
    """Return what a heading such as "From" or "Snake head" holds, and the kind that it implies."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\([^()]*\)", " ", text))
    words = [word for word in re.findall(r"[^\W_]+", spaced.lower()) if word not in _FILLERS]
    kinds = {kind_of(word) for word in words} - {None}
    parts = {_PARTS.get(word) for word in words if not kind_of(word) and word != "or"}
    if len(kinds) == 2 and not parts:
        return Part.KIND, None
    if len(parts) != 1:
        return None, None
    # Only a ladder starts at its bottom.
    if not kinds and {"foot", "bottom", "base", "top"}.issuperset(words):
        kinds = {"ladder"}
    return parts.pop(), kinds.pop() if len(kinds) == 1 else None
