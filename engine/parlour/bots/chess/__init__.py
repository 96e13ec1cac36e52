"""Bots for chess."""

from parlour.bots.strategy import Advice, Strategy
from parlour.core.player import Level
from parlour.games.chess import Chess, State


class Guesser(Strategy[Chess, State]):
    """Plays any legal move."""

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        return Advice(self.rng.choice(self.game.moves(state, seat)), "a guess")


STRATEGIES = dict.fromkeys(Level, Guesser)
