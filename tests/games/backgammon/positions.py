"""Positions for tests, given as counts by point. Chequers that are not given are off."""

from parlour import new_match
from parlour.games.backgammon.identifiers import write_xgid
from parlour.games.backgammon.position import START, Position, side
from parlour.games.backgammon.state import State

OPENING = {point: count for point, count in enumerate(START.own) if count}
FAR_AWAY = {1: 2}


def match_at(own=OPENING, other=OPENING, dice=(), points=1, **facts):
    """Return a match in which ann, the first seat, is on roll."""
    state = State(points=points, position=Position(side(own), side(other)), dice=dice, **facts)
    return new_match("backgammon", ["ann", "bob"], seed=1, position=write_xgid(state))


def logged(*entries, points=1):
    """Return the match that a log leads to, with no roll made after it."""
    match = new_match("backgammon", ["ann", "bob"], points=points).branch(0)
    for entry in entries:
        match.apply(entry)
    return match
