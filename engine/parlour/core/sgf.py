"""The grammar of SGF, which GGF borrows: a tree of nodes, each with properties such as B[hh]."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, product, zip_longest
from string import ascii_lowercase
from typing import Any, NamedTuple

from sgfmill import sgf_grammar

from parlour.core.match import Match
from parlour.core.parsing import is_encoding
from parlour.core.record import (
    DRAW,
    FIRST_WINS,
    GAME_LIMIT,
    SECOND_WINS,
    Record,
    RecordedMove,
    RecordError,
    clock_of,
    ended_on_time,
)
from parlour.core.text import clean, counted
from parlour.core.time_control import DAY, TimeControl
from parlour.core.timing import MoveTime, read_date

COLOURS = {"B": "Black", "W": "White"}
GO, OTHELLO, GOMOKU = "Go", "Othello", "Gomoku"

_RULINGS: dict[object, str] = {FIRST_WINS: "B+", SECOND_WINS: "W+", DRAW: "0"}
_NUMBERED = {"1": GO, "2": OTHELLO, "3": "chess", "4": GOMOKU, "6": "backgammon", "11": "Hex"}
_START = re.compile(r"^[ \t]*+\(\s*+;\s*+[A-Za-z]++\s*+\[", re.MULTILINE)
_NEXT_GAME = re.compile(rb"\(\s*+;")
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*+\[ *([\w-]{1,20}) *\]")
_SECONDS = re.compile(r"[0-9]{1,7}(?:\.[0-9]{1,6})?")
_MOST_STONES = 26 * 26


class Stone(NamedTuple):
    """A move, or a stone of a set-up position."""

    colour: str
    point: str
    time: MoveTime = MoveTime()


@dataclass(frozen=True)
class SgfGame:
    """One game's main line."""

    nodes: Sequence[Mapping[str, list[bytes]]]

    def value(self, key: str) -> str:
        """Return a property's first value, or "" if no node has it."""
        return next((_text(node[key][0]) for node in self.nodes if key in node), "")

    def stones(self) -> tuple[dict[str, list[Stone]], list[Stone]]:
        """Return the stones that are set up, by colour, and the moves."""
        placed: dict[str, list[Stone]] = {colour: [] for colour in COLOURS}
        moves: list[Stone] = []
        for node in self.nodes:
            if "AE" in node or (moves and node.keys() & {"AB", "AW"}):
                raise RecordError(f"Stones are added or removed after move {len(moves)}.")
            for colour, stones in placed.items():
                points = islice(_points(node.get(f"A{colour}", ())), _MOST_STONES - len(stones))
                stones += [Stone(colour, point) for point in points]
            # GGF has all its moves in one node, which keeps each colour's in a list of their own.
            sides = (_moves(node, colour) for colour in node if colour in COLOURS)
            moves += filter(None, chain(*zip_longest(*sides)))
        return placed, moves

    def record(self, moves: Sequence[RecordedMove], order: str, **rest: Any) -> Record:
        """Return it as a record, in which the colours take their seats in that `order`."""
        result = self.value("RE").upper()
        ranks = {f"{order[0]}+": FIRST_WINS, f"{order[1]}+": SECOND_WINS, "0": DRAW, "DR": DRAW}
        return Record(
            moves=moves,
            names=[self.value(f"P{colour}") or COLOURS[colour] for colour in order],
            ranks=ranks.get(result[:2]),
            is_on_time=result[2:] in ("T", "TIME"),
            date=read_date(self.value("DT")),
            clock=self._clock(),
            **rest,
        )

    def _clock(self) -> TimeControl | None:
        overtime = self.value("OT").lower()
        if days := re.fullmatch("([0-9]{1,2}) days? a move", overtime):
            return clock_of(int(days[1]) * DAY, is_each_move=True)
        added = re.fullmatch("(?:([0-9]{1,2}) fischer)?", overtime)
        seconds = _seconds(self.value("TM"))
        return clock_of(seconds, int(added[1] or 0)) if added and seconds else None


def game_of(text: str) -> str | None:
    """Return the game that a file says it is of, "" if it does not say, or None if it is no SGF."""
    if not (start := _START.search(text)):
        return None
    tokens, _ = sgf_grammar.tokenise(text[start.start() : start.start() + GAME_LIMIT].encode())
    for place, token in enumerate(tokens[:-1]):
        if token[0] == "I" and re.sub(b"[a-z]", b"", token[1]) == b"GM":
            name = _text(tokens[place + 1][1])
            return _NUMBERED.get(name, name[:20].title() if name.isalpha() else "another game")
        if place and token == ("D", b")"):
            break
    return ""


