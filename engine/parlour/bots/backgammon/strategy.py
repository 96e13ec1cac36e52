"""Joins backgammon to the search for games with dice."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from parlour.bots.backgammon import lookahead, reasons
from parlour.bots.backgammon.boards import Real, as_boards, best_of, plays
from parlour.bots.backgammon.stakes import Stakes, opening_chance
from parlour.bots.search.expectimax import ExpectimaxStrategy
from parlour.games.backgammon.game import Backgammon
from parlour.games.backgammon.position import HOME
from parlour.games.backgammon.state import Phase, State

_CUBE_NOISE = 0.3
"""A level errs less about the cube, since it has a chance to double by mistake at every turn."""
_HURRY = 1e-4


class BackgammonStrategy(ExpectimaxStrategy[Backgammon, State]):
    """Plays backgammon at any effort, for the best chance of the match."""

    def estimate(self, state: State) -> float:
        return self.worths([state], 0)[0]

    def reason(self, state: State, move: str) -> str:
        return reasons.for_play(state, move) if state.dice else reasons.for_cube(state, move)

    def stake(self, state: State) -> float:
        stakes = Stakes.of(state)
        return stakes.after(1) - stakes.after(-1)

    def bias(self, state: State, after: State) -> float:
        """In a race that is as good as over, all plays seem alike, so it prefers to hurry home."""
        if not state.dice:
            return _CUBE_NOISE * super().bias(state, after)
        if after.position.has_contact:
            return super().bias(state, after)
        quarters = sum(n * -(-point // HOME) for point, n in enumerate(after.position.other))
        return super().bias(state, after) - _HURRY * quarters * self.stake(state)

    def worths(self, states: Sequence[State], depth: int) -> Sequence[float]:
        alike = defaultdict(list)
        for index, state in enumerate(states):
            alike[state.phase, Stakes.of(state), state.seat].append(index)
        found = np.zeros(len(states))
        for (phase, stakes, seat), indices in alike.items():
            boards = as_boards([states[index].position for index in indices])
            chances: Real | float
            if phase in (Phase.OPENING, Phase.OVER):
                chances = opening_chance(stakes.needs, stakes.rival_needs, stakes.is_crawford)
            elif phase is Phase.PLAY:
                reached, sources = plays(boards, np.array([states[n].dice for n in indices]))
                merits = 1 - lookahead.chances(reached, Phase.CUBE, stakes.turned(), depth)
                chances = merits[best_of(merits, sources, len(boards))]
            else:
                chances = lookahead.chances(boards, phase, stakes, depth)
            found[indices] = 1 - chances if seat else chances
        return [float(each) for each in found]
