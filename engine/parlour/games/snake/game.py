"""Snake for one to four players: food, the end and the places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from parlour.core.game import Remark, TimedGame
from parlour.core.grid import Grid
from parlour.core.turn import ChanceTurn, Over, Tick, Turn, ranks_by
from parlour.games.snake import setup, words
from parlour.games.snake.board import DIRECTIONS, OPPOSITE, Board, Cell
from parlour.games.snake.body import Body
from parlour.games.snake.food import FreeCells, read_food
from parlour.games.snake.grid import grid_of
from parlour.games.snake.state import Cause, Fate, Snake, State
from parlour.games.snake.tick import advance

_QUEUED_TURNS = 2


@dataclass(frozen=True, kw_only=True)
class Snakes(TimedGame[State]):
    """Snakes that eat and grow until they crash. Every direction is legal, fatal or not."""

    key = "snake"
    options = setup.OPTIONS

    board: Board
    speed: str
    tick_limit: int | None
    menu: tuple[Cell, ...] | None
    """Where each piece of food appears, or None if chance decides."""

    @classmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        return cls(players=players, **setup.read_rules(players, rules))

    def rules(self) -> dict[str, Any]:
        board = self.board
        rules: dict[str, Any] = {"width": board.width, "height": board.height, "speed": self.speed}
        if self.tick_limit is not None:
            rules["tick_limit"] = self.tick_limit
        if self.menu is not None:
            rules["food"] = [list(board.position(cell)) for cell in self.menu]
        return rules

    def start(self) -> State:
        starts = self.board.starts()[: self.players]
        snakes = tuple(Snake(Body.at(self.board, cell), heading) for cell, heading in starts)
        return State(snakes, tuple(range(self.players)), self._listed_food(0))

    def turn(self, state: State) -> Turn:
        if self._is_decided(state) or state.ticks == self.tick_limit:
            return Over(self._ranks(state))
        if state.food is None and self.menu is None:
            return Over(self._ranks(state)) if self._is_full(state) else ChanceTurn()
        return Tick(state.live)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return DIRECTIONS

    def read_move(self, state: State, seat: int, text: str, rng: Random) -> str:
        return text.strip().lower()

    def outcomes(self, state: State) -> Sequence[str]:
        return FreeCells(self.board, [state.snakes[seat].body for seat in state.live])

    def play(self, state: State, move: str) -> State:
        if state.food is None and self.menu is None:
            return replace(state, food=read_food(self.board, move), eater=None, fallen=())
        state = advance(self.board, state, move.split(" "))
        if state.eater is not None and self.menu is not None:
            return replace(state, food=self._listed_food(state.eaten))
        return state

    def live_seats(self, state: State) -> tuple[int, ...]:
        return state.live

    def leave(self, state: State, seat: int) -> State:
        snakes = list(state.snakes)
        fate = Fate(Cause.LEFT, state.ticks, outlasted=self.players - len(state.live))
        snakes[seat] = replace(snakes[seat], fate=fate)
        live = tuple(each for each in state.live if each != seat)
        return replace(state, snakes=tuple(snakes), live=live, eater=None, fallen=(seat,))

    def tick_seconds(self) -> float:
        return 1 / setup.SPEEDS[self.speed]

    def coast(self, state: State, seat: int) -> str:
        return state.snakes[seat].heading

    def accepts(self, state: State, seat: int, queued: Sequence[str], move: str) -> bool:
        # A held key repeats, and must not take the place of a real turn.
        last = queued[-1] if queued else self.coast(state, seat)
        is_turn = move in DIRECTIONS and move not in (last, OPPOSITE[last])
        if is_turn and not (state.ticks or queued):  # Trying the keys in a corner must not kill.
            is_turn = self.board.neighbour(state.snakes[seat].body.head, move) is not None
        return is_turn and seat in state.live and len(queued) < _QUEUED_TURNS

    def score(self, state: State, seat: int) -> int:
        return state.snakes[seat].score

    def is_completed(self, state: State) -> bool:
        return self._is_full(state)

    def narrate(self, state: State, names: Sequence[str]) -> Sequence[Remark]:
        remarks = words.narrate(state, names)
        if self._is_full(state):
            remarks.append(words.FULL)
        elif state.ticks == self.tick_limit and not self._is_decided(state):
            remarks.append(words.TIME_UP)
        return remarks

    def grids(self, state: State, names: Sequence[str]) -> Sequence[Grid]:
        return [grid_of(self.board, state, names)]

    def explain(self) -> Sequence[str]:
        return words.explain(self.players, self.tick_limit, listed_food=self.menu is not None)

    def summary(self) -> str:
        parts = [f"{self.board.width} × {self.board.height}", f"{self.speed} speed"]
        if self.tick_limit not in (None, setup.DUEL_TICKS if self.players > 1 else None):
            parts.append(f"step limit {self.tick_limit:,}")
        if self.menu is not None:
            parts.append("set food")
        return ", ".join(parts)

    def result(self, state: State, ranks: Sequence[int], names: Sequence[str]) -> str:
        if self.players > 1:
            return super().result(state, ranks, names)
        return words.solo_result(names[0], self.score(state, 0), filled=self._is_full(state))

    def _listed_food(self, eaten: int) -> Cell | None:
        return self.menu[eaten] if self.menu and eaten < len(self.menu) else None

    def _is_decided(self, state: State) -> bool:
        return len(state.live) < min(self.players, 2)

    def _is_full(self, state: State) -> bool:
        """Whether random food has nowhere to fall. A list goes on, even under a full board."""
        return self.menu is None and state.covered == self.board.area

    def _ranks(self, state: State) -> tuple[int, ...]:
        return ranks_by(
            [
                (snake.fate.outlasted if snake.fate else self.players, snake.score)
                for snake in state.snakes
            ]
        )
