"""The chance of finishing on each turn."""

from collections.abc import Iterator

import numpy as np

from parlour.bots.ladders.chain import without_specks
from parlour.bots.ladders.rolls import Floats

MAX_TURNS = 16_000
"""How far ahead to look. Only a board built to be a marathon has much chance left beyond."""

NEGLIGIBLE = 1e-9
"""A chance too small to be worth following further."""

_DOUBLINGS = 5
_BLOCK = 2**_DOUBLINGS


class Finishes:
    """Looks ahead a block of turns at a time, from wherever tokens stand."""

    def __init__(self, turn: Floats) -> None:
        """Prepare from `turn`, the chance that a turn leads from each cell to each."""
        leap = turn[:-1, :-1]
        soon = turn[:-1, -1:]
        for _ in range(_DOUBLINGS):
            leap = without_specks(leap)
            soon, leap = np.hstack([soon, leap @ soon]), leap @ leap
        self._soon: Floats = soon
        self._leap: Floats = leap

    @property
    def nbytes(self) -> int:
        """The memory that this holds."""
        return self._soon.nbytes + self._leap.nbytes

    def blocks(self, tokens: Floats) -> Iterator[Floats]:
        """Yield each token's chance of finishing on each of its next turns, block by block.

        A token is a row, holding its chance of standing on each cell before the goal.
        """
        for _ in range(MAX_TURNS // _BLOCK):
            yield tokens @ self._soon
            tokens = tokens @ self._leap
