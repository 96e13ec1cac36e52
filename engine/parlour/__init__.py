"""Parlour's engine: rules, bots, saves and the hall, with no terminal in sight."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parlour.bots.bot import Bot, make_bot
    from parlour.core.errors import FileError, IllegalMove, ParlourError, RuleError
    from parlour.core.match import Match
    from parlour.core.player import Level, Player
    from parlour.files.saves import load_match, save_match
    from parlour.games.catalog import new_match
    from parlour.games.in_a_row import FullLine, KInARow, MoveResult, TicTacToe, WinRule
    from parlour.games.ladders.plain import Dice, SnakeLadder, TurnEvent, TurnResult
    from parlour.games.snake.plain import SnakeGame

__all__ = [
    "Bot",
    "Dice",
    "FileError",
    "FullLine",
    "IllegalMove",
    "KInARow",
    "Level",
    "Match",
    "MoveResult",
    "ParlourError",
    "Player",
    "RuleError",
    "SnakeGame",
    "SnakeLadder",
    "TicTacToe",
    "TurnEvent",
    "TurnResult",
    "WinRule",
    "load_match",
    "make_bot",
    "new_match",
    "save_match",
]

# Importing any part of the engine runs this file, and the login screen has no use for the games.
_HOMES = (
    "parlour.bots.bot",
    "parlour.core.errors",
    "parlour.core.match",
    "parlour.core.player",
    "parlour.games.catalog",
    "parlour.games.in_a_row",
    "parlour.games.ladders.plain",
    "parlour.games.snake.plain",
    "parlour.files.saves",
)


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return next(getattr(home, name) for home in map(import_module, _HOMES) if hasattr(home, name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
