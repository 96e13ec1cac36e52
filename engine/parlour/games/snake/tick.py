"""One tick: every live snake moves at the same instant."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from parlour.games.snake.board import Board, Cell
from parlour.games.snake.state import Cause, Fate, Snake, State

_Crash: TypeAlias = tuple[Cause, int | None]


def advance(board: Board, state: State, directions: Sequence[str]) -> State:
    """Move each live snake in its direction. If food is eaten, none is put out in its place."""
    targets = {
        seat: board.neighbour(state.snakes[seat].body.head, direction)
        for seat, direction in zip(state.live, directions, strict=True)
    }
    # Only a snake that really eats keeps its tail in its rivals' way.
    eater = None
    for seat, target in targets.items():
        if target == state.food and not _crash(state, targets, seat, eater=seat):
            eater = seat

    snakes, ticks = list(state.snakes), state.ticks + 1
    live, fallen = [], []
    for seat, direction in zip(state.live, directions, strict=True):
        body = snakes[seat].body
        if crash := _crash(state, targets, seat, seat if targets[seat] == state.food else eater):
            cause, rival = crash
            fate = Fate(cause, ticks, len(snakes) - len(state.live), rival)
            snakes[seat] = Snake(body, direction, fate)
            fallen.append(seat)
        else:
            snakes[seat] = Snake(body.advanced(direction, grow=seat == eater), direction)
            live.append(seat)
    food, hunger = (state.food, state.hunger + 1) if eater is None else (None, 0)
    return State(tuple(snakes), tuple(live), food, ticks, hunger, eater, tuple(fallen))


def _crash(
    state: State, targets: Mapping[int, Cell | None], seat: int, eater: int | None
) -> _Crash | None:
    """Say what `seat` hits, given that the tail of `eater` stays where it is."""
    target, head = targets[seat], state.snakes[seat].body.head
    if target is None:
        return Cause.WALL, None
    for other, theirs in targets.items():
        body = state.snakes[other].body
        if other != seat and target == body.head and theirs == head:
            return Cause.HEAD_ON, other
        if target in body and (target != body.tail or other == eater):
            return (Cause.ITSELF, None) if other == seat else (Cause.RIVAL, other)
    for other, theirs in targets.items():
        if other != seat and theirs == target:
            return Cause.HEAD_ON, other
    return None
