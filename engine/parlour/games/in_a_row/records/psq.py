"""Piskvork's and Gomocup's `.psq` files.

A heading gives the board and which player began. Each move is "column,row,milliseconds", from 1 at
the top left. Then may come the players' names, a number, and "winner,tournament".

Gomocup gives each game an opening, whose moves take no time, and lists first the player who moves
next. So that player, who is winner 1, may be White.
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from parlour.core.match import Match
from parlour.core.record import (
    DRAW,
    FIRST_WINS,
    SECOND_WINS,
    Format,
    Record,
    RecordedMove,
    RecordError,
)
from parlour.core.text import clean, quoted
from parlour.core.timing import MoveTime
from parlour.games.in_a_row.board import Board
from parlour.games.in_a_row.notation import read_cell
from parlour.games.in_a_row.records.gomoku import LENGTH, SIDES, is_gomoku, move_at, rules_for
from parlour.games.in_a_row.win_rules import KInARow

_HEADING = re.compile(
    r"^[ \t]*+Piskvorky +([0-9]{1,4}) ?[x×] ?([0-9]{1,4})\b(.*)", re.MULTILINE | re.IGNORECASE
)
_MOVE = re.compile(r"([0-9]{1,4}) *, *([0-9]{1,4})(?: *+, *+(?:-?[0-9]{1,20})?)*+")
_RESULT = re.compile(r"([012]) *, *([^\W\d].*)")
_MARK = re.compile("-?[0-9]")
_PEOPLE = " 0:0,"
"""What a heading has, where Gomocup has "11:11", for a game that was given no opening."""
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
    rules = rules_for(width, height, exact="standard" in tournament)
    rows = [[int(part.strip() or 0) for part in line.split(",")[:3]] for line in lines[:count]]
    moves = [
        move_at((row - 1, column - 1), width, height, f"{number} ({column},{row})")._replace(
            time=_read_time(*milliseconds)
        )
        for number, (column, row, *milliseconds) in enumerate(rows, 1)
    ]
    is_swapped, notes = heading[3].replace(" ", "").endswith(",1"), []
    opening = next((ply for ply, row in enumerate(rows) if any(row[2:])), 0)
    if ranks in (FIRST_WINS, SECOND_WINS) and _ends_with_five(moves, width, height):
        is_swapped = (ranks == FIRST_WINS) != bool(count % 2)
    elif ranks and _PEOPLE not in heading[3] and opening % 2:
        is_swapped = True
        notes.append("The first player listed is taken to be White, who moves after the opening.")
    if is_swapped:
        names, ranks = names[::-1], ranks and ranks[::-1]
    return Record(
        moves=moves, names=names if len(names) == 2 else SIDES, ranks=ranks, notes=notes, **rules
    )


def _read_time(milliseconds: int = 0) -> MoveTime:
    return MoveTime(spent=milliseconds / 1000) if 0 < milliseconds < 10**12 else MoveTime()


def _ends_with_five(moves: list[RecordedMove], width: int, height: int) -> bool:
    cells = list(dict.fromkeys(read_cell(move.text) for move in moves[::-2]))
    board = Board.empty(width, height, players=1)
    for cell in cells:
        board = board.place(0, *cell)
    return bool(cells and KInARow(LENGTH, exact=True).winning_cells(board, *cells[0]))


def _write(match: Match[Any]) -> str:
    game = match.game.rules()
    lines = [f"Piskvorky {game['width']}x{game['height']},{_PEOPLE} 0"]
    for ply, (row, column) in enumerate(match.state.placed):
        lines.append(f"{column + 1},{row + 1},{round(1000 * (match.timing.at(ply).spent or 0))}")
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
