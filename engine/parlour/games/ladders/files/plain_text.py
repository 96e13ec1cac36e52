"""Boards in plain text: pairs, sentences, spreadsheets with a header, counted lists and grids.

A line that cannot be read is an error if it might hold a jump. Any other is passed over with a
note, except for the title.
"""

import re
from itertools import pairwise

from parlour.core.errors import FileError
from parlour.core.parsing import require_version
from parlour.core.text import listed, quoted
from parlour.games.ladders.files import terms
from parlour.games.ladders.files.builder import BOARD_VERSION, BoardBuilder
from parlour.games.ladders.files.counted import CountedList, Pair, has_preamble, read_counted
from parlour.games.ladders.files.rows import Row, split_rows

_SETTING = re.compile(r"(?i)((?:board[ _]?)?[a-z_]++)( ?[:=] ?| )(.*)")
_DIMENSIONS = re.compile(r"(?i)(?<![\w.])\d{1,3} ?[x×] ?\d{1,3}\b")
_NUMERIC = re.compile(r"[-+−]?\d[\d.,]*(?:[eE][-+]\d+)?")
_PLURALS = frozenset({"snakes", "chutes", "slides", "ladders"})
_FOOTERS = frozenset({"total", "totals", "count", "sum"})
_GRID_WIDTH = 5
"""A row of this many numbers is no jump with an extra column or two."""


def read_plain_text(text: str, builder: BoardBuilder) -> None:
    """Read any board that is not nested data."""
    _Reader(builder).read(list(split_rows(text, builder)))


