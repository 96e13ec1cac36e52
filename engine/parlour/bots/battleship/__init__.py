"""Bots for Battleship. Each sees only what a player would."""

from parlour.bots.battleship.strategies import Basic, Expert, Smart
from parlour.core.player import Level

STRATEGIES = {Level.BASIC: Basic, Level.SMART: Smart, Level.EXPERT: Expert}
