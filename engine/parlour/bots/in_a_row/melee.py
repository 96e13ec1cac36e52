"""Look-ahead for three players or more, where each is taken to play for themselves."""

from collections.abc import Iterator, Mapping

from parlour.bots.budget import Budget
from parlour.bots.in_a_row.tracker import LineTracker

_WIDTH = 4
_FINALISTS = 5
_CARELESSNESS = 0.3
_WHOLE_WIN = 20
"""What the whole win is worth, on the scale of `LineTracker.strength`."""


class Melee:
    """Max-n search. A position's value is each seat's share of the win, in playing order."""

    def __init__(self, tracker: LineTracker, budget: Budget) -> None:
        self._tracker = tracker
        self._budget = budget

    def deepen(self, jitters: Mapping[int, float], deepest: int) -> Iterator[int]:
        """Yield the best move so far, looking ever further. A jitter adds to its score."""
        moves = list(jitters)
        for depth in range(deepest):
            moves.sort(
                key=lambda cell: -_WHOLE_WIN * self._after(cell, 0, depth)[0] - jitters[cell]
            )
            yield moves[0]
            # The tree cannot be pruned, so depth is bought by dropping the worst moves.
            if depth:
                del moves[max(len(moves) * 2 // 3, _FINALISTS) :]

    def _after(self, cell: int, turn: int, depth: int) -> list[float]:
        tracker = self._tracker
        tracker.place(cell, tracker.seats[turn])
        shares = self._shares((turn + 1) % len(tracker.seats), depth)
        tracker.lift()
        return shares

    def _shares(self, turn: int, depth: int) -> list[float]:
        tracker, seats = self._tracker, self._tracker.seats
        self._budget.check()
        if tracker.wins(seats[turn]):
            # The losers keep a little, and more the later it comes, so that they resist.
            rest = 0.001 / tracker.free.bit_count()
            return [1 - rest if each == turn else rest for each in range(len(seats))]
        if not tracker.free:
            return [1 / len(seats)] * len(seats)
        for rival in (*seats[turn + 1 :], *seats[:turn]):
            if blocks := tracker.wins(rival):
                return self._after(blocks.bit_length() - 1, turn, max(depth - 1, 0))
        if not depth:
            strengths = [0.01 + tracker.strength(seat) for seat in seats]
            total = sum(strengths)
            return [strength / total for strength in strengths]
        moves = tracker.promising(seats[turn], _WIDTH)
        outcomes = [self._after(cell, turn, depth - 1) for cell in moves]
        if not turn:
            return max(outcomes, key=lambda shares: shares[0])
        # Trusting rivals to stop each other loses games, so they are taken to be a little
        # spiteful and a little careless.
        likeliest = max(outcomes, key=lambda shares: shares[turn] - shares[0])
        return [
            (1 - _CARELESSNESS) * likely + _CARELESSNESS * sum(each) / len(each)
            for likely, *each in zip(likeliest, *outcomes, strict=True)
        ]
