"""Making up for a slow link in a game of ticks.

A key arrives a round trip after the picture that it answers was sent. So a distant player is shown
where things will stand by then if nobody turns. The table itself neither waits nor goes back, and
the picture holds nothing that the player could not work out, so there is nothing to cheat with.
"""

import time
from typing import Any

from parlour.core.turn import Over, Tick
from parlour.hall import TableView

MOST_TICKS = 3


def state_ahead(view: TableView, lag: float) -> Any:
    """Return the state to show. It stops short of any crash, which a key may yet prevent."""
    game, state = view.game.timed, view.state
    is_steering = any(not view.seats[seat].bot for seat in view.to_play)
    if game and is_steering and time.time() >= view.counts_down_to:
        for _ in range(min(round(lag / game.tick_seconds()), MOST_TICKS)):
            if not isinstance(turn := game.turn(state), Tick):
                break
            after = game.play(state, " ".join(game.coast(state, seat) for seat in turn.seats))
            if game.live_seats(after) != turn.seats or isinstance(game.turn(after), Over):
                break
            state = after
    return state
