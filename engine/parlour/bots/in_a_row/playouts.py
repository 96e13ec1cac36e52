"""Judging moves for three players or more by playing many quick games to the end.

Such games are decided by long chains of forced blocks, which lie beyond a search's depth.
"""

from collections.abc import Iterator
from math import sqrt
from random import Random

from parlour.bots.budget import Budget
from parlour.bots.in_a_row.lines import playable_cells
from parlour.bots.in_a_row.tracker import LineTracker

_CURIOSITY = 0.9
_AIM = 0.8
"""How often a free move goes on a line that has been one of somebody's threes."""


class Playouts:
    """Its players always win or block when they can, and otherwise move loosely."""

    def __init__(self, tracker: LineTracker, rng: Random, budget: Budget) -> None:
        self._tracker = tracker
        self._rng = rng
        self._budget = budget
        self._fours = [tracker.gaps(seat, 1) for seat in tracker.seats]
        self._threes = 0
        for seat in tracker.seats:
            self._threes |= tracker.gaps(seat, 2)

    def improve(self, moves: list[int]) -> Iterator[int]:
        """Yield the best of `moves` so far, giving the more hopeful ones more games, for ever."""
        # Each starts with one win to its name, so that all get tried.
        games, earned = dict.fromkeys(moves, 1), dict.fromkeys(moves, 1.0)
        while True:
            self._budget.check()
            cell = max(moves, key=lambda c: earned[c] / games[c] + _CURIOSITY / sqrt(games[c]))
            earned[cell] += self._play_out(cell)
            games[cell] += 1
            yield max(moves, key=games.__getitem__)

    def _play_out(self, cell: int) -> float:
        """Return the first seat's share of the win in one game that it opens on `cell`."""
        tracker, lines = self._tracker, self._tracker.lines
        pieces = [tracker.pieces[seat] for seat in tracker.seats]
        free, fours, threes, turn = tracker.free, list(self._fours), self._threes, 0
        while free := free ^ 1 << cell:
            pieces[turn] |= 1 << cell
            lacking = ~pieces[turn]
            for line in lines.through[cell]:
                gaps = lines.masks[line] & lacking
                if gaps & free == gaps:
                    if gaps.bit_count() == 1:
                        fours[turn] |= gaps
                    elif gaps.bit_count() == 2:
                        threes |= gaps
            turn = (turn + 1) % len(pieces)
            playable = playable_cells(free, lines.width, tracker.gravity)
            if fours[turn] & playable:
                return float(turn == 0)
            cell = self._pick(playable, free, fours[turn + 1 :] + fours[:turn], threes)
        return 1 / len(pieces)

    def _pick(self, playable: int, free: int, rival_fours: list[int], threes: int) -> int:
        for fours in rival_fours:
            if options := fours & playable:
                break
        else:
            if self._tracker.gravity:
                options = playable & ~((rival_fours[0] & free) << self._tracker.lines.width)
            elif self._rng.random() < _AIM:
                options = playable & threes
        options = options or playable
        for _ in range(int(self._rng.random() * options.bit_count())):
            options &= options - 1
        return (options & -options).bit_length() - 1
