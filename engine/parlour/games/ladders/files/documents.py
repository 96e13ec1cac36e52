"""Boards as nested data: maps from start to end, lists of pairs or records, and grids."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, TypeAlias

from parlour.core.text import listed, quoted
from parlour.games.ladders.files import terms
from parlour.games.ladders.files.builder import BoardBuilder
from parlour.games.ladders.files.literals import Table
from parlour.games.ladders.files.terms import Part, whole

_JUMP_KEYS = frozenset({"jumps", "pairs", "snakesandladders", "snakesladders", "portals", "moves"})
_GRID_KEYS = frozenset({"board", "grid", "matrix"})
_LIST_KEYS = frozenset({"pairs", "positions", "items", "list", "jumps"})
_WORD = re.compile(r"[\w.-]+")

_Map: TypeAlias = dict[str, Any] | Table
_Entry: TypeAlias = tuple[object, object, object]
"""A jump's start, its end, and its kind if it has one, as they are written."""


def read_document(document: object, text: str, builder: BoardBuilder) -> None:
    """Read the data that was parsed from `text`."""
    reader = _Reader(text, builder)
    try:
        if isinstance(document, dict | Table):
            reader.board(document)
        elif isinstance(document, list) and document:
            reader.grid_or_jumps(document)
    except RecursionError:
        raise builder.error("the file is nested too deeply to be a board.") from None
    if not (reader.has_lists or builder.lines or builder.size):
        raise builder.error("this is not a board: it has no snakes, ladders or size.")


