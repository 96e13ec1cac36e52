"""The rules that people can set, and their checks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from parlour.core.errors import RuleError
from parlour.core.options import Choice, Number, Plugin, check_rules
from parlour.core.text import quoted
from parlour.games.snake.board import Board, Cell

MAX_PLAYERS = 4
DUEL_TICKS = 3000
SPEEDS = {"slow": 6, "normal": 10, "fast": 15, "frantic": 20}
"""Ticks a second."""

# With longer sides, the count of free cells would not fit in what `len` may return.
_LONGEST_SIDE = 10**9


@dataclass(frozen=True, kw_only=True)
class _FoodList(Plugin):
    most: int | None = None

    @property
    def expects(self) -> str:
        count = f"up to {self.most:,} " if self.most else ""
        return f"a list of {count}[row, col] positions, such as [[1, 2], [0, 1]]"

    def allows(self, value: object) -> bool:
        return isinstance(value, list | tuple) and not (self.most and len(value) > self.most)


# 28 × 18 fills the smallest terminal, at two characters a cell inside a wall.
_WIDTH = Number(
    key="width", label="Width", help="Cells across.", default=28, low=5, high=60, advanced=False
)
_HEIGHT = Number(
    key="height", label="Height", help="Cells down.", default=18, low=5, high=60, advanced=False
)
_PLAY = (
    Choice(
        key="speed",
        label="Speed",
        help="From 6 steps a second to 20. Normal is 10.",
        default="normal",
        values=tuple(SPEEDS),
        advanced=False,
    ),
    Number(
        key="tick_limit",
        label="Step limit",
        help="The game ends after this many steps, and the best score wins.",
        low=1,
        high=1_000_000,
    ),
)
_FOOD = _FoodList(
    key="food",
    label="Food",
    help="Where each piece of food appears, in order. Without it, food falls at random.",
    base=list,
)

# A table stores its rules again with every tick, so a list of food cannot be endless there.
OPTIONS = (_WIDTH, _HEIGHT, *_PLAY, replace(_FOOD, most=_WIDTH.high * _HEIGHT.high))
"""The rules as the app offers them. A program may ask for any size of board, or of list."""

_ANY_SIDES = tuple(replace(side, low=1, high=_LONGEST_SIDE) for side in (_WIDTH, _HEIGHT))
_ANY_SIZE = (*_ANY_SIDES, *_PLAY, _FOOD)


def read_rules(players: int, rules: Mapping[str, object]) -> dict[str, Any]:
    """Check outside rules, and return the game's fields."""
    given = check_rules(_ANY_SIZE, rules)
    board = Board(given["width"], given["height"])
    if not 1 <= players <= MAX_PLAYERS:
        raise RuleError(f"Snake seats 1 to {MAX_PLAYERS} players, not {players}.", "players")
    if len({cell for cell, _ in board.starts()[:players]}) < players:
        raise RuleError(
            f"A {board.width} × {board.height} board has no corner for each of {players} snakes."
            " Make it at least 2 × 2.",
            "width" if board.width == 1 else "height",
        )
    food = given["food"]
    return {
        "board": board,
        "speed": given["speed"],
        "tick_limit": given["tick_limit"] or (DUEL_TICKS if players > 1 else None),
        "menu": None if food is None else tuple(_read_position(board, each) for each in food),
    }


def _read_position(board: Board, position: object) -> Cell:
    if not (
        isinstance(position, list | tuple)
        and len(position) == 2
        and all(type(part) is int for part in position)
    ):
        raise RuleError(
            f"Each piece of food is [row, col] in whole numbers, not {quoted(position)}.", "food"
        )
    cell = board.cell(*position)
    if cell is None:
        raise RuleError(
            f"The food at {quoted(position)} is off the board. Rows run from 0 to"
            f" {board.height - 1}, and columns from 0 to {board.width - 1}.",
            "food",
        )
    return cell