def declared_encoding(data: bytes) -> str | None:
    """Return the encoding that a file names, if it is SGF and can really be read so."""
    start = data[:GAME_LIMIT]
    if _START.match(start.decode("latin-1").lstrip()) and (found := _CHARSET.search(start)):
        with suppress(UnicodeError):
            if is_encoding(name := found[1].decode()):
                data.decode(name)
                return name
    return None


def split_games(text: str) -> Iterator[str]:
    """Yield each game of a file."""
    data, end = text.encode(), 0
    while found := _NEXT_GAME.search(data, end):
        part = memoryview(data)[found.start() :][: GAME_LIMIT + 1]
        tokens, length = sgf_grammar.tokenise(part)
        is_whole = tokens.count(("D", b"(")) == tokens.count(("D", b")"))
        # Where a damaged game ends is unknown, so it takes the rest of the file.
        end = found.start() + length if is_whole else len(data)
        yield data[found.start() : end].decode(errors="replace")


def read_game(text: str, *games: str) -> SgfGame:
    """Read one game, which must be of one of these `games`, or raise `RecordError`."""
    try:
        nodes = list(sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(text.encode())))
    except ValueError as error:
        raise RecordError(f"The SGF is cut short or damaged: {error}.") from None
    if (game := game_of(text) or "") not in games:
        raise RecordError(f"This is a record of {game or 'another game'}, not of {games[0]}.")
    return SgfGame(nodes)


def write_game(
    match: Match[Any], game: str, root: Mapping[str, str], moves: Iterable[Stone], margin: str
) -> str:
    """Write a game that Black begins. `margin` is the winner's lead, if it was played out."""
    number = next(number for number, name in _NUMBERED.items() if name == game)
    root = {"FF": "4", "GM": number, "CA": "UTF-8", **root}
    root["PB"], root["PW"] = match.names
    if match.ruling:
        root["RE"] = _RULINGS.get(match.ruling, "Void")
    elif match.ranks == DRAW:
        root["RE"] = "0"
    elif match.ranks:
        is_given_up = match.turn_at(match.ply - 1) is None
        how = "T" if ended_on_time(match) else "R" if is_given_up else margin
        root["RE"] = f"{'B' if match.ranks == FIRST_WINS else 'W'}+{how}"
    if match.timing.date:
        root["DT"] = match.timing.date
    if (clock := match.timing.clock) and clock.is_live:
        root |= {"TM": f"{clock.seconds:g}", "OT": f"{clock.increment} fischer"}
    elif clock:
        root["OT"] = f"{counted(clock.days, 'day')} a move"
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {key: [sgf_grammar.escape_text(clean(text).encode())] for key, text in node.items()}
        for node in (root, *map(_node, moves))
    ]
    return str(sgf_grammar.serialise_game_tree(tree).decode())


def point_at(row: int, column: int) -> str:
    """Return the two letters for a cell: its column, and its row from the top."""
    return ascii_lowercase[column] + ascii_lowercase[row]


def _moves(node: Mapping[str, list[bytes]], colour: str) -> list[Stone]:
    time = MoveTime(left=_seconds(_text(node.get(f"{colour}L", [b""])[0])))
    return [Stone(colour, _text(point), time) for point in node[colour]]


def _node(move: Stone) -> dict[str, str]:
    left = move.time.left
    clock = {} if left is None else {f"{move.colour}L": f"{left:.3f}".rstrip("0").rstrip(".")}
    return {move.colour: move.point, **clock}


def _points(values: Iterable[bytes]) -> Iterator[str]:
    """Yield a list's points. "aa:ab" is the rectangle between two corners."""
    for value in map(_text, values):
        if not re.fullmatch("[a-z]{2}:[a-z]{2}", value):
            yield value
            continue
        spans = (sorted(map(ord, ends)) for ends in zip(value[:2], value[3:], strict=True))
        for column, row in product(*(range(low, high + 1) for low, high in spans)):
            yield chr(column) + chr(row)


def _seconds(text: str) -> float | None:
    return float(text) if _SECONDS.fullmatch(text) else None


def _text(value: bytes) -> str:
    return str(sgf_grammar.simpletext_value(value).decode(errors="replace").strip())
