"""The rules of backgammon, as every game presents them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from random import Random
from typing import Any, Self

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.game import Game, Remark
from parlour.core.grid import Grid
from parlour.core.options import Number, Text, check_rules
from parlour.core.text import quoted
from parlour.core.turn import ChanceTurn, Over, SeatTurn, Turn, ranks_by
from parlour.games.backgammon import plain, words
from parlour.games.backgammon.identifiers import read_identifier, write_xgid
from parlour.games.backgammon.notation import PASS, find_play, roll_name, shorten, spell, steps_of
from parlour.games.backgammon.position import plays
from parlour.games.backgammon.state import LONGEST_MATCH, Event, Phase, State, Win

ROLL, DOUBLE, TAKE, DROP = CUBE_MOVES = "roll", "double", "take", "drop"

_CHOICES = {Phase.CUBE: (ROLL, DOUBLE), Phase.DOUBLED: (TAKE, DROP)}
_THROWS = {
    Phase.OPENING: [f"{a}+{b}" for a, b in permutations("123456", 2)],
    Phase.ROLL: [f"{a}+{b}" for a, b in product("123456", repeat=2)],
}
CONCESSIONS = {
    f"seat {2 - seat} concedes {name}": Win(seat, kind)
    for seat in (0, 1)
    for kind, name in words.KINDS.items()
}
"""Other programs let a player give up one game of a match. Logs count seats from 1."""


@dataclass(frozen=True, kw_only=True)
class Backgammon(Game[State]):
    """A single game, or a match with gammons, the doubling cube and the Crawford rule."""

    key = "backgammon"
    keeps_scores = True
    options = (
        Number(
            key="points",
            label="Points",
            help="Above 1, a match with gammons and the cube.",
            default=1,
            low=1,
            high=LONGEST_MATCH,
            advanced=False,
        ),
        Text(
            key="position",
            label="Position",
            help="Start from an XGID or a GNU position ID.",
            longest=80,
        ),
    )

    first: State

    @classmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        if players != 2:
            raise RuleError(f"Backgammon is for 2 players, not {players}.", "players")
        checked = check_rules(cls.options, rules)
        points, position = checked["points"], checked["position"]
        first = read_identifier(position, points) if position else State(points=points)
        return cls(players=players, first=first)

    @property
    def is_set_up(self) -> bool:
        """Whether it starts from a given position."""
        return self.first.phase is not Phase.OPENING

    def rules(self) -> dict[str, Any]:
        position = {"position": write_xgid(self.first)} if self.is_set_up else {}
        return {"points": self.first.points, **position}

    def start(self) -> State:
        return self.first

    def turn(self, state: State) -> Turn:
        if state.win and state.phase is Phase.OVER:
            return Over(ranks_by([seat == state.win.seat for seat in (0, 1)]))
        return ChanceTurn() if state.phase in _THROWS else SeatTurn(state.mover)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        if state.phase in _CHOICES:
            return _CHOICES[state.phase]
        return [spell(play) for play in plays(state.position, state.dice).values()]

    def check_move(self, state: State, seat: int, move: str) -> None:
        if move not in self.moves(state, seat):
            spelling = self.read_move(state, seat, move, Random(0))
            raise IllegalMove(f"{quoted(move, 20)} must be written {spelling} here.")

    def read_move(self, state: State, seat: int, text: str, rng: Random) -> str:
        # A word may be cut short, but "d" is refused: a premove to double must not drop.
        meant = [word for word in CUBE_MOVES if word.startswith(text.strip().lower())]
        if state.phase is Phase.DOUBLED and text.strip().lower() == PASS:
            return DROP
        if choices := _CHOICES.get(state.phase):
            if len(meant) == 1 and meant[0] in choices:
                return meant[0]
            first = "You have been doubled." if TAKE in choices else "You have yet to roll."
            raise IllegalMove(f"{first} Choose {' or '.join(choices)}.")
        if len(meant) == 1:
            cause = words.why_no_double(state) if meant == [DOUBLE] else "You have rolled."
            raise IllegalMove(f"{cause} Play your {roll_name(state.dice)}.")
        return spell(find_play(state.position, state.dice, text))

    def forced_move(self, state: State) -> str | None:
        is_stuck = state.dice and not any(any(state.position.steps(die)) for die in state.dice)
        return PASS if is_stuck else None

    def outcomes(self, state: State) -> Sequence[str]:
        return _THROWS.get(state.phase, ())

    def rulings(self, state: State) -> Sequence[str]:
        return () if state.phase in (Phase.OPENING, Phase.OVER) else list(CONCESSIONS)

    def play(self, state: State, move: str) -> State:
        if move in CONCESSIONS:
            return state.after_win(CONCESSIONS[move], Event.CONCEDED)
        if state.phase in _THROWS:
            return state.after_throw(int(move[0]), int(move[2]))
        if move == ROLL:
            return replace(state, phase=Phase.ROLL, event=Event.NOTHING)
        if move == DOUBLE:
            return replace(state, phase=Phase.DOUBLED, event=Event.DOUBLED)
        if move == TAKE:
            return state.after_take()
        if move == DROP:
            return state.after_win(Win(state.seat), Event.DROPPED)
        return state.after_play(steps_of(move))

    def live_seats(self, state: State) -> tuple[int, ...]:
        return () if state.phase is Phase.OVER else (0, 1)

    def leave(self, state: State, seat: int) -> State:
        return replace(state, phase=Phase.OVER, dice=(), event=Event.LEFT, win=Win(1 - seat))

    def score(self, state: State, seat: int) -> int:
        return state.scores[seat]

    def narrate(self, state: State, names: Sequence[str]) -> Sequence[Remark]:
        return list(words.narrate(state, names))

    def notate(self, before: State, move: str, after: State) -> str | None:
        if move in CUBE_MOVES:
            return None if move == ROLL else move
        return shorten(before.position, steps_of(move))

    def notate_roll(self, state: State) -> str:
        return "".join(map(str, state.dice))

    def describe_turn(self, state: State, seat: int) -> str:
        is_untold = state.dice and state.event is Event.NOTHING
        return f"You have {roll_name(state.dice)} to play." if is_untold else ""

    def grids(self, state: State, names: Sequence[str]) -> Sequence[Grid]:
        return (plain.grid_of(state, names),)

    def diagram(self, state: State, names: Sequence[str]) -> Sequence[str]:
        return list(plain.diagram(state, names))

    def explain(self) -> Sequence[str]:
        return words.explain(self.first.points)

    def summary(self) -> str:
        length = "one game" if self.first.points == 1 else f"match to {self.first.points}"
        return f"{length}, from a set position" if self.is_set_up else length

    def result(self, state: State, ranks: Sequence[int], names: Sequence[str]) -> str:
        result = super().result(state, ranks, names)
        if state.points == 1 or state.event is Event.LEFT:
            return result
        return f"{result} {max(state.scores)}–{min(state.scores)}"
