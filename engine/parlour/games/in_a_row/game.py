"""Pieces in a row for a table of players: turns, wins, draws and leaving."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from random import Random
from typing import Any, Self

from parlour.core.errors import RuleError
from parlour.core.game import Game, Remark
from parlour.core.grid import Grid
from parlour.core.turn import Over, SeatTurn, Turn, ranks_by
from parlour.games.in_a_row import notation, setup, words
from parlour.games.in_a_row.board import EMPTY, Board, Cell
from parlour.games.in_a_row.state import Left, Placed, State
from parlour.games.in_a_row.win_rules import FullLine, KInARow, WinRule

_IS_EMPTY = bytes(value == EMPTY for value in range(256))


@dataclass(frozen=True, kw_only=True)
class InARow(Game[State]):
    """Players take turns to place a piece, until the win rule is met or the board is full."""

    key = "in-a-row"
    options = setup.OPTIONS

    width: int
    height: int
    gravity: bool
    win_rule: WinRule

    def __post_init__(self) -> None:
        if self.players not in setup.SEATS:
            fewest, most = setup.SEATS[0], setup.SEATS[-1]
            raise RuleError(
                f"The game seats {fewest} to {most} players, not {self.players}.", "players"
            )
        shape, longest = f"{self.width} × {self.height}", max(self.width, self.height)
        if isinstance(self.win_rule, FullLine) and self.width != self.height:
            raise RuleError(f"A full line needs a square board, not {shape}.", "win_rule")
        if self.length and self.length > longest:
            raise RuleError(
                f"{self.length} in a row does not fit on a {shape} board."
                f" Set k to {longest} or less, or make the board larger.",
                "k",
            )

    @property
    def length(self) -> int | None:
        """How many pieces in a line win, or None under an outside rule, which may be anything."""
        if type(self.win_rule) is KInARow:
            return self.win_rule.k
        return self.width if type(self.win_rule) is FullLine else None

    @property
    def exact(self) -> bool:
        """Whether a line that is longer than `length` fails to win."""
        return type(self.win_rule) is KInARow and self.win_rule.exact

    @classmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        width, height, gravity, win_rule = setup.read_rules(rules)
        return cls(players=players, width=width, height=height, gravity=gravity, win_rule=win_rule)

    def rules(self) -> dict[str, Any]:
        if self.length is None:
            raise RuleError(
                f"The win rule {type(self.win_rule).__name__} is code, and a save holds only data."
                " Keep `match.moves`, and play them again on a new match.",
                "win_rule",
            )
        k = {} if isinstance(self.win_rule, FullLine) else {"k": self.length}
        exact = {"exact": True} if self.exact else {}
        return {"width": self.width, "height": self.height, **k, **exact, "gravity": self.gravity}

    def start(self) -> State:
        board = Board.empty(self.width, self.height, self.players)
        return State(board, live=tuple(range(self.players)))

    def turn(self, state: State) -> Turn:
        if not state.is_over:
            return SeatTurn(state.seat)
        standing = (
            state.left.index(seat) if seat in state.left else self.players + (seat == state.winner)
            for seat in range(self.players)
        )
        return Over(ranks_by(list(standing)))

    def moves(self, state: State, seat: int) -> Sequence[str]:
        # With gravity there is one move for each cell of the top row, so the rest go unread.
        moves = notation.all_moves(self.width, self.height, self.gravity)
        return tuple(compress(moves, state.board.cells.translate(_IS_EMPTY)))

    def check_move(self, state: State, seat: int, move: str) -> None:
        (notation.check_drop if self.gravity else notation.check_cell)(state.board, move)

    def read_move(self, state: State, seat: int, text: str, rng: Random) -> str:
        return text.strip().lower()

    def target(self, state: State, move: str) -> Cell:
        """Return the cell that a legal move fills."""
        cell = state.board.landing(int(move) - 1) if self.gravity else notation.read_cell(move)
        assert cell is not None
        return cell

    def play(self, state: State, move: str) -> State:
        seat, cell = state.seat, self.target(state, move)
        board = state.board.place(seat, *cell)
        return State(
            board,
            live=(*state.live[1:], seat),
            placed=(*state.placed, cell),
            left=state.left,
            line=frozenset(self.win_rule.winning_cells(board, *cell) or ()),
            event=Placed(seat, cell),
        )

    def live_seats(self, state: State) -> tuple[int, ...]:
        return () if state.is_over else tuple(sorted(state.live))

    def leave(self, state: State, seat: int) -> State:
        live = tuple(each for each in state.live if each != seat)
        return replace(state, live=live, left=(*state.left, seat), event=Left(seat))

    def can_agree_draw(self) -> bool:
        return self.players == 2

    def narrate(self, state: State, names: Sequence[str]) -> Sequence[Remark]:
        return words.narrate(state, names, self.win_rule.goal(), self.gravity)

    def notate(self, before: State, move: str, after: State) -> str:
        return move

    def grids(self, state: State, names: Sequence[str]) -> Sequence[Grid]:
        return (words.grid(state.board, names, self.gravity),)

    def explain(self) -> Sequence[str]:
        return words.explain(self.win_rule, self.gravity, self.players)

    def summary(self) -> str:
        goal = self.win_rule.goal().removeprefix("a ")
        return f"{self.width} × {self.height}, {goal}{', gravity' if self.gravity else ''}"

    def warnings(self) -> Sequence[str]:
        # The last seat places the fewest pieces.
        if self.length and self.width * self.height // self.players < self.length:
            return (
                f"With {self.players} players, not everyone gets the {self.length} turns that a"
                " line takes. A larger board is fairer.",
            )
        return ()
