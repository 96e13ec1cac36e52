"""A token's journey as a Markov chain, solved exactly."""

import numpy as np

from parlour.bots.ladders.rolls import Floats

_BLOCK = 32


def without_specks(chances: Floats) -> Floats:
    """Drop chances so small that their products underflow, which slows a processor badly."""
    return np.where(chances < 1e-150, 0, chances)


class Chain:
    """A chain whose last state is the goal, reduced one state at a time from the top.

    This is the elimination of Grassmann, Taksar and Heyman. It never subtracts, so it keeps its
    precision on a board that takes a trillion turns, where an ordinary solver returns noise.
    """

    def __init__(self, moves: Floats) -> None:
        """Reduce `moves`, which holds the chance of going from each state to each."""
        goal = len(moves) - 1
        # With the goal renumbered as the first state, all that is left at any time is one slice.
        self._moves = moves = np.roll(without_specks(moves), 1, axis=(0, 1))
        self._exits = np.ones(goal + 1)
        self._costs = costs = np.ones(goal + 1)
        # Lower states learn of a whole block at once, since one large product is far faster.
        for top in range(goal + 1, 1, -_BLOCK):
            bottom = max(top - _BLOCK, 1)
            for state in reversed(range(bottom, top)):
                done = slice(state + 1, top)
                onward, shares = moves[state, :state], moves[1:state, state]
                onward += moves[state, done] @ moves[done, :state]
                shares += moves[1:state, done] @ moves[done, state]
                if exits := onward.sum():
                    self._exits[state] = exits
                    shares /= exits
                else:
                    costs[state] = np.inf
                sources = shares.nonzero()[0]
                costs[sources + 1] += shares[sources] * costs[state]
            moves[1:bottom, :bottom] += moves[1:bottom, bottom:top] @ moves[bottom:top, :bottom]

    def steps_left(self) -> Floats:
        """Return the expected steps from each state to the goal: infinite if it may not come."""
        steps = np.zeros(len(self._moves))
        for state in range(1, len(steps)):
            lower = self._moves[state, :state].nonzero()[0]
            later = self._moves[state, lower] @ steps[lower]
            steps[state] = (self._costs[state] + later) / self._exits[state]
        return np.roll(steps, -1)

    def stays(self) -> Floats:
        """Return the expected steps taken from each state, on a journey that starts at 0."""
        stays = np.zeros(len(self._moves))
        stays[1] = 1 / self._exits[1]
        for state in range(2, len(stays)):
            stays[state] = stays[1:state] @ self._moves[1:state, state]
        return np.roll(stays, -1)
