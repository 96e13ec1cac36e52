"""Alpha-beta search for two players, on boards too large to solve."""

from collections.abc import Iterator, Mapping
from math import inf

from parlour.bots.budget import Budget
from parlour.bots.in_a_row.lines import every_other_row
from parlour.bots.in_a_row.tracker import LineTracker

_WON = 1e6
"""A win scores this, plus the cells still free, so that sooner is better."""

_WIDTH = 8
_TEMPO = 1.25
_PARITY = 3.0
_ROUNDING = 1e-6


class Duel:
    """Looks ahead along the most promising moves. Forced replies cost no depth."""

    def __init__(self, tracker: LineTracker, budget: Budget) -> None:
        self._tracker = tracker
        self._budget = budget
        self._known: dict[tuple[int, int], tuple[int, float, float, int]] = {}
        """By position: the depth searched, bounds on the score, and the best move."""
        self._odd_rows = every_other_row(tracker.lines, first=(tracker.lines.height - 1) % 2)
        """Counted from the bottom, from 1."""

    def deepen(self, jitters: Mapping[int, float], deepest: int) -> Iterator[int]:
        """Yield the best move so far, looking ever further. A jitter adds to its score."""
        tracker, moves = self._tracker, list(jitters)
        seat, rival = tracker.seats
        for depth in range(deepest):
            best, top = moves[0], -inf
            for cell in moves:
                tracker.place(cell, seat)
                score = jitters[cell] - self._score(rival, seat, depth, -inf, jitters[cell] - top)
                tracker.lift()
                if score > top + _ROUNDING:
                    best, top = cell, score
                    yield best
            if abs(top) > _WON / 2:
                return
            moves.remove(best)
            moves.insert(0, best)

    def weigh(self, cells: list[int], depth: int) -> dict[int, float]:
        """Return the score of each of these moves, which must not win at once."""
        tracker, scores = self._tracker, {}
        seat, rival = tracker.seats
        for cell in cells:
            tracker.place(cell, seat)
            scores[cell] = -self._score(rival, seat, depth, -inf, inf)
            tracker.lift()
        return scores

    def _score(self, seat: int, rival: int, depth: int, alpha: float, beta: float) -> float:
        tracker = self._tracker
        self._budget.check()
        if tracker.wins(seat):
            return _WON + tracker.free.bit_count()
        if not tracker.free:
            return 0.0
        if blocks := tracker.wins(rival):
            tracker.place(blocks.bit_length() - 1, seat)
            score = -self._score(rival, seat, depth, -beta, -alpha)
            tracker.lift()
            return score
        if not tracker.gravity and tracker.forks(seat):
            return _WON + tracker.free.bit_count() - 2
        if not depth:
            return self._estimate(seat, rival)
        return self._best_of_all(seat, rival, depth, alpha, beta)

    def _best_of_all(self, seat: int, rival: int, depth: int, alpha: float, beta: float) -> float:
        tracker = self._tracker
        key = (tracker.free, tracker.pieces[seat])
        searched, low, high, best = self._known.get(key, (0, -inf, inf, -1))
        if searched >= depth and (low >= beta or high <= alpha or low == high):
            return high if high <= alpha else low
        top = -inf
        for cell in sorted(self._moves(seat, rival), key=best.__ne__):
            tracker.place(cell, seat)
            score = -self._score(rival, seat, depth - 1, -beta, -max(alpha, top))
            tracker.lift()
            if score > top:
                best, top = cell, score
                if top >= beta:
                    break
        self._known[key] = (depth, top if top > alpha else -inf, top if top < beta else inf, best)
        return top

    def _moves(self, seat: int, rival: int) -> list[int]:
        tracker = self._tracker
        if tracker.gravity:
            return tracker.ranked(seat, tracker.playable)
        if forks := tracker.forks(rival):
            return tracker.ranked(seat, tracker.parries(seat, forks)) or [next(iter(forks))]
        return tracker.promising(seat, _WIDTH)

    def _estimate(self, seat: int, rival: int) -> float:
        tracker = self._tracker
        if not tracker.gravity:
            return _TEMPO * tracker.strength(seat) - tracker.strength(rival)
        # As the columns fill up, the player who moved first gets the odd rows and the other the
        # even ones, so a four with its gap on the right row tends to win in the end.
        filled = tracker.lines.width * tracker.lines.height - tracker.free.bit_count()
        rows = ~self._odd_rows if filled % 2 else self._odd_rows
        lead = (tracker.gaps(seat, 1) & rows).bit_count() - (
            tracker.gaps(rival, 1) & ~rows
        ).bit_count()
        return tracker.strength(seat) - tracker.strength(rival) + _PARITY * lead
