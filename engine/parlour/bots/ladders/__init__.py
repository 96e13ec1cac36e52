"""Bots and odds for Snake & Ladder. Only the modules that solve a board import numpy."""

import os

from parlour.bots.ladders.strategies import Basic, Expert, Smart
from parlour.bots.strategy import Forecast
from parlour.core.player import Level
from parlour.games.ladders.game import Ladders
from parlour.games.ladders.state import State

# On import, numpy's BLAS starts a thread for every core. They gain little on matrices this
# small, and spin on cores that a server needs for its players.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

STRATEGIES = {Level.BASIC: Basic, Level.SMART: Smart, Level.EXPERT: Expert}


def forecast(game: Ladders, state: State) -> Forecast:
    """Return each seat's chance of coming first.

    The chances are exact with summed dice. With ordered dice they are estimates, since they
    take everyone to pick as the expert does.
    """
    if 1 in state.places:
        return Forecast(tuple(float(place == 1) for place in state.places), exact=True)

    from parlour.bots.ladders.race import forecast_race

    return forecast_race(game, state)
