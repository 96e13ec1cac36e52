"""The words and numbers that board files use, in their usual spellings."""

import re
import unicodedata
from enum import Enum, auto

_KINDS = {
    **dict.fromkeys(("s", "snake", "snakes", "chute", "chutes", "slide", "slides"), "snake"),
    **dict.fromkeys(("l", "ladder", "ladders"), "ladder"),
}
# Three decimals are left out, because "1.000" may be a thousand.
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]00?|(?:[.,]\d{1,9})?[eE][-+]\d\d)?")
_ARROW = r"-{1,9}>|=>|[-–—→>:=]|to\b"
PAIR = re.compile(rf"(?i)(\d{{1,9}})(?: ?(?:{_ARROW}|,) ?| )(\d{{1,9}})")
_FILLERS = frozenset(
    {"cell", "square", "position", "pos", "point", "number", "no", "field", "tile", "jump", "at"}
)
_PROSE = _FILLERS | {
    *("there", "is", "are", "a", "the", "board", "has", "have", "we", "also", "from", "on", "one"),
    *("go", "goes", "leads", "up", "down", "cells", "squares", "positions", "jumps", "pairs"),
    *("map", "dict", "list", "array", "table", "data", "all", "my", "default", "and", "to"),
}
"""Words that may stand around jumps, in a sentence or a name, and change nothing."""
_NO_CELLS = re.compile(
    r"(?i)\b\d++(?:([-./])\d++\1\d++(?:\W++\d++:[\d:]++)?| ?[x×] ?\d++)"
    r"|(?<!to )(?<![-–>,])\b\d++ (?:snakes|ladders|squares|cells)"
    r"|\b(?:players|ages?|dice):? \d++(?: ?(?:[-–]|to) ?\d++)?|\b\d ?(?:[-–]|to) ?\d players"
    r"|\b1 ?(?:[-–]|to) ?100\b|^start\W++(?:at )?[01]\W*+$|\d{4,}+"
)
"""Numbers that a title may hold: a date, a size, a count, a range, the start or a year."""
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


def jumps_in(text: str) -> list[tuple[int, int, str | None]]:
    """Read "3->22", "3,22 5,8" or "Ladders go from 3 to 22 and 5 to 8", if `text` is only that."""
    kinds, is_plain = kinds_in(text), is_about_jumps(text)
    if not (is_plain or (len(kinds) == 1 and " from " in text)):
        return []
    # What ends a jump becomes ";", other words go, and arrows close up: "; 3>22 ; 5>8".
    bare = re.sub(r"(?i)\b(?:and|snake|chute|slide|ladder)s?\b:?|[)\]|\t!]|\.(?!\d)", ";", text)
    bare = re.sub(r"(?i)[^\W\d]++:?|[\"'’(\[]|^\s*+[-*•] ", " ", re.sub(r"(?i)\bto\b", ">", bare))
    bare = re.sub(rf" ?({_ARROW}) ?", r"\1", " ".join(bare.split()))
    for separator in (";", ";|,", ";|, ", r";|(?<=\d) (?=\d)"):
        pieces = [piece for each in re.split(separator, bare) if (piece := each.strip(" ,"))]
        pairs = [pair for each in pieces if whole(each) is None and (pair := PAIR.fullmatch(each))]
        # "Squares 1 to 100" is no jump. Nor is "8,0", which is a spreadsheet's 8.
        may_be_alone = is_plain and (len(kinds) == 1 or PAIR.fullmatch(text.strip("() ")))
        if len(pairs) == len(pieces) and (len(pairs) > 1 or may_be_alone):
            return [(int(a[1]), int(a[2]), min(kinds) if len(kinds) == 1 else None) for a in pairs]
    return []


def may_hold_jump(text: str) -> bool:
    """Whether a line that cannot be read looks too much like a jump to be passed over."""
    text = _NO_CELLS.sub(" ", text)
    numbers = len(re.findall(r"(?<![\w.])\d++(?!\.\d|\w)", text))
    if numbers > 3 or (numbers > 1 and kinds_in(text)):
        return True
    is_field = numbers > 0 and heading_of(re.sub(r"\d", "", text))[0] in (Part.START, Part.END)
    return is_field or bool(re.search(rf"(?i)\d ?(?:{_ARROW}|,) ?(?:[a-z]++ )?\d", text))


def kinds_in(text: str) -> set[str]:
    """Return which of "snake" and "ladder" are spoken of in `text`."""
    return {kind for word in _words(text) if (kind := kind_of(word))}


def is_about_jumps(text: str) -> bool:
    """Whether no word in `text` can make its numbers mean anything but jumps."""
    return all(word in _PROSE or kind_of(word) or word.isdecimal() for word in _words(text))


def plain(key: str) -> str:
    """Make "Board Size", "board_size" and "boardSize" alike."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", key).lower())


def kind_of(text: str) -> str | None:
    """Return "snake" or "ladder" if `text` says only that."""
    return _KINDS.get(text.lower() if text.isascii() and text.isalnum() else plain(text))


def heading_of(text: str) -> tuple[Part | None, str | None]:
    """Return what a heading such as "From" or "Snake head" holds, and the kind that it implies."""
    words = [word for word in _words(re.sub(r"\([^()]*\)", " ", text)) if word not in _FILLERS]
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


def columns_of(headings: list[str]) -> list[list[int]]:
    """Return the places of the headings that stand for each `Part`."""
    parts = [heading_of(each)[0] for each in headings]
    return [[index for index, part in enumerate(parts) if part is wanted] for wanted in Part]


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z]{3})(?=\d)|['’]s\b", " ", text)
    return re.findall(r"[^\W_]+", spaced.lower())
