"""What a play does, and what a cube decision rests on, in a few words."""

from collections.abc import Iterator
from itertools import groupby, islice

import numpy as np

from parlour.bots.backgammon.boards import ODDS, ROLLS, as_boards, plays
from parlour.bots.backgammon.network import trained
from parlour.bots.backgammon.stakes import Stakes
from parlour.core.text import counted, listed
from parlour.games.backgammon.game import ROLL
from parlour.games.backgammon.notation import steps_of
from parlour.games.backgammon.position import BAR, CHEQUERS, HOME, OFF, Position, Side, rearmost
from parlour.games.backgammon.state import Phase, State

_FAR_HOME = BAR - HOME
_MIDPOINT, _BEHIND = 13, 17
_SHORTEST_PRIME = 4


def for_cube(state: State, move: str) -> str:
    """Set the share of games that the decider would win beside what the score calls for."""
    prospects = trained().prospects(as_boards([state.position]))
    wins, gammons = prospects[0, 3:].sum(), prospects[0, 4:].sum()
    enough = Stakes.of(state).wins_to_cash(prospects)[0]
    if state.phase is Phase.DOUBLED:
        return f"wins {1 - wins:.0%} of games, and a take needs about {1 - enough:.0%}"
    if move == ROLL:
        too_good = f"plays on for a gammon, a chance of {gammons:.0%}"
        return too_good if wins > enough and gammons > 0.1 else f"waits at {wins:.0%} to win"
    return f"wins {wins:.0%} of games, {gammons:.0%} by gammon"


def for_play(state: State, move: str) -> str:
    """Name the chief thing that a play does, and then what it risks or else the next thing."""
    before, steps = state.position, steps_of(move)
    after = before.after(steps)
    if not steps:
        return "cannot move"
    if after.own[OFF] == CHEQUERS:
        return "wins the game"
    if not before.has_contact:
        return _racing(before, after)
    deeds = list(islice(_deeds(before, after), 2)) or ["moves spare chequers"]
    if shots := _shots(after):
        return f"{deeds[0]}, and leaves {counted(shots, 'shot')}"
    is_safe = after.has_contact and 1 not in after.own[_FAR_HOME:BAR]
    return f"{deeds[0]}, safely" if is_safe else listed(deeds)


def _racing(before: Position, after: Position) -> str:
    if off := after.own[OFF] - before.own[OFF]:
        return f"bears off {counted(off, 'chequer')}"
    if home := sum(after.own[: HOME + 1]) - sum(before.own[: HOME + 1]):
        return f"brings {counted(home, 'chequer')} home"
    return "races for home" if rearmost(before.own) > HOME else "moves up to bear off"


def _deeds(before: Position, after: Position) -> Iterator[str]:
    """Yield what a play does, the weightiest first."""
    old, new, points = before.own, after.own, range(1, BAR)
    hits = [n for n in points if before.rivals_on(n) > after.rivals_on(n)]
    made = [n for n in points if old[n] < 2 <= new[n]]
    if hits:
        verb = "points on the blot on" if len(hits) == 1 and hits[0] in made else "hits on"
        yield f"{verb} {listed(hits[::-1])}"
    if not after.has_contact:
        yield "makes it a race"
    if _prime(new) > max(_prime(old), _SHORTEST_PRIME - 1):
        yield f"builds a prime of {_prime(new)}"
    if made and made[-1] >= _FAR_HOME:
        yield f"anchors on {made[-1]}"
    if made:
        yield f"makes the {made[0]}-point" if len(made) == 1 else f"makes points on {listed(made)}"
    if new[OFF] > old[OFF]:
        yield _racing(before, after)
    if new[BAR] < old[BAR]:
        yield "enters"
    if sum(new[_BEHIND:]) < sum(old[_BEHIND:]):
        yield "runs a back chequer"
    elif any(old[n] >= 2 > new[n] for n in range(_FAR_HOME, BAR)):
        yield "splits the back chequers"
    elif new[_FAR_HOME:BAR] != old[_FAR_HOME:BAR] and not old[BAR]:
        yield "moves up a back chequer"
    if cleared := [n for n in range(1, _FAR_HOME) if old[n] >= 2 > new[n]]:
        yield f"{'gives up' if new[cleared[-1]] else 'clears'} the {cleared[-1]}-point"
    if slots := [n for n in range(3, HOME + 2) if new[n] == 1 > old[n]]:
        yield f"starts the {slots[-1]}-point"
    if any(new[n] > old[n] for n in range(HOME + 1, _MIDPOINT)):
        yield "brings a builder down"
    elif sum(new[: HOME + 1]) > sum(old[: HOME + 1]):
        yield _racing(before, after)


def _prime(chequers: Side) -> int:
    """Return the longest run of points that a side holds."""
    runs = groupby(count > 1 for count in chequers[1:BAR])
    return max((len(list(run)) for is_held, run in runs if is_held), default=0)


def _shots(position: Position) -> int:
    """Count the rival's rolls, of 36, that hit. Those in their home cost too little to count."""
    far = (count if count > 1 else 0 for count in position.own[_FAR_HOME:BAR])
    position = position._replace(own=(*position.own[:_FAR_HOME], *far, position.own[BAR]))
    reached, rolls = plays(as_boards([position.turned()] * len(ROLLS)), ROLLS)
    hitting = np.unique(rolls[reached[:, 0, BAR] > position.own[BAR]])
    return round(36 * float(ODDS[hitting].sum()))
