"""Piskvork's and Gomocup's `.psq` files.

A heading gives the board and which player began. Each move is "column,row,milliseconds", from 1 at
the top left. Then may come the players' names, a number, and "winner,tournament".
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from parlour.core.match import Match
from parlour.core.record import DRAW, FIRST_WINS, SECOND_WINS, Format, Record, RecordError
from parlour.core.text import clean, quoted
from parlour.games.in_a_row.records.gomoku import SIDES, is_gomoku, move_at, rules_for

_HEADING = re.compile(
    r"^[ \t]*+Piskvorky +([0-9]{1,4}) ?[x×] ?([0-9]{1,4})\b(.*)", re.MULTILINE | re.IGNORECASE
)
_MOVE = re.compile(r"([0-9]{1,4}) *, *([0-9]{1,4})(?: *, *-?[0-9]*)*")
_RESULT = re.compile(r"([012]) *, *([^\W\d].*)")
_MARK = re.compile("-?[0-9]")
_RANKS = {"0": DRAW, "1": FIRST_WINS, "2": SECOND_WINS}


def _split(text: str) -> Iterator[str]:
    starts = (heading.start() for heading in _HEADING.finditer(text))
    return (text[start:end] for start, end in pairwise(chain(starts, [len(text)])))


def _read(text: str) -> Record:
    first, *lines = filter(None, map(str.strip, text.split("\n")))
    heading = _HEADING.match(first)
    assert heading
    width, height = int(heading[1]), int(heading[2])
    count = next((n for n, line in enumerate(lines) if not _MOVE.fullmatch(line)), len(lines))
    names, ranks, tournament = [], None, ""
    for line in lines[count:]:
        if result := _RESULT.fullmatch(line):
            ranks, tournament = _RANKS[result[1]], result[2].lower()
        elif re.match("-?[0-9]+ *[,;]", line):
            raise RecordError(f"move {count + 1}: {quoted(lines[count])} is not column,row,time.")
        elif not _MARK.fullmatch(line):
            names.append(re.sub(r"(?i)\.(zip|exe)$", "", line))
    if heading[3].replace(" ", "").endswith(",1"):
        names.reverse()
    rules = rules_for(width, height, exact="standard" in tournament)
    moves = []
    for number, line in enumerate(lines[:count], 1):
        column, row = map(int, line.split(",")[:2])
        moves.append(move_at((row - 1, column - 1), width, height, f"{number} ({column},{row})"))
    return Record(moves=moves, names=names if len(names) == 2 else SIDES, ranks=ranks, **rules)


def _write(match: Match[Any]) -> str:
    game = match.game.rules()
    lines = [f"Piskvorky {game['width']}x{game['height']}, 0:0, 0"]
    lines += [f"{column + 1},{row + 1},0" for row, column in match.state.placed]
    lines += [*map(_name_line, match.names), "-1"]
    tournament = "Standard" if game.get("exact") else "Freestyle"
    lines += [f"{mark},{tournament}" for mark, ranks in _RANKS.items() if ranks == match.ranks]
    return "\n".join([*lines, ""])


def _name_line(name: str) -> str:
    """The format has no quoting, so a name must not begin as any other line could."""
    name = clean(name).strip()
    return name if name[:1].isalpha() and not _HEADING.match(name) else f"Player {name}"


FORMAT = Format(
    name="psq",
    preset="gomoku",
    recognises=lambda text: bool(_HEADING.search(text)),
    split=_split,
    read=_read,
    write=_write,
    holds=is_gomoku,
)
