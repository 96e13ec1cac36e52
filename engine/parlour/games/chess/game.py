"""Chess for a table of two. python-chess is an extra, so all that uses it is imported late."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from random import Random
from typing import TYPE_CHECKING, Any, Self

from parlour.core.errors import RuleError
from parlour.core.game import Game, Remark
from parlour.core.grid import Grid
from parlour.core.options import Flag, Text, check_rules
from parlour.core.player import EIGHT_LEVELS, Level
from parlour.core.preset import Preset
from parlour.core.turn import Over, SeatTurn, Turn, ranks_by
from parlour.games.chess import words
from parlour.games.chess.state import BLACK, WHITE, Ending, State

if TYPE_CHECKING:
    from parlour.games.chess.referee import Referee

_OBSTACLE = (
    ""
    if find_spec("chess")
    else "Chess needs the library python-chess: pip install chess, or pipx inject parlour chess"
)


@dataclass(frozen=True, kw_only=True)
class Chess(Game[State]):
    """FIDE's laws, but that no draw has to be claimed. Seat 0 is White, and moves are UCI."""

    key = "chess"
    options = (
        Text(key="fen", label="Start from", help="A position, as a FEN.", longest=120),
        Flag(
            key="late_draws",
            label="Late draws",
            help="Draw at 5 repetitions or 75 quiet moves, not at 3 or 50.",
            default=False,
        ),
        Flag(
            key="chess960",
            label="Chess960",
            help="Shuffle the pieces behind the pawns.",
            default=False,
        ),
    )

    fen: str | None = None
    """Where it starts, if not from the usual position."""
    late_draws: bool = False
    """Whether play goes on as it does over the board when nobody claims a draw."""
    chess960: bool = False

    @property
    def repetitions(self) -> int:
        """How many times a position must come to draw."""
        return 5 if self.late_draws else 3

    @property
    def move_limit(self) -> int:
        """How many moves each, without a capture or a pawn's move, draw."""
        return 75 if self.late_draws else 50

    @classmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        if _OBSTACLE:  # A save comes here without asking the preset.
            raise RuleError(_OBSTACLE)
        from parlour.games.chess.fen import check_fen, shuffled_fen

        if players != 2:
            raise RuleError(f"Chess is for 2 players, not {players}.", "players")
        checked = check_rules(cls.options, rules)
        is_chess960 = checked["chess960"]
        fen = check_fen(checked["fen"] or "", is_chess960=is_chess960)
        fen = fen or (shuffled_fen(rng) if is_chess960 else None)
        game = cls(players=2, fen=fen, late_draws=checked["late_draws"], chess960=is_chess960)
        if (start := game.start()).ending:
            result = words.result(start, words.SIDES)
            raise RuleError(f"That position leaves nothing to play. {result}.", "fen")
        return game

    def rules(self) -> dict[str, Any]:
        rules = {"fen": self.fen, "late_draws": self.late_draws, "chess960": self.chess960}
        return {key: value for key, value in rules.items() if value}

    def start(self) -> State:
        from parlour.games.chess.fen import read_fen

        return self._with_draws(read_fen(self.fen, is_chess960=self.chess960))

    def turn(self, state: State) -> Turn:
        if state.ending is None:
            return SeatTurn(state.seat)
        return Over(ranks_by([seat == state.winner for seat in (WHITE, BLACK)]))

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return _referee(state).moves()

    def check_move(self, state: State, seat: int, move: str) -> None:
        _referee(state).check(move)

    def read_move(self, state: State, seat: int, text: str, rng: Random) -> str:
        return _referee(state).read(text)

    def play(self, state: State, move: str) -> State:
        return self._with_draws(_referee(state).after(move))

    def live_seats(self, state: State) -> tuple[int, ...]:
        return () if state.ending else (WHITE, BLACK)

    def leave(self, state: State, seat: int) -> State:
        return replace(state, ending=Ending.RESIGNATION, winner=1 - seat)

    def run_out_of_time(self, state: State, seat: int) -> State:
        return _referee(state).after_time_out(seat)

    def can_agree_draw(self) -> bool:
        return True

    def narrate(self, state: State, names: Sequence[str]) -> Sequence[Remark]:
        return words.narrate(state, names)

    def notate(self, before: State, move: str, after: State) -> str:
        return _referee(before).san(move)

    def opening(self, state: State) -> str:
        return state.opening

    def grids(self, state: State, names: Sequence[str]) -> Sequence[Grid]:
        return (words.grid(state),)

    def explain(self) -> Sequence[str]:
        return words.explain(self.repetitions, self.move_limit, is_chess960=self.chess960)

    def summary(self) -> str:
        start = "set position" if self.fen else "standard"
        start = "Chess960" if self.chess960 else start
        return f"{start}, late draws" if self.late_draws else start

    def result(self, state: State, ranks: Sequence[int], names: Sequence[str]) -> str:
        return words.result(state, names)

    def _with_draws(self, state: State) -> State:
        """End the game if it has gone on too long, unless the last move has ended it."""
        if state.ending is None:
            if state.earlier.count(state.position) + 1 >= self.repetitions:
                return replace(state, ending=Ending.REPETITION)
            if state.quiet >= 2 * self.move_limit:
                return replace(state, ending=Ending.MOVE_LIMIT)
        return state


def _referee(state: State) -> "Referee":
    from parlour.games.chess.referee import Referee

    return Referee(state)


_ITALIAN_GAME = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d3 d7d6 e1g1 e8g8 c1g5"
_STEPS = {
    Level.SEVEN_AND_A_QUARTER: "Plays like a strong club player",
    Level.SEVEN_AND_A_HALF: "Builds on small gains, and rarely errs",
    Level.SEVEN_AND_THREE_QUARTERS: "Plays like a master",
}
_LEVELS = {level: {**EIGHT_LEVELS, **_STEPS}[level] for level in Level}

PRESETS = (
    Preset(
        name="chess",
        title="Chess",
        group="Classics",
        blurb="Trap the king.",
        game=Chess,
        seats=range(2, 3),
        levels=_LEVELS,
        sample=tuple(_ITALIAN_GAME.split()),
        obstacle=_OBSTACLE,
    ),
    Preset(
        name="chess960",
        title="Chess960",
        blurb="Chess with the pieces shuffled.",
        group="Classics",
        game=Chess,
        seats=range(2, 3),
        rules={"chess960": True},
        levels=_LEVELS,
        sample=("d2d4", "d7d5", "h1g3"),
        sample_rules={"fen": "bbqrknrn/pppppppp/8/8/8/8/PPPPPPPP/BBQRKNRN w KQkq - 0 1"},
        obstacle=_OBSTACLE,
    ),
)
