"""Snake & Ladder in plain English."""

from collections.abc import Sequence

from parlour.core.game import Remark
from parlour.games.ladders.movement import Movement
from parlour.games.ladders.state import Moved, State


def narrate(movement: Movement, state: State, names: Sequence[str]) -> Sequence[Remark]:
    """Tell what led to `state`."""
    if not isinstance(event := state.event, Moved):
        return ()
    return (Remark(f"{names[event.seat]} moves to {event.route[-1].end}", event.seat),)


def explain(movement: Movement, to_last_place: bool) -> Sequence[str]:
    """Teach the game under these rules."""
    return (f"Race to cell {movement.board.goal}.",)


def summary(movement: Movement) -> str:
    """Name the board."""
    return movement.board.name
