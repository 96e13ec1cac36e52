"""The chance of finishing on each turn.

Both functions take the chance that a turn leads from each cell to each, the last being the goal.
"""

import numpy as np
from numpy.typing import NDArray

from parlour.bots.ladders.chain import without_specks
from parlour.bots.ladders.rolls import Floats

NEGLIGIBLE = 1e-9
"""A chance too small to be worth following further."""

# Only a board built to be a marathon has much chance left beyond these.
_LONGEST_GAME = 16_000
_TABLE_ENTRIES = 3_200_000

_DOUBLINGS = 5
_BLOCK = 2**_DOUBLINGS


def finishes_from_start(turn: Floats) -> list[float]:
    """Return the chance of finishing on turn 0, 1, 2 and so on, for a token that starts on 0."""
    soon, leap = _first_block(turn)
    token = np.eye(1, len(leap)).ravel()
    lengths, left = [0.0], 1.0
    while len(lengths) <= _LONGEST_GAME:
        for chance in (token @ soon).tolist():
            lengths.append(chance)
            left -= chance
            if left < NEGLIGIBLE:
                return lengths
        token = token @ leap
    return lengths


def finishes_from_anywhere(turn: Floats) -> NDArray[np.float32]:
    """Return, for each cell before the goal, the chance of finishing on turn 1, 2 and so on.

    It goes on until two tokens are all but sure not both to be playing, which settles any race.
    """
    block, leap = _first_block(turn)
    blocks, left = [], np.ones(len(leap))
    for _ in range(min(_LONGEST_GAME, _TABLE_ENTRIES // len(leap)) // _BLOCK):
        # Seven digits are more than any forecast shows, and twice as many boards fit the cache.
        blocks.append(np.where(block < 1e-30, 0, block).astype(np.float32))
        left -= block.sum(axis=1)
        if left.max() ** 2 < NEGLIGIBLE / 2:
            break
        block = leap @ without_specks(block)
    return np.hstack(blocks)


def _first_block(turn: Floats) -> tuple[Floats, Floats]:
    """Return each cell's chances of finishing in a block of turns, and of where else it ends."""
    soon, leap = turn[:-1, -1:], without_specks(turn[:-1, :-1])
    for _ in range(_DOUBLINGS):
        soon, leap = np.hstack([soon, leap @ soon]), without_specks(leap @ leap)
    return soon, leap
