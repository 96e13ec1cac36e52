"""Where a token can get to, and whether it can still finish from there."""

from collections import defaultdict
from functools import cache, reduce

from parlour.games.ladders.movement import CANCEL_ON, Movement


def find_stranded(movement: Movement) -> set[int]:
    """Return the cells on which a turn can start, but from which summed dice never finish.

    The board's jumps must lie on it and form no loop.
    """
    rolls = _Rolls(movement)
    hopeless = set(range(movement.board.goal)) - _hopeful(rolls)
    # Most boards are settled here, without the dearer search through every pick.
    if all(cell in movement.board.ends and cell not in rolls.tails for cell in hopeless):
        return set()
    return hopeless & _reachable(rolls)


class _Rolls:
    """Where rolls can lead, worked out by step and not by roll: two dice have up to 400.

    Each answer is a pair: the cells on which the turn ends, and those on which it goes on.
    Only `triple_cancel` makes that difference matter, so without it the second is empty.
    """

    def __init__(self, movement: Movement) -> None:
        self.movement = movement
        self.goal = movement.board.goal
        self.tails = {movement.resting[start] for start in movement.board.ends}

    def summed(self, cell: int) -> tuple[set[int], set[int]]:
        dice, faces = self.movement.dice, self.movement.faces
        if self._is_special(cell):
            return self._roll_by_roll(cell, every_pick=False)
        ends = self._steps(cell, dice, dice * faces)
        onward = {ends.pop()} if self.movement.triple_cancel else set()
        return set(ends), onward

    def picked(self, cell: int) -> tuple[set[int], set[int]]:
        if self._is_special(cell):
            return self._roll_by_roll(cell, every_pick=True)
        ends, onward = self.summed(cell)
        if self.movement.ordered:
            faces = self.movement.faces
            for face, between in enumerate(self._steps(cell, 1, faces), 1):
                seconds = self._steps(between, 1, faces)
                if face == faces and self.movement.triple_cancel:
                    onward.add(seconds.pop())
                ends.update(seconds)
        return ends, onward

    def _is_special(self, cell: int) -> bool:
        return cell == self.goal - 1 or (cell == 0 and bool(self.movement.entry))

    def _steps(self, cell: int, shortest: int, longest: int) -> list[int]:
        ends = list(self.movement.resting[cell + shortest : cell + longest + 1])
        return ends + [cell] * (longest - shortest + 1 - len(ends))

    def _step(self, cell: int, length: int) -> int:
        return self.movement.resting[cell + length] if cell + length <= self.goal else cell

    def _roll_by_roll(self, cell: int, *, every_pick: bool) -> tuple[set[int], set[int]]:
        movement = self.movement
        ends: set[int] = set()
        onward: set[int] = set()
        for roll in movement.rolls(cell):
            found = onward if movement.triple_cancel and movement.rolls_again(roll) else ends
            if cell == 0 and not movement.enters(roll):
                found.add(0)
                continue
            found.add(self._step(cell, sum(roll)))
            if every_pick and movement.ordered:
                found.add(reduce(self._step, roll, cell))
        return ends, onward


def _hopeful(rolls: _Rolls) -> set[int]:
    """Return the cells from which a fresh turn can lead to the goal, searching back from it."""
    closers, openers = defaultdict(list), defaultdict(list)
    for cell in range(rolls.goal):
        ends, onward = rolls.summed(cell)
        for end in ends:
            closers[end].append(cell)
        for end in onward:
            openers[end].append(cell)

    hopeful, frontier = {rolls.goal}, [rolls.goal]
    while frontier:
        end = frontier.pop()
        # A turn is one closing roll after a few top rolls, or a top roll that finishes.
        found = set(closers[end])
        run = found | {end} if end == rolls.goal else found
        for _ in range(CANCEL_ON - 1 if openers else 0):
            run = {cell for later in run for cell in openers.get(later, ())}
            found |= run
        frontier += found - hopeful
        hopeful |= found
    return hopeful


def _reachable(rolls: _Rolls) -> set[int]:
    """Return the cells on which a turn can start, whatever is picked."""
    picked = cache(rolls.picked)
    reached, frontier = {0, rolls.goal}, [0]
    while frontier:
        run = {frontier.pop()}
        for _ in range(CANCEL_ON):
            found = set().union(*(picked(cell)[0] for cell in run)) - reached
            run = set().union(*(picked(cell)[1] for cell in run)) - {rolls.goal}
            frontier += found
            reached |= found
    return reached