class _Reader:
    def __init__(self, builder: BoardBuilder) -> None:
        self._builder = builder
        self._header: Row | None = None
        self._columns: list[tuple[int, int, str | None]] = []
        """Where a jump starts and ends under the header, and its kind. There may be one of each."""
        self._kind_columns: list[int] = []
        self._section: str | None = None
        self._pairs: list[Pair] = []
        """Those since the last count, or all if there is none."""
        self._lists: list[CountedList] = []
        self._grid: list[tuple[int | None, list[str]]] = []

    def read(self, rows: list[Row]) -> None:
        header_line = next((row.line for row in rows if _is_header(row)), 0)
        for row in rows:
            if len(row.text) > 1 and (kind := terms.kind_of(row.text)) and not self._at_players():
                self._section = kind
            elif self._setting(row):
                pass
            elif len(jumps := terms.jumps_in(row.written)) > bool(self._header):
                self._pairs += [Pair(a, b, kind or self._section, row.line) for a, b, kind in jumps]
            elif _is_header(row):
                self._take_header(row)
            elif self._header:
                self._under_header(row, self._header)
            elif row.line < header_line and not all(map(_NUMERIC.fullmatch, _kindless(row)[:2])):
                self._pass_over(row)
            else:
                self._bare(row, is_above_header=row.line < header_line)
        if self._grid:
            self._builder.add_grid(self._grid)
        elif not (self._pairs or self._lists):
            raise self._builder.error('there are no jumps here. Write one a line, such as "3,22".')
        for pair in read_counted(self._lists, self._builder) if self._lists else self._pairs:
            self._builder.add(*pair)

    def _at_players(self) -> bool:
        return len(self._lists) - has_preamble(self._lists) > 2

    def _has_begun(self) -> bool:
        return bool(self._pairs or self._lists or self._grid)

    def _setting(self, row: Row) -> bool:
        found = _SETTING.fullmatch(row.text)
        if not found:
            return False
        key, value = terms.plain(found[1]), found[3].strip('" ')
        is_keyed = found[2] != " " or (not row.spaced and len(row.filled) == 2)
        if key in terms.SIZE_KEYS and (is_keyed or value[:1].isdigit()):
            self._builder.set_size(key, value, row.line)
        elif key in terms.NAME_KEYS and is_keyed and not self._has_begun():
            self._builder.name = value
        elif key == "version" and "=" in found[2]:
            require_version(terms.whole(value) or value, BOARD_VERSION, self._builder.source)
        else:
            return False
        return True

    def _take_header(self, row: Row) -> None:
        starts, ends, self._kind_columns = terms.columns_of(row.fields)
        kinds = [terms.heading_of(field)[1] for field in row.fields]
        self._header = row
        self._columns = [(a, b, kinds[a] or kinds[b]) for a, b in zip(starts, ends, strict=False)]
        said = sorted(sorted({*filter(None, (kinds[a], kinds[b]))}) for a, b, _ in self._columns)
        if len(starts) != len(ends) or (len(starts) > 1 and said != [["ladder"], ["snake"]]):
            cause = "the header does not say which columns hold the jumps."
            raise self._builder.error(f'{cause} Call one "from" and one "to".', row.line)

    def _under_header(self, row: Row, header: Row) -> None:
        fields = [*row.fields, *[""] * len(header.fields)]
        if terms.plain(row.filled[0]) in _FOOTERS:
            self._skip(row)
        elif row.spaced and not any(map(_NUMERIC.fullmatch, row.fields)):
            self._pass_over(row)
        elif terms.may_hold_jump(",".join(row.fields[len(header.fields) :])):
            raise self._not_a_jump(row)
        else:
            written = next((fields[index] for index in self._kind_columns), "")
            kind = self._builder.kind(written, row.line) or self._section
            used = [each for each in self._columns if fields[each[0]] or fields[each[1]]]
            for start, end, usual in used or self._columns:
                self._add(fields[start], fields[end], kind or usual, row.line)

    def _bare(self, row: Row, is_above_header: bool) -> None:
        kind = next(filter(None, map(terms.kind_of, row.filled)), None)
        rest = _kindless(row)
        numbers = [field for field in rest if _NUMERIC.fullmatch(field)]
        # Words before the numbers are a label in a column of its own, or else a sentence.
        is_data = not row.spaced or "".join(rest).lstrip("-+(")[:1].isdigit()
        is_count = not kind or _PLURALS & set(map(terms.plain, row.filled))
        if len(numbers) == len(row.filled) >= _GRID_WIDTH and not (self._pairs or self._lists):
            self._grid.append((row.line, numbers))
        elif self._grid and numbers:
            raise self._builder.error(f"{quoted(row.text)} is not a row of the grid.", row.line)
        elif len(numbers) == 2 and (numbers[0], numbers[1]) in pairwise(rest) and is_data:
            if any(terms.jumps_in(field) for field in rest if field not in numbers):
                raise self._not_a_jump(row)
            self._add(numbers[0], numbers[1], kind or self._section, row.line)
        elif len(numbers) > 2 and is_data:
            raise self._builder.error(
                f"it is not clear which two of {listed(numbers[:6])} are the jump."
                ' Add a header that calls their columns "from" and "to".',
                row.line,
            )
        elif len(rest) == len(numbers) == 1 and is_count and not is_above_header:
            self._section = kind or self._section
            self._count(self._builder.cell(numbers[0], row.line), row.line)
        elif not (self._at_players() or is_above_header) and self._is_mistyped(row, kind):
            raise self._not_a_jump(row)
        else:
            self._pass_over(row)

    def _add(self, start: str, end: str, kind: str | None, line: int) -> None:
        cell = self._builder.cell
        self._pairs.append(Pair(cell(start, line), cell(end, line), kind, line))

    def _count(self, number: int, line: int) -> None:
        if self._pairs and not self._lists:
            raise self._builder.error(f"{number} stands alone. A jump needs two cells.", line)
        self._pairs = []
        self._lists.append(CountedList(number, line, self._pairs))

    def _is_mistyped(self, row: Row, kind: str | None) -> bool:
        """Whether a line looks more like a jump with a slip in it than like a title or a remark."""
        rest = _kindless(row)
        digits = [any(map(str.isdigit, field)) for field in rest]
        if self._has_begun():
            return any(digits) or bool(not row.spaced and terms.kind_of(row.filled[0]))
        if _DIMENSIONS.search(row.text) or re.match(r"\d+([-./])\d+\1\d+\b", row.text):
            return False
        is_short = len(rest) <= 2
        if any(map(_NUMERIC.fullmatch, rest)) and (not row.spaced or (kind and is_short)):
            return True
        return any(digits[:1]) and (is_short or not row.spaced or digits[1])

    def _pass_over(self, row: Row) -> None:
        if terms.may_hold_jump(row.written):
            raise self._not_a_jump(row)
        is_title = not (self._has_begun() or self._header)
        if size := is_title and _DIMENSIONS.search(row.text):
            self._builder.set_size("size", size[0], row.line)
        if is_name := is_title and row.spaced and not self._builder.name:
            self._builder.name = row.text
        # "Board 2" is a title, but "l1 26" is a mistyped jump, so the player gets to see either.
        is_used = size or (is_name and not any(map(_NUMERIC.fullmatch, row.fields)))
        if not (is_used or self._at_players()):
            self._skip(row)

    def _skip(self, row: Row) -> None:
        self._builder.note(f"Line {row.line} holds no jump, and is ignored: {quoted(row.text)}.")

    def _not_a_jump(self, row: Row) -> FileError:
        advice = 'Write two whole numbers, such as "3,22", or begin the line with #.'
        return self._builder.error(f"{quoted(row.written)} is not a jump. {advice}", row.line)


def _kindless(row: Row) -> list[str]:
    return [each for each in row.filled if not (terms.kind_of(each) or terms.ARROW.fullmatch(each))]


def _is_header(row: Row) -> bool:
    starts, ends, kinds = map(len, terms.columns_of(row.fields))
    # "Back to the start" is a title.
    is_title = row.spaced and (starts != ends or (starts + ends + kinds) * 2 <= len(row.fields))
    return starts + ends > 0 and not is_title and not any(map(_NUMERIC.fullmatch, row.fields))
