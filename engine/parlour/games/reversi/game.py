"""The rules of Reversi."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.game import Game, Remark
from parlour.core.grid import Grid
from parlour.core.options import check_rules
from parlour.core.turn import Over, SeatTurn, Turn, name_result, ranks_by
from parlour.games.reversi import words
from parlour.games.reversi.board import NAMES, PASS, SQUARES, flips, mask_of, squares_in
from parlour.games.reversi.state import BLACK, WHITE, State


@dataclass(frozen=True, kw_only=True)
class Reversi(Game[State]):
    """Each disc must trap some of the other's, which turn over. Most discs wins."""

    key = "reversi"

    players: int = 2

    def __post_init__(self) -> None:
        if self.players != 2:
            raise RuleError(f"Reversi seats exactly 2, not {self.players}.", "players")

    @classmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        check_rules(cls.options, rules)
        return cls(players=players)

    def rules(self) -> dict[str, Any]:
        return {}

    def start(self) -> State:
        return State((mask_of("e4 d5"), mask_of("d4 e5")))

    def turn(self, state: State) -> Turn:
        if state.left is not None:
            return Over(ranks_by([seat != state.left for seat in (BLACK, WHITE)]))
        return Over(ranks_by(state.counts)) if state.is_over else SeatTurn(state.seat)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return [NAMES[square] for square in squares_in(state.legal)] or [PASS]

    def check_move(self, state: State, seat: int, move: str) -> None:
        legal = self.moves(state, seat)
        if move not in legal:
            raise IllegalMove(words.refusal(state, move, legal))

    def read_move(self, state: State, seat: int, text: str, rng: Random) -> str:
        move = text.strip().lower()
        return move if move in SQUARES or move == PASS else text

    def forced_move(self, state: State) -> str | None:
        return None if state.legal or state.is_over else PASS

    def play(self, state: State, move: str) -> State:
        if move == PASS:
            return State(state.discs, 1 - state.seat, state.last)
        square, (mine, theirs) = SQUARES[move], state.sides
        turned = flips(mine, theirs, square)
        mine, theirs = mine | turned | 1 << square, theirs ^ turned
        discs = (mine, theirs) if state.seat == BLACK else (theirs, mine)
        return State(discs, 1 - state.seat, square, turned)

    def live_seats(self, state: State) -> tuple[int, ...]:
        return () if state.is_over else (BLACK, WHITE)

    def leave(self, state: State, seat: int) -> State:
        return replace(state, turned=0, left=seat)

    def can_agree_draw(self) -> bool:
        return True

    def narrate(self, state: State, names: Sequence[str]) -> Sequence[Remark]:
        return words.narrate(state, names)

    def notate(self, before: State, move: str, after: State) -> str:
        return move

    def grids(self, state: State, names: Sequence[str]) -> Sequence[Grid]:
        return (words.grid(state),)

    def explain(self) -> Sequence[str]:
        return words.EXPLANATION

    def summary(self) -> str:
        return "8 × 8"

    def result(self, state: State, ranks: Sequence[int], names: Sequence[str]) -> str:
        result = name_result(ranks, names)
        if state.left is not None:
            return result
        return f"{result}, {max(state.counts)} discs to {min(state.counts)}"
