"""Boards in TOML and JSON: maps from start to end, lists of pairs or records, and grids."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from parlour.core.errors import FileError
from parlour.core.text import listed, quoted
from parlour.games.ladders.files import terms
from parlour.games.ladders.files.builder import BoardBuilder
from parlour.games.ladders.files.terms import Part

_JUMP_KEYS = frozenset({"jumps", "pairs", "snakesandladders", "snakesladders", "portals", "moves"})
_GRID_KEYS = frozenset({"board", "grid", "matrix"})
_LIST_KEYS = frozenset({"pairs", "positions", "items", "list", "jumps"})
_DEEPEST = 8

# What people add to JSON by hand, or bring from a program's source. A string is matched even if
# it is unclosed, so that nothing inside it is touched and no text is scanned twice.
_LOOSE_JSON = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?)
      | '(?P<single>[^'"\\\n]*+)'
      | (?P<comment>(?://|\#)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))
      | \b(?P<key>\w++)(?=[ \t]*+:)""",
    re.VERBOSE,
)
_LAST_COMMA = re.compile(r"""("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[\]}])""")


@dataclass(frozen=True, slots=True)
class _Table:
    """Keys with their values. A dict would drop one of two jumps that share a start."""

    items: list[tuple[str, Any]]

    def __repr__(self) -> str:
        return "{...}"


class _Entry(NamedTuple):
    start: object
    end: object
    kind: object = None


def read_json(text: str, builder: BoardBuilder) -> None:
    """Read JSON, allowing comments, last commas, single quotes and bare keys."""
    strict = _LAST_COMMA.sub(lambda found: found[1] or "", _LOOSE_JSON.sub(_tighten, text))
    try:
        document = json.loads(strict, object_pairs_hook=_Table)
    except json.JSONDecodeError as error:
        if error.pos >= len(strict.rstrip()):
            raise builder.error("the file ends too soon: it is cut short, or damaged.") from None
        problem = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        raise builder.error(f"this is not valid JSON: {problem}.", error.lineno) from None
    except (ValueError, RecursionError):
        raise builder.error("the file is nested too deeply, or a number is too long.") from None
    read_document(document, strict, builder)


def read_document(document: object, text: str, builder: BoardBuilder) -> None:
    """Read the data that was parsed from `text`."""
    _Reader(text, builder).read(_as_tables(document, builder))


def _tighten(found: re.Match[str]) -> str:
    if found["comment"]:
        return "\n" * found["comment"].count("\n")
    return found["string"] or f'"{found["key"] or found["single"]}"'


