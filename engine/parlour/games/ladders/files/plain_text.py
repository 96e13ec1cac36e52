"""Boards in plain text: bare pairs, spreadsheets with a header, counted lists and grids.

A line that cannot be read is an error if it might be a jump. Any other is passed over with a
note, except for the title.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from parlour.core.parsing import require_version
from parlour.core.text import listed, quoted
from parlour.games.ladders.files import terms
from parlour.games.ladders.files.builder import BOARD_VERSION, BoardBuilder
from parlour.games.ladders.files.counted import Count, Pair, lists_are_done, read_counted
from parlour.games.ladders.files.rows import Row, split_rows
from parlour.games.ladders.files.terms import Part

_SETTING = re.compile(r"(?i)((?:board[ _]?)?[a-z_]++)( ?[:=] ?| )(.*)")
_DIMENSIONS = re.compile(r"(?i)(?<![\w.])\d{1,3} ?[x×] ?\d{1,3}\b")
_NUMERIC = re.compile(r"[-+−]?\d[\d.,]*(?:[eE][-+]\d+)?")
_PLURALS = frozenset({"snakes", "chutes", "slides", "ladders"})
_FOOTERS = frozenset({"total", "totals", "count", "sum"})
_GRID_WIDTH = 5
"""A row of this many numbers is no jump with an extra column or two."""


class _Columns(NamedTuple):
    start: int
    end: int
    kind: str | None


@dataclass(frozen=True, slots=True)
class _Header:
    """Where the jumps stand in a row: once, or snakes beside ladders."""

    jumps: tuple[_Columns, ...]
    kind: int | None


def read_plain_text(text: str, builder: BoardBuilder) -> None:
    """Read any board that is neither TOML nor JSON."""
    _TextReader(builder).read(list(split_rows(text, builder)))


class _TextReader:
    def __init__(self, builder: BoardBuilder) -> None:
        self._builder = builder
        self._header: _Header | None = None
        self._header_line = 0
        self._section: str | None = None
        self._items: list[Count | Pair] = []
        self._counts = 0
        self._grid: list[tuple[int | None, list[str]]] = []

    def read(self, rows: list[Row]) -> None:
        self._header_line = next((row.line for row in rows if self._find_header(row)), 0)
        for row in rows:
            self._row(row)
        if self._grid:
            self._builder.add_grid(self._grid)
        elif not self._items:
            raise self._builder.error('there are no jumps here. Write one a line, such as "3,22".')
        for pair in read_counted(self._items, self._builder):
            self._builder.add(pair.start, pair.end, pair.kind, pair.line)

    def _row(self, row: Row) -> None:
        if len(row.text) > 1 and (kind := terms.kind_of(row.text)) and not self._among_players():
            self._section = kind
        elif self._setting(row):
            pass
        elif header := self._find_header(row):
            self._header = header
        elif self._header:
            self._under_header(row, self._header)
        elif not any(char.isdigit() for char in row.text):
            self._words(row)
        elif row.line < self._header_line and not _opens_with_cells(row):
            self._title(row)
        else:
            self._bare(row)

    def _among_players(self) -> bool:
        return lists_are_done(self._items, self._counts)

    def _setting(self, row: Row) -> bool:
        found = _SETTING.fullmatch(row.text)
        if not found:
            return False
        key, value = terms.plain(found[1]), found[3].strip('" ')
        is_keyed = found[2] != " " or (not row.spaced and len(row.filled) == 2)
        if key in terms.SIZE_KEYS and (is_keyed or value[:1].isdigit()):
            self._builder.set_size(key, value, row.line)
        elif key in terms.NAME_KEYS and is_keyed and not self._items:
            self._builder.name = value
        elif key == "version" and "=" in found[2]:
            require_version(terms.whole(value) or value, BOARD_VERSION, self._builder.source)
        else:
            return False
        return True

    def _find_header(self, row: Row) -> _Header | None:
        if any(_NUMERIC.fullmatch(field) for field in row.fields):
            return None
        headings = [terms.heading_of(field) for field in row.fields]
        starts, ends, kinds = (
            [index for index, (part, _) in enumerate(headings) if part is wanted] for wanted in Part
        )
        if row.spaced and not (starts and ends and len(starts + ends + kinds) * 2 > len(headings)):
            return None
        if not starts and not ends:
            return None
        jumps = tuple(
            _Columns(start, end, headings[start][1] or headings[end][1])
            for start, end in zip(starts, ends, strict=False)
        )
        if len(starts) == len(ends) and (len(jumps) == 1 or _are_side_by_side(jumps, headings)):
            return _Header(jumps, kinds[0] if kinds else None)
        if row.spaced:
            return None
        raise self._builder.error(
            'the header does not say which columns hold the jumps. Call one "from" and one "to".',
            row.line,
        )

    def _under_header(self, row: Row, header: _Header) -> None:
        def field(index: int | None) -> str:
            return row.fields[index] if index is not None and index < len(row.fields) else ""

        is_sentence = row.spaced and not any(map(_NUMERIC.fullmatch, row.fields))
        if is_sentence or terms.plain(row.filled[0]) in _FOOTERS:
            self._skip(row)
            return
        used = [each for each in header.jumps if field(each.start) or field(each.end)]
        for columns in used or header.jumps:
            start, end = (self._builder.cell(field(index), row.line) for index in columns[:2])
            kind = self._builder.kind(field(header.kind), row.line) or self._section
            self._items.append(Pair(row.line, start, end, kind or columns.kind))

    def _bare(self, row: Row) -> None:
        fields = [field for field in row.filled if not terms.ARROW.fullmatch(field)]
        kind = next(filter(None, map(terms.kind_of, fields)), None)
        rest = [field for field in fields if not terms.kind_of(field)]
        numbers = [field for field in rest if _NUMERIC.fullmatch(field)]
        pairs = [cells for field in rest if (cells := terms.pair(field))]
        # Words before the numbers are a label in a column of its own, or else a sentence.
        is_data = not row.spaced or "".join(rest).lstrip("-+(")[:1].isdigit()
        if rest and len(pairs) == len(rest) and not any(map(terms.whole, rest)):
            self._items += [Pair(row.line, *cells, kind or self._section) for cells in pairs]
        elif len(numbers) >= _GRID_WIDTH and numbers == fields and not self._items:
            self._grid.append((row.line, numbers))
        elif self._grid:
            raise self._builder.error(f"{quoted(row.text)} is not a row of the grid.", row.line)
        elif len(numbers) == 2 and (numbers[0], numbers[1]) in pairwise(rest) and is_data:
            start, end = (self._builder.cell(number, row.line) for number in numbers)
            self._items.append(Pair(row.line, start, end, kind or self._section))
        elif len(numbers) > 2 and is_data:
            raise self._builder.error(
                f"it is not clear which two of {listed(numbers[:6])} are the jump."
                ' Add a header that calls their columns "from" and "to".',
                row.line,
            )
        elif len(rest) == len(numbers) == 1 and (
            not kind or _PLURALS & set(map(terms.plain, fields))
        ):
            self._count(row, self._builder.cell(numbers[0], row.line), kind)
        elif self._among_players():
            pass
        elif self._items or _may_be_jump(row, rest) or (kind and len(rest) <= 2 and numbers):
            raise self._builder.error(
                f'{quoted(row.text)} is not a jump. Write two whole numbers, such as "3,22",'
                " or begin the line with #.",
                row.line,
            )
        else:
            self._title(row)

    def _count(self, row: Row, number: int, kind: str | None) -> None:
        self._section = kind or self._section
        self._items.append(Count(row.line, number))
        self._counts += 1

    def _words(self, row: Row) -> None:
        if self._among_players():
            return
        if not row.spaced and terms.kind_of(row.filled[0]) and self._items:
            raise self._builder.error(f"{quoted(row.text)} needs two whole numbers.", row.line)
        if self._items or self._grid:
            self._skip(row)
        else:
            self._title(row)

    def _title(self, row: Row) -> None:
        if size := _DIMENSIONS.search(row.text):
            self._builder.set_size("size", size[0], row.line)
        is_name = row.spaced and not self._builder.name
        if is_name:
            self._builder.name = row.text
        # "Board 2" is a title, but "l1 26" is a mistyped jump, so the player gets to see either.
        if not size and (not is_name or any(map(_NUMERIC.fullmatch, row.fields))):
            self._skip(row)

    def _skip(self, row: Row) -> None:
        self._builder.note(f"Line {row.line} holds no jump, and is ignored: {quoted(row.text)}.")


def _are_side_by_side(
    jumps: tuple[_Columns, ...], headings: list[tuple[Part | None, str | None]]
) -> bool:
    kinds = [{headings[each.start][1], headings[each.end][1]} - {None} for each in jumps]
    return sorted(map(list, kinds)) == [["ladder"], ["snake"]]


def _opens_with_cells(row: Row) -> bool:
    rest = [field for field in row.filled if not terms.kind_of(field)]
    return len(rest) > 1 and all(map(_NUMERIC.fullmatch, rest[:2]))


def _may_be_jump(row: Row, rest: list[str]) -> bool:
    """Whether a line above the jumps looks more like a mistyped one than like a title."""
    if _DIMENSIONS.search(row.text) or re.match(r"\d+([-./])\d+\1\d+\b", row.text):
        return False
    if not row.spaced and any(map(_NUMERIC.fullmatch, rest)):
        return True
    with_digits = [any(map(str.isdigit, field)) for field in rest]
    return any(with_digits[:1]) and (len(rest) <= 2 or not row.spaced or with_digits[1])
