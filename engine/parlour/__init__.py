"""Parlour's engine: rules, bots, saves and the hall, with no terminal in sight."""

from parlour.bots.bot import Bot, make_bot
from parlour.core.errors import FileError, IllegalMove, ParlourError, RuleError
from parlour.core.match import Match
from parlour.core.player import Level, Player
from parlour.games.catalog import new_match
from parlour.games.in_a_row import FullLine, KInARow, MoveResult, TicTacToe, WinRule
from parlour.games.ladders.front import Dice, SnakeLadder, TurnEvent, TurnResult
from parlour.games.snake.plain import SnakeGame
from parlour.store.saves import load_match, save_match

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
