"""Splitting plain text and spreadsheets into rows of fields."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.text import clean
from parlour.games.ladders.files import terms
from parlour.games.ladders.files.builder import BoardBuilder

# Room for a jump on each of 900 cells, with twenty columns. More would only be slow to refuse.
_BUDGET = 25_000
_ROW_COST = 5

_SEPARATORS = "\t;|,"
# These are no comments: a header's first column "#", a label "Snake #1", a formula's "#REF!".
_COMMENT = re.compile(
    r"(?:^\s*+|(?<=\d)[ \t]*+)(?!#[,;\t]\D*+$|#(?:N/A|[A-Z/0]++[!?])(?:[,;\t]| \d|$))(?:#|//).*"
)
_QUOTED = re.compile(r'"[^"]*+"')
_LONG_CELL_ROW = re.compile(
    r"""(?m)^(?:[^"\n]|"[^"\n]*+")*+(?<=[,;\t])"[^"\n]*+(?:\n[^"\n]*+){1,9}+"(?:[,;\t].*)?$"""
)
"""A row with a last quoted cell that runs over several lines, as a note may."""
_TWO_NUMBERS = re.compile(r"\d\W++\d")
_EXCEL_HINT = re.compile(r'(?i)"?sep=."?\W*')
_RULED = re.compile(r"[\W_]*")
_WORD = re.compile(r'"([^"]*+)"|(\S+)')
_TIGHT_ARROW = re.compile(r"(?<=\d)(-+>|=>|[-–—→>:=])(?=\d)|(?<=\w)[:=]")


class Row(NamedTuple):
    """A line that says something: as it is written, in fields, and as those that are not blank."""

    line: int
    written: str
    fields: list[str]
    filled: list[str]
    text: str
    spaced: bool
    """Whether only spaces part the fields, so that they may be just the words of a title."""


def split_rows(text: str, builder: BoardBuilder) -> Iterator[Row]:
    """Yield each row but the empty ones, comments and ruled lines."""
    lines = [_COMMENT.sub("", line) for line in _LONG_CELL_ROW.sub(_unfold, text).split("\n")]
    bare = [_QUOTED.sub("", line) for line in lines]
    # The commonest separator comes first, so that a comma in a note does not split it.
    separators = sorted(_SEPARATORS, key=lambda mark: -sum(mark in line for line in bare))
    budget = _BUDGET
    for index, line in enumerate(lines):
        if _RULED.fullmatch(line) or _EXCEL_HINT.fullmatch(line):
            continue
        separator = next((mark for mark in separators if mark in bare[index]), None)
        try:
            fields = _split(line, separator)
        except csv.Error:
            raise builder.error("the line is too long to be part of a board.", index + 1) from None
        fields = [_tidy(field) for field in fields]
        filled = [field for field in fields if field]
        if not filled or filled[0].startswith("# "):
            continue
        while not fields[-1]:
            fields.pop()
        # A spreadsheet puts a whole line into one cell when it does not know the separator.
        spaced = len(filled) == 1
        if spaced:
            fields = _words(filled[0])
        elif (label := fields[0].partition(":"))[2] and terms.kind_of(label[0]):
            fields[:1] = label[0], label[2].strip()
        budget -= _ROW_COST + len(fields)
        if budget < 0:
            raise builder.error("there is far more here than the largest board needs.", index + 1)
        yield Row(index + 1, line, fields, [*filter(None, fields)], " ".join(filled), spaced)


def _unfold(row: re.Match[str]) -> str:
    """Put a row on one line and keep the numbering, unless a stray quote has swallowed jumps."""
    lines = row[0].split("\n")
    if any(_TWO_NUMBERS.search(line) for line in lines[1:]):
        return row[0]
    return " ".join(lines) + "\n" * (len(lines) - 1)


def _split(line: str, separator: str | None) -> list[str]:
    if separator:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [line.strip('" ') if _QUOTED.fullmatch(line.strip()) else line]


def _tidy(field: str) -> str:
    return clean(field).strip().strip("'“”‘’").strip()


def _words(text: str) -> list[str]:
    if pair := terms.PAIR.fullmatch(" ".join(text.strip("()").split())):
        return [*pair.groups()]
    found = _WORD.findall(_TIGHT_ARROW.sub(" ", text))
    return [_tidy(quoted or word) for quoted, word in found]
