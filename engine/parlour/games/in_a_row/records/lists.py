"""Bare lists: Gomoku's "H8,I9", whose rows count from the bottom, and Connect Four's "4453"."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.move_lists import MoveList
from parlour.core.record import Format, Record, RecordedMove, RecordError, played
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.records.gomoku import SIDES, USUAL_SIDE, is_gomoku, move_at, rules_for
from parlour.games.in_a_row.setup import MAX_SIDE

_BOARDS = (USUAL_SIDE, 19, MAX_SIDE)
_SOLVED = re.compile(r"\s*([0-9]{3,}+)[ \t]+-?[0-9]{1,2}\s*")
_WITH_ZERO = re.compile(r"(?m)^[^#\n0]*+0[^#\n]*+")
_MOVE_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,3}+[.)]")


def _repeats(line: list[str], earlier: list[str]) -> bool:
    """No game fills a cell twice, and one repeat alone is more likely a slip."""
    return line[0] == earlier[0] or len({*line} & {*earlier}) > 1


_CELLS = MoveList("[a-z][0-9]{1,2}", "a cell such as H8", _repeats)
_COLUMNS = MoveList("[0-9]", "a column", lambda line, earlier: True)


def _read_cells(text: str) -> Record:
    written = [move.upper() for move in _CELLS.read(text)]
    points = [(ascii_uppercase.index(move[0]) + 1, int(move[1:])) for move in written]
    reach = max(map(max, points))
    side = next((side for side in _BOARDS if side >= reach), MAX_SIDE)
    moves = [
        move_at((side - up, across - 1), side, side, f"{number} ({move})")
        for number, (move, (across, up)) in enumerate(zip(written, points, strict=True), 1)
    ]
    note = f"The moves need more than {USUAL_SIDE} lines, so the board is taken as {side} × {side}."
    notes = [note] if side > USUAL_SIDE else []
    return Record(moves=moves, names=SIDES, notes=notes, **rules_for(side, side))


def _write_cells(match: Match[Any]) -> str:
    height = match.state.board.height
    cells = (f"{ascii_uppercase[column]}{height - row}" for row, column in match.state.placed)
    return ",".join(cells) + "\n"


def _split_columns(text: str) -> Iterator[str]:
    """One column 0 shows that every game of a file counts from 0, even a game that has none."""
    for found in _WITH_ZERO.finditer(text):
        solved = _SOLVED.fullmatch(found[0])
        if "0" in (solved[1] if solved else _MOVE_NUMBER.sub("", found[0])):
            line = text.count("\n", 0, found.start()) + 1
            raise RecordError(
                f"line {line}: there is a column 0, so the file seems to count from 0."
                " Parlour counts columns from 1."
            )
    return _COLUMNS.split(text)


def _read_columns(text: str) -> Record:
    solved = _SOLVED.fullmatch(re.sub("#.*", "", text))
    columns = _COLUMNS.read(solved[1] if solved else text)
    return Record(
        moves=[RecordedMove(column, str(number)) for number, column in enumerate(columns, 1)],
        names=("Player 1", "Player 2"),
        notes=["The number after the columns is taken as a solver's score."] if solved else [],
    )


def _has_digit_columns(game: Game[Any]) -> bool:
    return isinstance(game, InARow) and game.gravity and game.players == 2 and game.width <= 9


CELLS = Format(
    name="text",
    preset="gomoku",
    recognises=_CELLS.recognises,
    split=_CELLS.split,
    read=_read_cells,
    write=_write_cells,
    holds=is_gomoku,
    is_bare=True,
)
COLUMNS = Format(
    name="text",
    preset="connect-four",
    recognises=_COLUMNS.recognises,
    split=_split_columns,
    read=_read_columns,
    write=lambda match: "".join(played(match)) + "\n",
    holds=_has_digit_columns,
    is_bare=True,
)
