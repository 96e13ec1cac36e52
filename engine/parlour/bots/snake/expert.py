"""The bot that fills the board when alone, and fights for room when not."""

from collections import deque
from random import Random

from parlour.bots.budget import Budget
from parlour.bots.snake.basic import is_spent, open_steps
from parlour.bots.snake.duel import Duel
from parlour.bots.snake.route import Router
from parlour.bots.snake.smart import Smart
from parlour.bots.snake.streets import has_streets, lay_streets
from parlour.bots.snake.survey import MAX_AREA
from parlour.bots.strategy import Advice
from parlour.games.snake.board import Cell
from parlour.games.snake.body import Body
from parlour.games.snake.game import Snakes
from parlour.games.snake.state import State

_THINKING = 0.7
"""The share of its time that it searches for. The rest is for falling back on something safe."""
_STRIDE = 8
"""Steps between searches. Looking again finds short cuts that the tail has opened meanwhile."""


class Expert(Smart):
    """Keeps to streets on which it cannot be trapped, or in a duel, searches ahead."""

    def __init__(self, game: Snakes, rng: Random) -> None:
        super().__init__(game, rng)
        self._plan: deque[Advice] = deque()
        self._planned_for: tuple[Body, Cell | None] | None = None

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        budget = Budget(seconds * _THINKING)
        board, advice = self.game.board, None
        if board.area <= MAX_AREA and not is_spent(self.game, state):
            if len(state.live) > 1:
                advice = self._fight(state, seat, budget)
            elif has_streets(board):
                advice = self._fill(state, seat, budget)
        return advice or super().advise(state, seat, seconds)

    def _fill(self, state: State, seat: int, budget: Budget) -> Advice | None:
        body = state.snakes[seat].body
        if not self._plan or self._planned_for != (body, state.food):
            self._plan = deque(self._make_plan(state, seat, budget))
        if not self._plan:
            return None
        advice = self._plan.popleft()
        self._planned_for = body.advanced(advice.move, grow=False), state.food
        return advice

    def _make_plan(self, state: State, seat: int, budget: Budget) -> list[Advice]:
        router = Router(lay_streets(self.game.board), state.snakes[seat].body, state.food)
        if router.strays:
            return [Advice(way, "straightens itself out") for way in router.past_strays(budget)]
        if route := router.to_food(budget):
            return [Advice(way, "has a safe way to the food") for way in route[:_STRIDE]]
        # The search cannot wait, so food that the tail will uncover may be beyond it for now.
        return [
            Advice(way, "waits for its tail to move") for way in router.stroll(_STRIDE, self.rng)
        ]

    def _fight(self, state: State, seat: int, budget: Budget) -> Advice | None:
        board = self.game.board
        steps = open_steps(board, state, seat)
        if len(steps) < 2 or self._dares(state, seat):
            return None
        ways = list(steps)
        self.rng.shuffle(ways)
        way = Duel(board, state, seat, budget).best(ways)
        return Advice(way, "keeps the most room and food") if way else None