def _as_tables(value: object, builder: BoardBuilder, depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise builder.error("the file is nested too deeply to be a board.")
    if isinstance(value, dict | _Table):
        items = value.items() if isinstance(value, dict) else value.items
        return _Table([(key, _as_tables(each, builder, depth + 1)) for key, each in items])
    if isinstance(value, list):
        return [_as_tables(each, builder, depth + 1) for each in value]
    return value


class _Finder:
    """Finds the lines of things in a text, since neither parser keeps them."""

    def __init__(self, text: str) -> None:
        self._words: dict[str, int] = {}
        self._pairs: defaultdict[tuple[str, str], deque[int]] = defaultdict(deque)
        self._rows: list[int] = []
        numbers = []
        for line, content in enumerate(text.split("\n"), 1):
            self._rows += [line] * len(re.findall(r"\[\s*+(?:\"?-?\d|$)", content))
            for word in re.findall(r"[\w.-]+", content.partition("#")[0]):
                self._words.setdefault(word, line)
                if (number := terms.whole(word)) is not None:
                    numbers.append((str(number), line))
        for (first, line), (second, _) in pairwise(numbers):
            self._pairs[first, second].append(line)

    def word(self, value: object) -> int | None:
        """Return the first line that holds a key or a plain value."""
        words = re.findall(r"[\w.-]+", quoted(value))
        return self._words.get(words[0]) if words else None

    def jump(self, start: object, end: object) -> int | None:
        """Return the next line where these two stand together, or else where the odd one is."""
        cells = str(terms.whole(start)), str(terms.whole(end))
        if lines := self._pairs[cells] or self._pairs[cells[1], cells[0]]:
            return lines.popleft()
        odd = start if terms.whole(start) is None else end
        return self.word(odd) or self.word(start)

    def rows(self, count: int) -> list[int | None]:
        """Return the lines on which a grid's rows open, if those are plain to see."""
        return [*self._rows[-count:]] if 0 <= len(self._rows) - count <= 1 else [None] * count


class _Reader:
    def __init__(self, text: str, builder: BoardBuilder) -> None:
        self._builder = builder
        self._find = _Finder(text)
        self._is_board = False

    def read(self, document: object) -> None:
        if isinstance(document, _Table):
            self._board(document)
        elif document:
            self._grid_or_jumps(document)
        if not (self._is_board or self._builder.lines or self._builder.size):
            raise self._builder.error("this is not a board: it has no snakes, ladders or size.")

    def _board(self, table: _Table) -> None:
        inner = [key for key, value in table.items if _holds_jumps(value)]
        if inner and len(inner) + _holds_jumps(table) > 1:
            raise self._builder.error(
                f"there is more than one board: see {listed(map(quoted, inner[:3]))}. Keep one.",
                self._find.word(inner[-1]),
            )
        is_map = any(terms.whole(key) is not None for key, _ in table.items)
        for key, value in table.items:
            word, line = terms.plain(key), self._find.word(key)
            if kind := terms.kind_of(key):
                self._jumps(value, kind, line)
            elif is_map and any(map(str.isdigit, key)):
                self._add(_Entry(key, value), None)
            elif isinstance(value, _Table) and (inner == [key] or word in {"board", "size"}):
                self._board(value)
            elif word in _JUMP_KEYS:
                self._jumps(value, None, line)
            elif word in _GRID_KEYS and isinstance(value, list):
                self._grid_or_jumps(value)
            elif word in terms.SIZE_KEYS:
                self._builder.set_size(word, value, line)
            elif word in terms.NAME_KEYS and isinstance(value, str):
                self._builder.name = value
            else:
                self._pass_over(key, value, line)

    def _pass_over(self, key: str, value: object, line: int | None) -> None:
        try:
            entries = list(self._entries(value, line))
        except FileError:
            entries = []
        if any(None not in (terms.whole(start), terms.whole(end)) for start, end, _ in entries):
            raise self._builder.error(
                f'{quoted(key)} seems to hold jumps. Call it "snakes" or "ladders", or remove it.',
                line,
            )
        self._builder.note(f"The key {quoted(key)} is not part of a board, and is ignored.")

    def _grid_or_jumps(self, value: Any) -> None:
        rows = value if all(isinstance(row, list) for row in value) else []
        if rows and sum(terms.whole(cell) is not None for cell in rows[0]) > 3:
            self._builder.add_grid(list(zip(self._find.rows(len(rows)), rows, strict=True)))
        else:
            self._jumps(value, None, None)

    def _jumps(self, value: object, kind: str | None, line: int | None) -> None:
        self._is_board = True
        for entry in self._entries(value, line):
            self._add(entry, kind)

    def _add(self, entry: _Entry, kind: str | None) -> None:
        line = self._find.jump(entry.start, entry.end)
        stated = self._builder.kind(entry.kind, line)
        if kind and stated not in (None, kind):
            raise self._builder.error(f"a {stated} is listed among the {kind}s. Move it.", line)
        self._builder.add(entry.start, entry.end, stated or kind, line)

    def _entries(self, value: object, line: int | None) -> Iterator[_Entry]:
        if isinstance(value, list):
            for item in value:
                yield from self._item(item, line)
        elif isinstance(value, _Table):
            yield from self._table(value, line)
        elif value is not None:
            raise self._builder.error(f"{quoted(value)} is not a list or a map of jumps.", line)

    def _table(self, table: _Table, line: int | None) -> list[_Entry]:
        if record := self._record(table, line):
            return [record]
        entries: list[_Entry] = []
        counts = []
        for key, value in table.items:
            if terms.plain(key) == "count":
                counts.append(value)
            elif terms.plain(key) in _LIST_KEYS:
                entries += self._entries(value, line)
            else:
                entries.append(_Entry(key, value))
        for count in counts:
            if terms.whole(count) != len(entries):
                raise self._builder.error(
                    f"the count is {quoted(count)}, but the list holds {len(entries)}.", line
                )
        return entries

    def _item(self, item: object, line: int | None) -> list[_Entry]:
        if isinstance(item, _Table):
            return self._table(item, line)
        if isinstance(item, str) and (cells := terms.pair(item)):
            return [_Entry(*cells)]
        if isinstance(item, list):
            kinds = [each for each in item if isinstance(each, str) and terms.kind_of(each)][:1]
            ends = [each for each in item if each not in kinds]
            if len(ends) == 2:
                return [_Entry(*ends, *kinds)]
            line = (len(ends) > 1 and self._find.jump(*ends[:2])) or self._find.word(item) or line
        raise self._builder.error(f"{quoted(item)} is not a pair of cells, as [3, 22] is.", line)

    def _record(self, table: _Table, line: int | None) -> _Entry | None:
        """Read {"from": 3, "to": 22}, or return None if the table is no such thing."""
        fields: dict[Part, object] = {}
        implied = None
        for key, value in table.items:
            part, kind = terms.heading_of(key)
            if part in fields:
                raise self._builder.error(f"{quoted(key)} repeats what another key says.", line)
            if part:
                fields[part], implied = value, kind or implied
        if not fields.keys() - {Part.KIND}:
            return None
        return _Entry(fields.get(Part.START), fields.get(Part.END), fields.get(Part.KIND, implied))


def _holds_jumps(value: object) -> bool:
    return isinstance(value, _Table) and any(
        terms.kind_of(key) and isinstance(each, list | _Table) for key, each in value.items
    )
