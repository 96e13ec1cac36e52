"""Bots for pieces in a row, on any board, under any win rule, for any number of players."""

from parlour.bots.in_a_row.levels import Basic, Expert, Smart
from parlour.core.player import Level

STRATEGIES = {Level.BASIC: Basic, Level.SMART: Smart, Level.EXPERT: Expert}
