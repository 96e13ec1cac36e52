"""Parlour's engine: rules, bots, saves and the hall, with no terminal in sight."""

from parlour.bots.bot import Bot, make_bot
from parlour.core.errors import FileError, IllegalMove, ParlourError, RuleError
from parlour.core.match import Match
from parlour.core.player import Level, Player
from parlour.games.catalog import new_match
from parlour.store.saves import load_match, save_match

__all__ = [
    "Bot",
    "FileError",
    "IllegalMove",
    "Level",
    "Match",
    "ParlourError",
    "Player",
    "RuleError",
    "load_match",
    "make_bot",
    "new_match",
    "save_match",
]
