"""A quick estimate of how much a board's jumps lengthen or shorten a game."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from parlour.games.ladders.board import Jump


def estimate_stretch(goal: int, jumps: Sequence[Jump], stride: float) -> float:
    """Return the cells that a token expects to walk, as a multiple of the board's own.

    A token whose rolls average `stride` lands on one cell in `stride`. Treating each jump as
    such a bet, taken on passing it, leaves a chain with a state for each jump and not for each
    cell, which is small enough to solve hundreds of times while a board is being made.
    """
    jumps = sorted(jumps)
    starts = [*(jump.start for jump in jumps), goal]
    # State i is passing jump i. `leads` is where it goes next, and `walks` how far that is.
    leads: list[defaultdict[int, float]] = []
    walks = []
    for index, (start, end) in enumerate(jumps):
        landed = bisect_right(starts, end, hi=len(jumps))
        leads.append(defaultdict(float, {index + 1: 1 - 1 / stride}))
        leads[index][landed] += 1 / stride
        walks.append(
            (starts[index + 1] - start) * (1 - 1 / stride) + (starts[landed] - end) / stride
        )

    for index in reversed(range(len(jumps))):
        onward = leads[index]
        onward.pop(index, None)
        exits = sum(onward.values())
        walks[index] /= exits
        for earlier in range(index):
            if share := leads[earlier].pop(index, 0):
                walks[earlier] += share * walks[index]
                for state, chance in onward.items():
                    leads[earlier][state] += share * chance / exits
    return (starts[0] + (walks[0] if jumps else 0)) / goal
