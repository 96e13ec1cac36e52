"""One search for two-player games with dice and no secrets, and bots of any level on it.

It averages over all that chance can do, so many rolls deep. After each roll it follows only the
move that looks best, and only the likeliest first moves are taken deeper.
"""

from abc import abstractmethod
from collections.abc import Sequence
from statistics import fmean
from typing import ClassVar

from parlour.bots.effort import GradedStrategy
from parlour.bots.strategy import Advice, G, Judgement, S
from parlour.core.turn import Over, SeatTurn

_SEARCH_SHARE = 0.7
"""No move's search is begun after this share of the time, since none is broken off."""


class ExpectimaxStrategy(GradedStrategy[G, S]):
    """Plays, hints and reviews, given an `estimate`. An effort's depth counts rolls.

    A *worth* is the first seat's chance of winning. Noise and margins are shares of the `stake`.
    """

    filters: ClassVar[Sequence[tuple[int, float]]] = (10, 0.1), (5, 0.04)
    """For each further roll, how many moves go on, and how far they may be behind the best."""

    @abstractmethod
    def estimate(self, state: S) -> float:
        """Return the worth of an unfinished state, at a glance."""

    def reason(self, state: S, move: str) -> str:
        """Say in a few words what a move does, be it good or bad."""
        return "weighs up the rolls to come"

    def worths(self, states: Sequence[S], depth: int) -> Sequence[float]:
        """Look so many rolls ahead, through the rules. A game may have a quicker way to do this."""
        return [self._worth(state, depth) for state in states]

    def bias(self, state: S, after: S) -> float:
        """Return what to add to a move's chance in choosing: its level's error about it."""
        return self.rng.gauss(0, self.effort.noise * self.stake(state))

    def advise(self, state: S, seat: int, seconds: float) -> Advice:
        moves = self.game.moves(state, seat)
        best = next(iter(self._chances(state, seat, seconds, 1) if moves[1:] else moves))
        return Advice(best, self.reason(state, best))

    def judge(self, state: S, seat: int, seconds: float) -> Sequence[Judgement]:
        return self.weigh(state, seat, seconds, len(self.game.moves(state, seat)))

    def weigh(
        self, state: S, seat: int, seconds: float, most: int, including: str | None = None
    ) -> Sequence[Judgement]:
        chances = self._chances(state, seat, seconds, most, including, must_deepen=True)
        return [
            Judgement(move, chance, False, self.reason(state, move))
            for place, (move, chance) in enumerate(chances.items())
            if place < most or move == including
        ]

    def luck(self, before: S, after: S, seat: int) -> float:
        thrown = [self.game.play(before, outcome) for outcome in self.game.outcomes(before)]
        worths = self.worths(thrown, 0)
        gain = worths[thrown.index(after)] - fmean(worths)
        return -gain if seat else gain

    def _chances(
        self,
        state: S,
        seat: int,
        seconds: float,
        most: int,
        including: str | None = None,
        *,
        must_deepen: bool = False,
    ) -> dict[str, float]:
        """Return the seat's chance after each move that was taken deepest, the best first."""
        budget, stake = self.effort.budget(seconds * _SEARCH_SHARE), self.stake(state)
        afters = {move: self.game.play(state, move) for move in self.game.moves(state, seat)}
        biases = {move: self.bias(state, after) for move, after in afters.items()}

        def ranked(worths: dict[str, float]) -> dict[str, float]:
            own = {move: 1 - worth if seat else worth for move, worth in worths.items()}
            return dict(sorted(own.items(), key=lambda each: -each[1] - biases[each[0]]))

        chances = ranked(dict(zip(afters, self.worths([*afters.values()], 0), strict=True)))
        for depth, (width, margin) in enumerate(self.filters[: self.effort.depth], 1):
            floor, leaders = max(chances.values()) - margin * stake, list(chances)
            needed = dict.fromkeys([*leaders[:most], *filter(None, [including])])
            close = [move for move in leaders[:width] if chances[move] >= floor]
            # A glance can be far out, so the runner-up always gets one roll's look.
            kept = needed | dict.fromkeys([*leaders[: 2 if depth == 1 else 0], *close])
            if len(kept) == 1 and not must_deepen:
                break
            deeper = {m: self.worths([afters[m]], depth)[0] for m in kept if not budget.is_spent}
            if len(deeper) < min(max(len(needed), 2), len(kept)):
                break
            chances = ranked(deeper)
        return chances

    def _worth(self, state: S, depth: int) -> float:
        game = self.game
        while isinstance(turn := game.turn(state), SeatTurn):
            afters = (game.play(state, move) for move in game.moves(state, turn.seat))
            state = (min if turn.seat else max)(afters, key=self._glance)
        if isinstance(turn, Over) or not depth:
            return self._glance(state)
        return fmean(
            self._worth(game.play(state, each), depth - 1) for each in game.outcomes(state)
        )

    def _glance(self, state: S) -> float:
        if isinstance(turn := self.game.turn(state), Over):
            return (1 + turn.ranks[1] - turn.ranks[0]) / 2
        return self.estimate(state)
