"""A search of the next few ticks against the nearest rival, judged by food and territory."""

from math import inf

from parlour.bots.budget import Budget, OutOfBudget
from parlour.bots.snake.basic import open_steps
from parlour.bots.snake.survey import Survey
from parlour.games.snake.board import Board
from parlour.games.snake.state import State
from parlour.games.snake.tick import advance

_DEEPEST = 2
_NEAR = 2 * _DEEPEST
"""Heads further apart than this cannot touch within the search, so one tick is enough."""

_OUT = 1_000_000.0
_CRAMPED = 1000.0
_MEAL = 100.0
_TERRITORY = 20.0


class Duel:
    """Picks a move that holds up against the rival's best reply to it."""

    def __init__(self, board: Board, state: State, seat: int, budget: Budget) -> None:
        self._board, self._state, self._seat, self._budget = board, state, seat, budget
        head = state.snakes[seat].body.head
        self._gap, self._rival = min(
            (board.distance(head, state.snakes[other].body.head), other)
            for other in state.live
            if other != seat
        )

    def best(self, ways: list[str]) -> str | None:
        """Return the best of `ways`, and the first among equals; None if there was no time."""
        chosen = None
        try:
            for depth in range(1, 1 + (_DEEPEST if self._gap <= _NEAR else 1)):
                best, leader = -inf, ways[0]
                for way in sorted(ways, key=lambda way: way != chosen):
                    if (value := self._worst(self._state, way, depth, best, inf)) > best:
                        best, leader = value, way
                chosen = leader
        except OutOfBudget:
            pass
        return chosen

    def _worst(self, state: State, way: str, depth: int, floor: float, ceiling: float) -> float:
        """Return the value of `way` after the reply that hurts most."""
        moves = {seat: self._ways(state, seat)[0] for seat in state.live} | {self._seat: way}
        for reply in self._ways(state, self._rival):
            moves[self._rival] = reply
            after = advance(self._board, state, list(moves.values()))
            ceiling = min(ceiling, self._value(after, depth - 1, floor, ceiling))
            if ceiling <= floor:
                break
        return ceiling

    def _value(self, state: State, depth: int, floor: float, ceiling: float) -> float:
        self._budget.check()
        if not depth or self._seat not in state.live or self._rival not in state.live:
            return self._judge(state)
        for way in self._ways(state, self._seat):
            floor = max(floor, self._worst(state, way, depth, floor, ceiling))
            if floor >= ceiling:
                break
        return floor

    def _ways(self, state: State, seat: int) -> list[str]:
        """Return a seat's moves that are not plainly fatal, with straight on first."""
        heading = state.snakes[seat].heading
        ways = sorted(open_steps(self._board, state, seat), key=lambda way: way != heading)
        return ways or [heading]

    def _judge(self, state: State) -> float:
        mine, theirs = state.snakes[self._seat], state.snakes[self._rival]
        lead, ticks = mine.score - theirs.score, state.ticks - self._state.ticks
        if mine.fate:
            # Snakes that die together are ranked by score, so the last two may trade heads.
            if not state.live and lead > 0:
                return _OUT / 2
            # A crash that needs the rival's death too is less likely than one that does not.
            return ticks - (_OUT / 2 if theirs.fate else _OUT)
        if len(state.live) == 1:
            return _OUT - ticks
        shares = Survey(self._board, state).shares()
        share = shares[self._seat]
        value = _MEAL * lead + _TERRITORY * share.cells / self._board.area
        value -= _CRAMPED * max(0, mine.body.length + 2 - share.cells)
        # Room that is only just enough can still be taken away beyond the search's sight.
        value -= _MEAL * 3 * max(0, 1 - share.cells / (2 * mine.body.length + 4))
        if theirs.fate:
            value += _CRAMPED
        else:
            value += _CRAMPED / 10 * max(0, theirs.body.length - shares[self._rival].cells)
        if share.steps_to_food is not None:
            value += _MEAL * 0.9 * (1 - share.steps_to_food / (2 * self._span))
        # Without this, food that is sure to be won could be put off for ever.
        if mine.score > self._state.snakes[self._seat].score:
            value += state.hunger
        return value

    @property
    def _span(self) -> int:
        return self._board.width + self._board.height
