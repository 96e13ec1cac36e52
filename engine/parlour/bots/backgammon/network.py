"""The small neural network that foresees how a game will end."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from parlour.bots.backgammon.boards import Boards, Real, Whole, best_of, is_lost, plays, rearmost
from parlour.games.backgammon.position import BAR, CHEQUERS, HOME, OFF

POINTS = np.array([-3, -2, -1, 1, 2, 3], np.float32)
"""The six ways for a game to end for the roller. A row of *prospects* has the chance of each."""

# Each count is four inputs: a blot, a point, a spare, and how many more.
_COUNTS = np.arange(CHEQUERS + 1)
_INPUTS = np.column_stack(
    [_COUNTS == 1, _COUNTS >= 2, _COUNTS >= 3, np.maximum(_COUNTS - 3, 0) / 3]
).astype(np.float32)
INPUTS = 4 * (2 * (BAR + 1) + 1)

_BATCH = 512
"""So many boards' inputs stay in the processor's cache."""


@dataclass(frozen=True)
class Network:
    """Layers of rectified units, and a softmax. The last row of a layer holds its biases."""

    layers: list[Real]

    def activations(self, boards: Boards) -> list[Real]:
        """Return the inputs, each hidden layer, and last the prospects."""
        # Whether the sides have passed each other is hard to learn from the counts, so it is given.
        contact = np.maximum(rearmost(boards).sum(axis=1) - BAR + 2, 0) // 3
        counts = np.column_stack([boards.reshape(len(boards), -1), contact])
        found: list[Real] = [_INPUTS.take(counts, axis=0).reshape(len(boards), INPUTS)]
        for layer in self.layers:
            sums = found[-1] @ layer[:-1]
            sums += layer[-1]
            found.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        odds = np.exp(found.pop().clip(-30, 30))
        return [*found, odds / odds.sum(axis=1, keepdims=True)]

    def prospects(self, boards: Boards) -> Real:
        """Return the prospects of each board's roller, which are sure where the game is over."""
        batches = (boards[at : at + _BATCH] for at in range(0, len(boards), _BATCH))
        found = np.concatenate([self.activations(batch)[-1] for batch in batches])
        lost = is_lost(boards)
        own = boards[lost, 0]
        is_gammon = own[:, OFF] == 0
        is_backgammon = is_gammon & own[:, BAR - HOME :].any(axis=1)
        found[lost] = np.eye(len(POINTS))[2 - is_gammon - is_backgammon]
        return found

    def play(self, boards: Boards, dice: Whole, worths: Real) -> tuple[Boards, Real]:
        """Play each board's dice, given what each ending is worth to the roller.

        Return the boards that follow, with their prospects, both for the next roller.
        """
        reached, sources = plays(boards, dice)
        prospects = self.prospects(reached)
        best = best_of(prospects @ worths[::-1], sources, len(boards))
        return reached[best], prospects[best]


@cache
def trained() -> Network:
    """Return the network that comes with Parlour."""
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return Network([layer.astype(np.float32) for layer in stored.values()])
