"""A `Movement` as arrays, so that every cell and roll can be worked on at once."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour.games.ladders.movement import Movement, Way

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]


def add_up(places: Ints, amounts: Floats, count: int) -> Floats:
    """Return the total of the `amounts` that go to each of `count` places."""
    places, amounts = np.broadcast_arrays(places, amounts)
    return np.bincount(places.ravel(), amounts.ravel(), count).astype(np.float64, copy=False)


class RollTable:
    """What each pick of each roll does from each cell, in arrays indexed [pick, cell, roll].

    Picks are in the order of `Movement.routes`, so pick 0 is the sum. Rolls are equally likely,
    and the last is the top roll, which may earn another.
    """

    def __init__(self, movement: Movement) -> None:
        self.movement = movement
        self.goal = goal = movement.board.goal
        self.cells: Ints = np.arange(goal + 1)
        rolls = np.array(movement.rolls(0))
        self.chance = 1 / len(rolls)

        self.again: Flags = np.full(goal + 1, movement.extra_turn)
        """The cells on which the top roll earns another."""
        self.again[goal - 1] &= movement.dice == 1
        self.again[goal] = False
        self.extra_chance: Floats = np.where(self.again, self.chance, 0)

        # Each pick is two steps, of which a step of 0 is not taken.
        picks = [(rolls.sum(axis=1), np.zeros(len(rolls), int))]
        if movement.ordered:
            picks += [(rolls[:, 0], rolls[:, 1]), (rolls[:, 1], rolls[:, 0])]
        steps: Ints = np.array(picks).transpose(1, 0, 2)[:, :, None, :].repeat(goal + 1, axis=2)
        steps[0, :, goal - 1], steps[1, :, goal - 1] = rolls[:, 0], 0
        if movement.entry:
            steps[:, :, 0, ~np.isin(rolls, movement.entry).any(axis=1)] = 0

        resting = np.array(movement.resting)
        ends = np.broadcast_to(self.cells[:, None], steps.shape[1:])
        walked = []
        for step in steps:
            walked.append(np.where((step > 0) & (ends + step <= goal), ends + step, 0))
            ends = np.where(walked[-1], resting[walked[-1]], ends)
        self.ends: Ints = ends
        self.walked: list[Ints] = walked
        """For each of the two steps, the cell that it walks onto, or 0."""

    def meets_snake(self) -> Flags:
        """Return which picks slide down a snake."""
        bites = np.zeros(self.goal + 1, bool)
        for start in self.movement.board.ends:
            bites[start] = any(leg.way is Way.SNAKE for leg in self.movement.jumps_from(start))
        meets: Flags = bites[self.walked[0]] | bites[self.walked[1]]
        return meets

    def fewest_turns(self) -> int:
        """Return the length of the shortest game that perfect luck and picks allow."""
        seen = np.zeros(self.goal + 1, bool)
        starts, turns = np.array([0]), 0
        while not seen[self.goal]:
            seen[starts] = True
            ended = self._turn_ends(starts)
            starts, turns = np.flatnonzero(ended & ~seen), turns + 1
            seen[self.goal] = ended[self.goal]
        return turns

    def _turn_ends(self, cells: Ints) -> Flags:
        """Return where a turn that starts on any of `cells` can end."""
        ended, rolled = np.zeros((2, self.goal + 1), bool)
        streak = 0
        while cells.size:
            rolled[cells] = True
            again = self.again[cells]
            ended[self.ends[:, cells, :-1]] = ended[self.ends[:, cells[~again], -1]] = True
            if self.movement.cancels(self.movement.top_roll, streak):
                break
            onward = np.unique(self.ends[:, cells[again], -1])
            cells, streak = onward[~rolled[onward]], streak + 1
        found: Flags = ended
        return found
