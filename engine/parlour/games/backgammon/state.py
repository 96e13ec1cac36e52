"""A moment in a match of backgammon, and how each leads to the next."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from parlour.games.backgammon.position import BAR, CHEQUERS, HOME, OFF, START, Dice, Play, Position

LONGEST_MATCH = 25
GAMMON, BACKGAMMON = 2, 3


class Phase(Enum):
    """What the match waits for."""

    OPENING = auto()
    """The throw that begins a game. Until then, the last game stays on the board."""
    CUBE = auto()
    """The choice between rolling and doubling."""
    DOUBLED = auto()
    ROLL = auto()
    PLAY = auto()
    OVER = auto()


class Event(Enum):
    """What has just happened."""

    NOTHING = auto()
    OPENED = auto()
    ROLLED = auto()
    PLAYED = auto()
    DOUBLED = auto()
    TOOK = auto()
    DROPPED = auto()
    CONCEDED = auto()
    LEFT = auto()


class Played(NamedTuple):
    """A play that has been made, from its player's side."""

    dice: Dice
    steps: Play
    before: Position


class Win(NamedTuple):
    """How a game ended."""

    seat: int
    kind: int = 1
    """What the cube is multiplied by: 1, `GAMMON` or `BACKGAMMON`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    """The board, the dice, the cube and the score."""

    points: int
    """The length of the match."""
    phase: Phase = Phase.OPENING
    seat: int = 0
    """Whose roll it is, even while the other answers a double."""
    position: Position = START
    """From that seat's side."""
    dice: Dice = ()
    """The higher first."""
    cube: int = 1
    owner: int | None = None
    scores: tuple[int, ...] = (0, 0)
    is_crawford: bool = False
    event: Event = Event.NOTHING
    last: Played | None = None
    """The other seat's latest play in this game."""
    win: Win | None = None

    @property
    def mover(self) -> int:
        """The seat that has the next decision."""
        return 1 - self.seat if self.phase is Phase.DOUBLED else self.seat

    @property
    def may_double(self) -> bool:
        """Whether the roller may use the cube. It is dead once it is enough to win the match."""
        is_live = self.scores[self.seat] + self.cube < self.points
        return is_live and not self.is_crawford and self.owner in (None, self.seat)

    def seen_by(self, seat: int) -> Position:
        """Return the position from a seat's side."""
        return self.position if seat == self.seat else self.position.turned()

    def before_roll(self) -> "State":
        """Return this state as a turn begins. With no choice of doubling, the dice just fall."""
        return replace(self, phase=Phase.CUBE if self.may_double else Phase.ROLL, dice=())

    def after_throw(self, first: int, second: int) -> "State":
        """Return the state after the dice fall. In an opening throw, each is one seat's."""
        dice = max(first, second), min(first, second)
        if self.phase is Phase.ROLL:
            return replace(self, phase=Phase.PLAY, dice=dice, event=Event.ROLLED)
        return State(
            points=self.points,
            phase=Phase.PLAY,
            seat=int(second > first),
            dice=dice,
            scores=self.scores,
            is_crawford=self.is_crawford,
            event=Event.OPENED,
        )

    def after_play(self, steps: Play) -> "State":
        """Return the state after a legal play."""
        position, last = self.position.after(steps), Played(self.dice, steps, self.position)
        state = replace(
            self, seat=1 - self.seat, position=position.turned(), last=last, event=Event.PLAYED
        )
        if position.own[OFF] < CHEQUERS:
            return state.before_roll()
        is_trapped = any(position.other[BAR - HOME :])
        kind = 1 if position.other[OFF] else BACKGAMMON if is_trapped else GAMMON
        return state.after_win(Win(self.seat, kind), Event.PLAYED)

    def after_take(self) -> "State":
        """Return the state after a double is taken."""
        return replace(
            self, phase=Phase.ROLL, cube=2 * self.cube, owner=1 - self.seat, event=Event.TOOK
        )

    def after_win(self, win: Win, event: Event) -> "State":
        """Return the state after a game. The Crawford game follows the first to come one short."""
        scores = list(self.scores)
        scores[win.seat] += win.kind * self.cube
        return replace(
            self,
            phase=Phase.OVER if max(scores) >= self.points else Phase.OPENING,
            dice=(),
            scores=tuple(scores),
            is_crawford=max(self.scores) < max(scores) == self.points - 1,
            event=event,
            win=win,
        )
