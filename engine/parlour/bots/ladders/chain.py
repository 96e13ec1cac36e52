"""A token's journey as a Markov chain, solved exactly."""

import numpy as np

from parlour.bots.ladders.rolls import Floats


class Chain:
    """A chain whose last state is the goal, reduced one state at a time from the top.

    This is the elimination of Grassmann, Taksar and Heyman. It never subtracts, so it keeps its
    precision on a board that takes a trillion turns, where an ordinary solver returns noise.
    Few cells lead to any one cell, so each step touches few rows.
    """

    def __init__(self, moves: Floats) -> None:
        """Reduce `moves`, which holds the chance of going from each state to each."""
        goal = len(moves) - 1
        # With the goal in the first column, all that is left of a row is one slice.
        self._rows = rows = np.roll(moves[:goal], 1, axis=1)
        self._costs = costs = np.ones(goal)
        self._exits = np.ones(goal)
        for cell in reversed(range(goal)):
            onward = rows[cell, : cell + 1]
            sources = rows[:cell, cell + 1].nonzero()[0]
            if exits := onward.sum():
                self._exits[cell] = exits
                shares = rows[sources, cell + 1] / exits
                rows[sources, : cell + 1] += shares[:, None] * onward
                costs[sources] += shares * costs[cell]
            else:
                costs[cell] = costs[sources] = np.inf

    def steps_left(self) -> Floats:
        """Return the expected steps from each state to the goal: infinite if it may not come."""
        steps = np.zeros(len(self._rows) + 1)
        for cell, row in enumerate(self._rows):
            lower = row[1 : cell + 1].nonzero()[0]
            steps[cell] = (self._costs[cell] + row[lower + 1] @ steps[lower]) / self._exits[cell]
        return steps

    def stays(self) -> Floats:
        """Return the expected steps taken from each state, on a journey that starts at 0."""
        stays = np.zeros(len(self._rows) + 1)
        stays[0] = 1 / self._exits[0]
        for cell in range(1, len(self._rows)):
            stays[cell] = stays[:cell] @ self._rows[:cell, cell + 1] / self._exits[cell]
        return stays
