"""Snake & Ladder for a table of players: turns, finishing and places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from random import Random
from typing import Any, Self

from parlour.core.game import Game, Remark
from parlour.core.grid import Grid
from parlour.core.turn import ChanceTurn, Over, SeatTurn, Turn, ranks_by
from parlour.games.ladders import checks, setup, words
from parlour.games.ladders.board import Board
from parlour.games.ladders.grid import grid_of
from parlour.games.ladders.movement import SUM, Leg, Movement, Route, Way, first_step
from parlour.games.ladders.state import Left, Moved, Phase, State

ROLL = "roll"
"""The move that throws the dice. Chance answers "4", or "3+5" for two."""


@dataclass(frozen=True, kw_only=True)
class Ladders(Game[State]):
    """The race to the goal. Building one checks its board."""

    key = "ladders"
    options = setup.OPTIONS

    movement: Movement
    to_last_place: bool = True

    def __post_init__(self) -> None:
        checks.require_sound(self.movement)

    @property
    def board(self) -> Board:
        """The board that is played on."""
        return self.movement.board

    @classmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        movement, to_last_place = setup.read_rules(players, rules, rng)
        return cls(players=players, movement=movement, to_last_place=to_last_place)

    def rules(self) -> dict[str, Any]:
        return setup.write_rules(self.movement, self.to_last_place)

    def start(self) -> State:
        return State(cells=(0,) * self.players, places=(0,) * self.players)

    def turn(self, state: State) -> Turn:
        if state.phase is Phase.OVER:
            return Over(state.places)
        return ChanceTurn() if state.phase is Phase.DICE else SeatTurn(state.seat)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return tuple(self.picks(state)) if state.phase is Phase.PICK else (ROLL,)

    def read_move(self, state: State, seat: int, text: str, rng: Random) -> str:
        """A pick may be typed as just its first step: one die, or the total."""
        text, picks = " ".join(text.lower().split()), self.moves(state, seat)
        firsts = (move for move in picks if move != ROLL and first_step(move, state.roll) == text)
        return next(firsts, text)

    def outcomes(self, state: State) -> Sequence[str]:
        return _outcomes(self.movement.dice_at(state.cells[state.seat]), self.movement.faces)

    def picks(self, state: State) -> dict[str, Route]:
        """Return the route of each way to move the dice that are showing."""
        return self.movement.routes(state.cells[state.seat], state.roll)

    def play(self, state: State, move: str) -> State:
        if state.phase is Phase.ROLL:
            return replace(state, phase=Phase.DICE, event=None)
        if state.phase is Phase.PICK:
            return self._follow(state, self.picks(state)[move], move)
        roll = tuple(map(int, move.split("+")))
        state = replace(state, phase=Phase.PICK, roll=roll, event=None)
        if self.movement.cancels(roll, state.streak):
            return self._follow(state, (Leg(Way.CANCEL, state.cells[state.seat], state.anchor),))
        picks = self.picks(state)
        return state if len(picks) > 1 else self._follow(state, picks[SUM])

    def live_seats(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(state.places) if not place)

    def leave(self, state: State, seat: int) -> State:
        places = _with(state.places, seat, self._free_places(state)[-1])
        state = replace(state, places=places, event=Left(seat))
        if seat == state.seat or len(self.live_seats(state)) < 2:
            return self._pass_turn(state)
        return state

    def narrate(self, state: State, names: Sequence[str]) -> Sequence[Remark]:
        return words.narrate(self.movement, state, names)

    def grids(self, state: State, names: Sequence[str]) -> Sequence[Grid]:
        return [grid_of(self.board, state.cells, names)]

    def explain(self) -> Sequence[str]:
        return words.explain(self.movement, self.to_last_place)

    def summary(self) -> str:
        return words.summary(self.movement)

    def warnings(self) -> Sequence[str]:
        return checks.find_warnings(self.board)

    def is_pure_luck(self) -> bool:
        return not self.movement.ordered

    def _follow(self, state: State, route: Route, pick: str | None = None) -> State:
        seat, end = state.seat, route[-1].end
        finished = end == self.board.goal
        cancelled = route[0].way is Way.CANCEL
        again = self.movement.rolls_again(state.roll) and not finished and not cancelled
        cells, event = _with(state.cells, seat, end), Moved(seat, route, pick, again)
        if again:
            streak = state.streak + 1
            return replace(state, cells=cells, event=event, phase=Phase.ROLL, streak=streak)
        places = state.places
        if finished:
            places = _with(places, seat, self._free_places(state)[0])
        state = replace(state, cells=cells, event=event, places=places)
        return self._end(state) if finished and not self.to_last_place else self._pass_turn(state)

    def _pass_turn(self, state: State) -> State:
        live = self.live_seats(state)
        if len(live) < 2:
            return self._end(state)
        seat = next((each for each in live if each > state.seat), live[0])
        return replace(state, seat=seat, phase=Phase.ROLL, streak=0, anchor=state.cells[seat])

    def _end(self, state: State) -> State:
        """Share the free places among those still playing, by how far they have come."""
        live, free, places = self.live_seats(state), self._free_places(state), list(state.places)
        for seat, rank in zip(live, ranks_by([state.cells[each] for each in live]), strict=True):
            places[seat] = free[rank - 1]
        return replace(state, places=tuple(places), phase=Phase.OVER)

    def _free_places(self, state: State) -> list[int]:
        return [place for place in range(1, self.players + 1) if place not in state.places]


@cache
def _outcomes(dice: int, faces: int) -> tuple[str, ...]:
    return tuple(map("+".join, product(map(str, range(1, faces + 1)), repeat=dice)))


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])
