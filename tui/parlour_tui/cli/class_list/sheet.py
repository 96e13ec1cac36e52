"""A list's rows of cells, and which of them is its row of headings."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from parlour.core.parsing import file_error
from parlour.core.text import clean_prose
from parlour_tui.cli.class_list.words import Heading, bare, heading_of

_DELIMITERS = "\t;,|"
_MOST_TITLE_ROWS = 12
_MOST_COLUMNS = 1000


class Row(NamedTuple):
    """One row that holds anything."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """Return a cell, which is empty beyond the row's end."""
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """A list's headings, if it has any that are known, and the rows above and below them."""

    titles: list[Row]
    headings: Row | None
    rows: list[Row]

    def column(self, number: int) -> list[str]:
        """Return the cells of a column that hold anything."""
        return [cell for row in self.rows if (cell := row.cell(number))]

    @property
    def width(self) -> int:
        """How many columns there are."""
        rows = [*self.rows, self.headings] if self.headings else self.rows
        return max((len(row.cells) for row in rows), default=0)


def read_sheet(text: str, source: str, wanted: Sequence[str]) -> Sheet:
    """Read CSV, with the delimiter that best shows headings, which include any `wanted`."""
    unquoted = re.sub(r'"[^"]*"', "", text)

    def merit(delimiter: str) -> tuple[int, int]:
        opening = islice(_rows(text, source, delimiter, is_strict=False), _MOST_TITLE_ROWS)
        known = max((_known(row, wanted) for row in opening), default=0)
        return known, unquoted.count(delimiter)

    rows = list(_rows(text, source, max(_DELIMITERS, key=merit), is_strict=True))
    if any(len(row.cells) > _MOST_COLUMNS for row in rows):
        raise file_error(source, f"a list has at most {_MOST_COLUMNS:,} columns.")
    opening = rows[:_MOST_TITLE_ROWS]
    best = max(opening, key=lambda row: (_known(row, wanted), _filled(row)), default=None)
    if best is None or not _known(best, wanted):
        return Sheet([], None, rows)
    place = rows.index(best)
    return Sheet(rows[:place], best, rows[place + 1 :])


def _known(row: Row, wanted: Sequence[str]) -> int:
    """Count a row's known headings, if one of them is of names."""
    if wanted and {*map(bare, wanted)} <= {*map(bare, row.cells)}:
        return len(row.cells) + 1000
    known = [heading for cell in row.cells if (heading := heading_of(cell))]
    return len(known) if set(known) - {Heading.NUMBER, Heading.OTHER} else 0


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _tidy(cell: str) -> str:
    """Two lines in one cell may be two people, so they are not run together as one name."""
    lines = (" ".join(clean_prose(line).split()) for line in cell.split("\n"))
    return " / ".join(filter(None, lines))


def _rows(text: str, source: str, delimiter: str, *, is_strict: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=is_strict
    )
    try:
        for row in reader:
            cells = list(map(_tidy, row))
            if any(cells) and not cells[0].startswith(("sep=", "# ")):
                yield Row(reader.line_num, cells)
    except csv.Error as error:
        raise file_error(source, f"this is not CSV: {error}.", reader.line_num) from None