class _Reader:
    def __init__(self, text: str, builder: BoardBuilder) -> None:
        self.has_lists = False
        self._builder = builder
        # The parsers keep no lines, so each word and each two numbers in a row are indexed.
        words = [
            (word, line)
            for line, content in enumerate(text.split("\n"), 1)
            for word in _WORD.findall(content.partition("#")[0])
        ]
        numbers = [(cell, line) for word, line in words if (cell := whole(word)) is not None]
        self._words = dict(reversed(words))
        self._pairs: dict[object, int]
        self._pairs = {frozenset((a, b)): line for (b, _), (a, line) in pairwise(numbers[::-1])}

    def board(self, table: _Map) -> None:
        inner = [key for key, value in table.items() if _is_board(value)]
        if inner and len(inner) + _is_board(table) > 1:
            raise self._builder.error(
                f"there is more than one board: see {listed(map(quoted, inner[:3]))}. Keep one.",
                self._line(inner[-1]),
            )
        is_map = any(whole(key) is not None for key, _ in table.items())
        for key, value in table.items():
            word, line = terms.plain(key), self._line(key)
            if kind := terms.kind_of(key):
                self._jumps(value, kind, line)
            elif is_map and any(map(str.isdigit, key)):
                self._jumps({key: value}, None, line)
            elif isinstance(value, dict | Table) and (inner == [key] or word in {"board", "size"}):
                self.board(value)
            elif word in _JUMP_KEYS:
                self._jumps(value, None, line)
            elif word in _GRID_KEYS and isinstance(value, list):
                self.grid_or_jumps(value)
            elif word in terms.SIZE_KEYS:
                self._builder.set_size(word, value, line)
            elif word in terms.NAME_KEYS and isinstance(value, str):
                self._builder.name = value
            else:
                self._other(key, value, line)

    def grid_or_jumps(self, rows: list[Any]) -> None:
        is_grid = rows and all(isinstance(row, list) for row in rows)
        if is_grid and sum(whole(cell) is not None for cell in rows[0]) > 3:
            self._builder.add_grid([(None, row) for row in rows])
        else:
            self._jumps(rows, None, None)

    def _other(self, key: str, value: object, line: int | None) -> None:
        """Read a key such as "snakeMap", and pass over any other unless it may hold jumps."""
        kinds = terms.kinds_in(key)
        if not _holds_jumps(key, value):
            self._builder.note(f"The key {quoted(key)} is not part of a board, and is ignored.")
        elif kinds and terms.is_about_jumps(key):
            self._jumps(value, kinds.pop() if len(kinds) == 1 else None, line)
        else:
            raise self._builder.error(
                f'{quoted(key)} seems to hold jumps. Call it "snakes" or "ladders", or remove it.',
                line,
            )

    def _jumps(self, value: object, kind: str | None, line: int | None) -> None:
        self.has_lists = True
        for start, end, written_kind in self._entries(value, line):
            at = self._line(start, end)
            stated = self._builder.kind(written_kind, at)
            if kind and stated not in (None, kind):
                raise self._builder.error(f"a {stated} is listed among the {kind}s. Move it.", at)
            self._builder.add(start, end, stated or kind, at)

    def _entries(self, value: object, line: int | None) -> Iterator[_Entry]:
        if isinstance(value, dict | Table):
            yield from self._table(value, line)
        elif isinstance(value, str) and (pairs := terms.jumps_in(value)):
            yield from pairs
        elif isinstance(value, list) and value and all(map(_is_cell_or_kind, value)):
            kinds = [each for each in value if whole(each) is None][:1]
            ends = [each for each in value if each not in kinds]
            if len(ends) != 2:
                cause = f"{quoted(value)} is not a pair of cells, as [3, 22] is."
                raise self._builder.error(cause, self._line(*ends[:2]) or line)
            yield ends[0], ends[1], kinds[0] if kinds else None
        elif isinstance(value, list):
            for item in value:
                yield from self._entries(item or str(item), line)
        elif value is not None:
            cause = f"{quoted(value)} is not a pair of cells, or a list or a map of jumps."
            raise self._builder.error(cause, self._line(value) or line)

    def _table(self, table: _Map, line: int | None) -> list[_Entry]:
        fields: dict[Part, object] = {}
        entries: list[_Entry] = []
        implied = count = None
        for key, value in table.items():
            part, kind = terms.heading_of(key)
            if part in fields:
                raise self._builder.error(f"{quoted(key)} repeats what another key says.", line)
            if part:
                fields[part], implied = value, kind or implied
            if terms.plain(key) == "count":
                count = value
            elif terms.plain(key) in _LIST_KEYS:
                entries += self._entries(value, line)
            else:
                entries.append((key, value, None))
        if fields.keys() - {Part.KIND}:  # It is one jump, such as {"from": 3, "to": 22}.
            return [(fields.get(Part.START), fields.get(Part.END), fields.get(Part.KIND, implied))]
        if count is not None and whole(count) != len(entries):
            cause = f"the count is {quoted(count)}, but the list holds {len(entries)}."
            raise self._builder.error(cause, line)
        return entries

    def _line(self, *values: object) -> int | None:
        """Return the first line where two cells stand together, or else where the odd one is."""
        odd_first = sorted(values, key=lambda each: whole(each) is not None)
        lines = (self._words.get(word) for word in _WORD.findall(" ".join(map(quoted, odd_first))))
        return self._pairs.get(frozenset(map(whole, values))) or next(filter(None, lines), None)


def _is_cell_or_kind(value: object) -> bool:
    return whole(value) is not None or (isinstance(value, str) and bool(terms.kind_of(value)))


def _is_board(value: object) -> bool:
    return isinstance(value, dict | Table) and any(
        terms.kind_of(key) and isinstance(each, list | dict | Table) for key, each in value.items()
    )


def _holds_jumps(key: str, value: object) -> bool:
    """Whether there is a jump anywhere in `value`. Bare numbers need a key that speaks of them."""
    if isinstance(value, dict | Table):
        return any(
            _holds_jumps(name, each)
            or (whole(each) and (whole(name) or terms.heading_of(name)[0] is Part.START))
            for name, each in value.items()
        )
    if isinstance(value, list):
        return (bool(terms.kinds_in(key)) and sum(map(bool, map(whole, value))) > 1) or any(
            _holds_jumps("snakes" if isinstance(each, list) and len(each) == 2 else key[:80], each)
            for each in value
        )
    if terms.kinds_in(key):
        return terms.may_hold_jump(f"{key} {quoted(value, 200)}")
    return isinstance(value, str) and len(terms.jumps_in(value)) > 1
