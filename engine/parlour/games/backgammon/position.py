"""Where the chequers stand, and how dice move them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

OFF, HOME, BAR = 0, 6, 25
CHEQUERS = 15

Side: TypeAlias = tuple[int, ...]
"""How many chequers a player has off, on each point from 1 to 24 as they count, and on the bar."""
Dice: TypeAlias = tuple[int, ...]


class Step(NamedTuple):
    """One chequer's move by one die."""

    start: int
    end: int


Play: TypeAlias = tuple[Step, ...]


class Position(NamedTuple):
    """The chequers, from one player's side. That player's point 1 is the other's 24."""

    own: Side
    other: Side

    def turned(self) -> "Position":
        """Return the same from the other side."""
        return Position(self.other, self.own)

    def rivals_on(self, point: int) -> int:
        """Return how many of the other's chequers stand on a point of this side's counting."""
        return self.other[BAR - point] if OFF < point < BAR else 0

    @property
    def has_contact(self) -> bool:
        """Whether some chequers have yet to pass each other."""
        return rearmost(self.own) + rearmost(self.other) > BAR

    def steps(self, die: int) -> Iterator[Step]:
        """Yield the ways to play one die, whatever that leaves for the others."""
        rear = rearmost(self.own)
        for start in range(rear, BAR - 1 if rear == BAR else OFF, -1):
            if not self.own[start]:
                continue
            if start > die:
                if self.rivals_on(start - die) < 2:
                    yield Step(start, start - die)
            elif rear <= HOME and start in (die, rear):
                yield Step(start, OFF)

    def after(self, steps: Iterable[Step]) -> "Position":
        """Return the position after legal steps, from the same side."""
        own, other = list(self.own), list(self.other)
        for start, end in steps:
            own[start] -= 1
            own[end] += 1
            if end != OFF and other[BAR - end]:
                other[BAR - end] = 0
                other[BAR] += 1
        return Position(tuple(own), tuple(other))


def side(counts: Mapping[int, int]) -> Side:
    """Return a side with so many chequers on these points, and the rest borne off."""
    return CHEQUERS - sum(counts.values()), *(counts.get(n, 0) for n in range(1, BAR + 1))


START = Position(*[side({24: 2, 13: 5, 8: 3, 6: 5})] * 2)


def shift(steps: Sequence[Step]) -> tuple[Counter[int], Counter[int]]:
    """Return the points that steps take chequers from, and those that they leave them on."""
    starts, ends = Counter(step.start for step in steps), Counter(step.end for step in steps)
    return starts - ends, ends - starts


def rearmost(chequers: Side) -> int:
    """Return the point of the chequer that has furthest to go."""
    return len(bytes(chequers).rstrip(b"\0")) - 1


def pips(chequers: Side) -> int:
    """Return how far a side has still to move in all."""
    return sum(point * count for point, count in enumerate(chequers))


def to_play(roll: Dice) -> Dice:
    """Return the numbers that a roll gives, the higher first. A double gives four."""
    return roll * 2 if roll[0] == roll[1] else (max(roll), min(roll))


@lru_cache(maxsize=64)
def plays(position: Position, roll: Dice) -> Mapping[Position, Play]:
    """Return each position that a roll can lead to, with one way there. No steps is a pass.

    As many dice as possible must be played, and of two that exclude each other, the higher.
    """
    dice = to_play(roll)
    lines = [
        ((len(play), sum(order[: len(play)])), play)
        for order in dict.fromkeys((dice, dice[::-1]))
        for play in _lines(position, order, BAR)
    ]
    most = max(used for used, _ in lines)
    found: dict[Position, Play] = {}
    for used, play in lines:
        if used == most:
            found.setdefault(position.after(play), play)
    return found


def _lines(position: Position, dice: Dice, highest: int) -> Iterator[Play]:
    """Yield the ways to play dice in this order, as far as they go.

    Each step starts no further back than the one before, since any play can be put in that order.
    """
    steps = [step for die in dice[:1] for step in position.steps(die) if step.start <= highest]
    if not steps:
        yield ()
    for step in steps:
        for rest in _lines(position.after([step]), dice[1:], step.start):
            yield step, *rest
