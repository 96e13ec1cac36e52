"""How a move unfolds in time: the dice tumble, then the token hops, climbs and slides."""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from parlour.games.ladders.board import Jump
from parlour.games.ladders.movement import Leg, Way
from parlour.games.ladders.state import Moved, Phase, State
from parlour_tui.boards.ladders.picture import Picture
from parlour_tui.drawing.stencil import DOWN, Place, middle_of, place_of

TUMBLE = 0.35
HOP = 0.12
LONGEST_WALK = 1.2
SHAKE = 0.3
LONGEST_MOVE = 4.0
"""All in seconds, at normal pace."""


class Moment(NamedTuple):
    """A point in an animation."""

    leg: Leg | None
    """None while the dice tumble."""
    done: float
    """How much of that part is over, from 0 to 1."""


def duration(state: State) -> float:
    """Return the seconds that it takes to show what led to `state`."""
    return min(sum(seconds for _, seconds in _parts(state)), LONGEST_MOVE)


def moment_at(state: State, progress: float) -> Moment | None:
    """Return what is happening on the way to `state`, or None once all is still."""
    parts = _parts(state)
    elapsed = progress * sum(seconds for _, seconds in parts)
    for leg, seconds in parts if progress < 1 else ():
        if elapsed < seconds:
            return Moment(leg, elapsed / seconds)
        elapsed -= seconds
    return None


def position(picture: Picture, leg: Leg, done: float) -> Place:
    """Return where a token is, part of the way along a leg."""
    grid = picture.grid
    start, end = (middle_of(*grid.centre(cell)) for cell in (leg.start, leg.end))
    if leg.way is Way.WALK:
        hops, part = divmod(done * (leg.end - leg.start), 1)
        cell = leg.start + int(hops)
        start, end = (middle_of(*grid.centre(each)) for each in (cell, cell + 1))
        lift = 4 * part * (1 - part) * DOWN * grid.height * 0.3
        return place_of(start + (end - start) * part - lift * 1j)
    if leg.start == leg.end:
        x, y = place_of(start)
        return x + (1, -1)[int(done * 4) % 2], y
    path = picture.paths.get(Jump(leg.start, leg.end)) if leg.way is not Way.CANCEL else None
    return place_of(_along(path or (start, end), done * done * (3 - 2 * done)))


def footprints(picture: Picture, leg: Leg) -> list[Place]:
    """Return places that trace a leg."""
    if leg.way is Way.WALK:
        grid, cells = picture.grid, range(leg.start + 1, leg.end + 1)
        # On a snake's head, a footprint would pass for an eye.
        return [grid.centre(cell) for cell in cells if grid.board.ends.get(cell, cell) >= cell]
    path = picture.paths.get(Jump(leg.start, leg.end), ())
    steps = round(sum(abs(end - start) for start, end in pairwise(path)) / DOWN)
    return [place_of(_along(path, step / steps)) for step in range(1, steps)]


def _parts(state: State) -> list[tuple[Leg | None, float]]:
    event = state.event
    if not isinstance(event, Moved):
        return [(None, TUMBLE)] if event is None and state.phase is Phase.PICK else []
    legs = [(leg, _seconds(leg)) for leg in event.route]
    return [*legs] if event.pick else [(None, TUMBLE), *legs]


def _seconds(leg: Leg) -> float:
    cells = abs(leg.end - leg.start)
    if leg.way is Way.WALK:
        return min(cells * HOP, LONGEST_WALK)
    return min(SHAKE + sqrt(cells) * 0.1, LONGEST_WALK)


def _along(path: Sequence[complex], share: float) -> complex:
    index, part = divmod(share * (len(path) - 1), 1)
    start, end = path[int(index)], path[min(int(index) + 1, len(path) - 1)]
    return start + (end - start) * part
