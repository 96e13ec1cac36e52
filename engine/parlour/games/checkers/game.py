"""The rules of checkers, as every game presents them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.game import Game, Remark
from parlour.core.grid import Grid
from parlour.core.options import Text, check_rules
from parlour.core.text import quoted
from parlour.core.turn import Over, SeatTurn, Turn, ranks_by
from parlour.games.checkers import words
from parlour.games.checkers.fen import read_fen, write_fen
from parlour.games.checkers.notation import find_move
from parlour.games.checkers.position import START, Position
from parlour.games.checkers.state import Ending, State


@dataclass(frozen=True, kw_only=True)
class Checkers(Game[State]):
    """English draughts. Seat 0 is Black, on squares 1 to 12."""

    key = "checkers"
    options = (
        Text(
            key="fen",
            label="Position",
            help="Start from a PDN FEN, such as B:W21,22,K10:B1-4.",
            longest=200,
        ),
    )

    first: Position = START

    @classmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        if players != 2:
            raise RuleError(f"Checkers is for 2 players, not {players}.", "players")
        fen = check_rules(cls.options, rules)["fen"]
        return cls(players=players, first=read_fen(fen) if fen else START)

    def rules(self) -> dict[str, Any]:
        return {} if self.first == START else {"fen": write_fen(self.first)}

    def start(self) -> State:
        return State(self.first)

    def turn(self, state: State) -> Turn:
        if state.ending is None:
            return SeatTurn(state.position.seat)
        return Over(ranks_by([seat == state.winner for seat in (0, 1)]))

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return [str(move) for move in state.position.moves()]

    def check_move(self, state: State, seat: int, move: str) -> None:
        if (spelling := str(find_move(state.position, move))) != move:
            raise IllegalMove(f"{quoted(move)} must be written {spelling} here.")

    def read_move(self, state: State, seat: int, text: str, rng: Random) -> str:
        return str(find_move(state.position, text))

    def play(self, state: State, move: str) -> State:
        return state.after(next(each for each in state.position.moves() if str(each) == move))

    def live_seats(self, state: State) -> tuple[int, ...]:
        return () if state.ending else (0, 1)

    def leave(self, state: State, seat: int) -> State:
        return replace(state, last=None, has_crowned=False, ending=Ending.LEFT, winner=1 - seat)

    def can_agree_draw(self) -> bool:
        return True

    def narrate(self, state: State, names: Sequence[str]) -> Sequence[Remark]:
        return words.narrate(state, names)

    def notate(self, before: State, move: str, after: State) -> str:
        return move

    def grids(self, state: State, names: Sequence[str]) -> Sequence[Grid]:
        return (words.grid_of(state.position),)

    def explain(self) -> Sequence[str]:
        return words.EXPLANATION

    def summary(self) -> str:
        return "English draughts" if self.first == START else "from a set position"

    def result(self, state: State, ranks: Sequence[int], names: Sequence[str]) -> str:
        if state.ending in words.DRAWS:
            return words.DRAWS[state.ending]
        return super().result(state, ranks, names)
