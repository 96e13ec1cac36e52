"""The rules of Battleship, and what each viewer may know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.game import HIDDEN, Game, Remark
from parlour.core.grid import Grid
from parlour.core.options import check_rules
from parlour.core.text import quoted
from parlour.core.turn import Over, SealedTurn, SeatTurn, Turn
from parlour.games.battleship import words
from parlour.games.battleship.fleet import (
    RANDOM,
    name_of,
    random_fleet,
    read_cell,
    read_fleet,
    write_fleet,
)
from parlour.games.battleship.state import Sea, State


@dataclass(frozen=True, kw_only=True)
class Battleship(Game[State]):
    """Both seats place a fleet unseen, and then seat 0 fires first."""

    key = "battleship"

    @classmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        if players != 2:
            raise RuleError(f"Battleship is for 2 players, not {players}.", "players")
        check_rules(cls.options, rules)
        return cls(players=players)

    def rules(self) -> dict[str, Any]:
        return {}

    def start(self) -> State:
        return State()

    def turn(self, state: State) -> Turn:
        if (loser := state.loser) is not None:
            return Over((2, 1) if loser == 0 else (1, 2))
        if state.is_placing:
            return SealedTurn((0, 1)[state.placed :])
        return SeatTurn(state.shooter)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        if state.is_placing:
            return (RANDOM,)
        return [name_of(cell) for cell in state.seas[1 - seat].untried]

    def check_move(self, state: State, seat: int, move: str) -> None:
        if state.is_placing and move == RANDOM:
            raise IllegalMove(f'A record must say where the ships lie, and "{RANDOM}" does not.')
        if (spelling := self._spell(state, seat, move)) != move:
            raise IllegalMove(f'{quoted(move)} must be written "{spelling}" here.')

    def read_move(self, state: State, seat: int, text: str, rng: Random) -> str:
        if state.is_placing and text.strip().lower() == RANDOM:
            return write_fleet(random_fleet(rng))
        return self._spell(state, seat, text)

    def play(self, state: State, move: str) -> State:
        if state.is_placing:
            placed = state.with_sea(state.placed, Sea(read_fleet(move)))
            return replace(placed, placed=state.placed + 1)
        target = 1 - state.shooter
        return state.with_sea(target, state.seas[target].after_shot(read_cell(move)))

    def live_seats(self, state: State) -> tuple[int, ...]:
        return (0, 1) if state.loser is None else ()

    def leave(self, state: State, seat: int) -> State:
        return replace(state, leaver=seat)

    def redact(self, state: State, seat: int | None) -> State:
        seas = (sea if n == seat else sea.from_outside() for n, sea in enumerate(state.seas))
        return replace(state, seas=tuple(seas))

    def redact_move(self, before: State, move: str, seat: int | None) -> str:
        return HIDDEN if before.is_placing and seat != before.placed else move

    def narrate(self, state: State, names: Sequence[str]) -> Sequence[Remark]:
        return words.narrate(state, names)

    def notate(self, before: State, move: str, after: State) -> str:
        return words.answer(after.last_shot) if after.last_shot else "fleet"

    def grids(self, state: State, names: Sequence[str]) -> Sequence[Grid]:
        return [words.grid_of(sea, name) for sea, name in zip(state.seas, names, strict=True)]

    def explain(self) -> Sequence[str]:
        return words.EXPLANATION

    def summary(self) -> str:
        return "10 × 10, five ships"

    def _spell(self, state: State, seat: int, text: str) -> str:
        """Return a fleet or a shot as the log writes it, or raise `IllegalMove`."""
        if state.is_placing:
            return write_fleet(read_fleet(text))
        cell = read_cell(text)
        if any(shot.cell == cell for shot in state.seas[1 - seat].shots):
            raise IllegalMove(f"There has already been a shot at {name_of(cell)}.")
        return name_of(cell)
