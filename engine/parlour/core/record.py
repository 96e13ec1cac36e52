"""Other programs' records: what a game provides so that they can be read and written."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from parlour.core import log
from parlour.core.errors import ParlourError, RuleError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.parsing import KB
from parlour.core.time_control import DAY, TimeControl
from parlour.core.timing import MoveTime

GAME_LIMIT = 256 * KB
"""The characters that one game of a file may take. A reader need look no further."""

FIRST_WINS, SECOND_WINS, DRAW = (1, 2), (2, 1), (1, 1)


class RecordError(ParlourError, ValueError):
    """A record cannot be read. Whoever catches this adds the file and the game."""


class RecordedMove(NamedTuple):
    """One move of a record."""

    text: str
    """As `Match.play` takes it."""
    place: str
    """What finds it in the file, to follow the word "move": "12", or "3 (H8)"."""
    time: MoveTime = MoveTime()
    is_logged: bool = False
    """Whether it is as `Match.apply` takes it instead, as chance's moves must be."""


@dataclass(frozen=True, kw_only=True)
class Record:
    """One game between two players, as a file tells it. Its moves are yet to be checked."""

    moves: Sequence[RecordedMove]
    """Forced moves may be left out."""
    names: Sequence[str]
    rules: Mapping[str, object] = field(default_factory=dict)
    other_rules: Mapping[str, object] = field(default_factory=dict)
    """What to lay over `rules` if the moves or the result do not agree with them."""
    ranks: tuple[int, ...] | None = None
    is_on_time: bool = False
    """Whether the loser ran out of time."""
    is_problem: bool = False
    """Whether it is a position to solve, whose result is its answer and not how play ended."""
    date: str | None = None
    clock: TimeControl | None = None
    may_be_cut: bool = False
    """Whether the moves lack the mark that should follow the last."""
    notes: Sequence[str] = ()
    """What had to be assumed."""


@dataclass(frozen=True, kw_only=True)
class Format:
    """One way to write down the games of one preset."""

    name: str
    """As `parlour convert --to` takes it. Games may share one."""
    preset: str
    recognises: Callable[[str], bool]
    """Whether a file that begins with this text looks like one."""
    split: Callable[[str], Iterable[str]]
    """Yields the text of each game in a file, doing no more work than is asked of it."""
    read: Callable[[str], Record]
    """Reads one game, or raises `RecordError`."""
    write: Callable[[Match[Any]], str]
    holds: Callable[[Game[Any]], bool] = lambda game: True
    """Whether it can be written for a game with these rules."""
    is_bare: bool = False
    """Whether it leaves its game unsaid, as a list of moves does, so that the reader is asked."""
    write_position: Callable[[Match[Any]], str] | None = None
    """Writes the position that a match has reached, as a FEN."""


def clock_of(seconds: float, added: int = 0, *, is_each_move: bool = False) -> TimeControl | None:
    """Return the clock with so many seconds, if it is one that Parlour has.

    >>> str(clock_of(300, 3)), str(clock_of(86400, is_each_move=True)), clock_of(86400)
    ('5+3', '1d', None)
    """
    try:
        return TimeControl.parse(
            f"{seconds / DAY:g}d" if is_each_move else f"{round(seconds / 60, 2):g}+{added}"
        )
    except RuleError:
        return None


def played(match: Match[Any]) -> list[str]:
    """Return the log without what cut the game short, which a record tells by its result."""
    return [move for move in match.moves if not log.is_interruption(move)]


def ended_on_time(match: Match[Any]) -> bool:
    """Whether a clock ended the match."""
    return any(log.late_seat(move) is not None for move in match.moves[-1:])
