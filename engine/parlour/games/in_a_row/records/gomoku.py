"""What Gomoku's formats share."""

from typing import Any

from parlour.core.game import Game
from parlour.core.record import RecordedMove, RecordError
from parlour.games.in_a_row.board import Cell
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.notation import write_move
from parlour.games.in_a_row.setup import MAX_SIDE

SIDES = ("Black", "White")
USUAL_SIDE = 15
LENGTH = 5


def is_gomoku(game: Game[Any]) -> bool:
    """Whether two players make five in a row, on a board of any size."""
    return isinstance(game, InARow) and (game.players, game.length, game.gravity) == (
        2,
        LENGTH,
        False,
    )


def rules_for(width: int, height: int, exact: bool = False) -> dict[str, Any]:
    """Return a `Record`'s rules, or raise `RecordError`. Few files say if six in a row wins."""
    if max(width, height) > MAX_SIDE:
        raise RecordError(
            f"The board is {width} × {height}. Parlour's largest is {MAX_SIDE} × {MAX_SIDE}."
        )
    return {
        "rules": {"width": width, "height": height, "exact": exact},
        "other_rules": {"exact": not exact},
    }


def move_at(cell: Cell, width: int, height: int, place: str) -> RecordedMove:
    """Return the move that fills a cell, or raise `RecordError`."""
    if not (0 <= cell[0] < height and 0 <= cell[1] < width):
        raise RecordError(f"move {place}: it is off the {width} × {height} board.")
    return RecordedMove(write_move(cell, gravity=False), place)
