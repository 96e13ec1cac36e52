"""SGF, in which Gomoku is game 4. A point is two letters: its column, and its row from the top."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from string import ascii_lowercase
from typing import Any

from sgfmill import sgf_grammar

from parlour.core.match import Match
from parlour.core.record import (
    DRAW,
    FIRST_WINS,
    GAME_LIMIT,
    SECOND_WINS,
    Format,
    Record,
    RecordError,
    ended_on_time,
)
from parlour.core.text import clean, quoted
from parlour.games.in_a_row.records.gomoku import SIDES, USUAL_SIDE, is_gomoku, move_at, rules_for

_Node = dict[str, list[bytes]]
_Stone = tuple[str, str]
"""A colour, "B" or "W", and a point."""

_START = re.compile(r"^[ \t]*+\(\s*+;\s*+[A-Za-z]++\s*+\[", re.MULTILINE)
_GOMOKU = re.compile(r"(?<![A-Z])G[a-z]{0,3}M[a-z]?\s*+\[ *4 *\]")
_NEXT_GAME = re.compile(rb"\(\s*+;")
_SIZE = re.compile("([0-9]{1,4})(?::([0-9]{1,4}))?")
_COLOURS = dict(zip("BW", SIDES, strict=True))


def _split(text: str) -> Iterator[str]:
    data, end = text.encode(), 0
    while found := _NEXT_GAME.search(data, end):
        part = memoryview(data)[found.start() :][: GAME_LIMIT + 1]
        tokens, length = sgf_grammar.tokenise(part)
        is_whole = tokens.count(("D", b"(")) == tokens.count(("D", b")"))
        # Where a damaged game ends is unknown, so it takes the rest of the file.
        end = found.start() + length if is_whole else len(data)
        yield data[found.start() : end].decode(errors="replace")


def _read(text: str) -> Record:
    try:
        nodes = list(sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(text.encode())))
    except ValueError as error:
        raise RecordError(f"The SGF is cut short or damaged: {error}.") from None

    def value(key: str) -> str:
        return next((_text(node[key][0]) for node in nodes if key in node), "")

    if not (size := _SIZE.fullmatch(value("SZ") or str(USUAL_SIDE))):
        raise RecordError(f"{quoted(value('SZ'))} is not a board's size.")
    width, height = int(size[1]), int(size[2] or size[1])
    rules = rules_for(width, height, exact=bool(re.search("(?i)^1$|standard|exact", value("RU"))))

    stones, notes = _stones(nodes, value("PL").upper())
    order = "WB" if stones and stones[0][0] == "W" else "BW"
    moves = []
    for ply, (colour, point) in enumerate(stones):
        place = f"{ply + 1} ({colour}[{clean(point)[:8]}])"
        if colour != order[ply % 2]:
            raise RecordError(f"move {place}: {_COLOURS[colour]} moves twice running.")
        if not re.fullmatch("[a-z]{2}", point):
            raise RecordError(f"move {place}: a point is two small letters, and nobody may pass.")
        column, row = map(ascii_lowercase.index, point)
        moves.append(move_at((row, column), width, height, place))
    result = value("RE").upper()
    ranks = {f"{order[0]}+": FIRST_WINS, f"{order[1]}+": SECOND_WINS, "0": DRAW, "DR": DRAW}
    return Record(
        moves=moves,
        names=[value(f"P{colour}") or _COLOURS[colour] for colour in order],
        ranks=ranks.get(result[:2]),
        is_on_time=result[2:] in ("T", "TIME"),
        notes=notes,
        **rules,
    )


def _stones(nodes: list[_Node], to_play: str) -> tuple[list[_Stone], list[str]]:
    """Return the main line, with any set-up position as its first moves, and a note on that."""
    placed: dict[str, list[_Stone]] = {"B": [], "W": []}
    moves: list[_Stone] = []
    for node in nodes:
        if "AE" in node or (moves and node.keys() & {"AB", "AW"}):
            raise RecordError(f"Stones are added or removed after move {len(moves)}.")
        for colour, stones in placed.items():
            stones += [(colour, _text(point)) for point in node.get(f"A{colour}", ())]
        moves += [(key, _text(point)) for key in node if key in placed for point in node[key]]
    while moves and not moves[-1][1]:  # Programs made for Go end a game with passes.
        moves.pop()
    black, white = placed.values()
    if not (black or white):
        return moves, []
    to_play = moves[0][0] if moves else to_play
    lead = len(black) - len(white)
    if (lead, to_play) not in ((0, ""), (0, "B"), (0, "W"), (1, ""), (1, "W"), (-1, ""), (-1, "B")):
        raise RecordError(
            f"The set-up position, with {len(black)} black and {len(white)} white stones,"
            " cannot be reached by taking turns."
        )
    sides = (white, black) if lead < 0 or (not lead and to_play == "W") else (black, white)
    opening = list(filter(None, chain(*zip_longest(*sides))))
    return opening + moves, [f"The set-up position is played as moves 1 to {len(opening)}."]


def _text(value: bytes) -> str:
    return str(sgf_grammar.simpletext_value(value).decode(errors="replace").strip())


def _write(match: Match[Any]) -> str:
    game = match.game.rules()
    width, height = game["width"], game["height"]
    root = {"FF": "4", "GM": "4", "CA": "UTF-8"}
    root["SZ"] = str(width) if width == height else f"{width}:{height}"
    root["RU"] = "Standard" if game.get("exact") else "Freestyle"
    root["PB"], root["PW"] = match.names
    if match.ranks == DRAW:
        root["RE"] = "0"
    elif match.ranks:
        how = "" if match.state.line else "T" if ended_on_time(match) else "R"
        root["RE"] = f"{'B' if match.ranks == FIRST_WINS else 'W'}+{how}"
    moves = (
        {"BW"[ply % 2]: ascii_lowercase[column] + ascii_lowercase[row]}
        for ply, (row, column) in enumerate(match.state.placed)
    )
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {key: [sgf_grammar.escape_text(clean(text).encode())] for key, text in node.items()}
        for node in (root, *moves)
    ]
    return str(sgf_grammar.serialise_game_tree(tree).decode())


FORMAT = Format(
    name="sgf",
    preset="gomoku",
    recognises=lambda text: bool(_START.search(text) and _GOMOKU.search(text)),
    split=_split,
    read=_read,
    write=_write,
    holds=is_gomoku,
)
UNMARKED = replace(FORMAT, recognises=lambda text: bool(_START.search(text)), is_bare=True)
"""Much Gomoku is recorded with programs made for Go, which mark it as that."""
