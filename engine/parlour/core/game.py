"""The one contract that every game keeps."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from parlour.core.errors import IllegalMove
from parlour.core.grid import Grid
from parlour.core.options import Option
from parlour.core.refusals import typed, with_choices
from parlour.core.teams import Teams
from parlour.core.text import quoted
from parlour.core.turn import Turn, name_result

S = TypeVar("S")

HIDDEN = "?"
"""Stands for a move that its viewer may not know."""


class Tone(Enum):
    """Whether a remark is good or bad news for its seat."""

    PLAIN = auto()
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True, slots=True)
class Remark:
    """One sentence of a match's story."""

    text: str
    seat: int | None = None
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[S]):
    """A validated set of rules, with pure functions over immutable states of type `S`.

    Moves are short text. `play` and `leave` may assume that what they are given is legal,
    because `Match` checks first. Games are hashable, and games and states can be pickled, since
    bots think in other processes.
    """

    key: ClassVar[str]
    """The game's name in save files."""
    options: ClassVar[tuple[Option, ...]] = ()
    keeps_scores: ClassVar[bool] = False
    """Whether `score` means something. A game played alone then has high scores."""
    has_autopilot: ClassVar[bool] = False
    """Whether a person may hand their seat to a bot for a while."""
    pauses_unattended: ClassVar[bool] = False
    """Whether it stops when its players look away."""

    players: int

    # Setting up

    @classmethod
    @abstractmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        """Check outside `rules` and build the game, or raise `RuleError`.

        `rng` decides whatever the rules leave to luck, such as a random board.
        """

    @abstractmethod
    def rules(self) -> dict[str, Any]:
        """Return plain TOML data from which `from_rules` builds this very game."""

    @classmethod
    def teams_for(cls, players: int) -> Teams:
        """Return the seats that win or lose together. Unless a game says so, each is alone."""
        return Teams.alone(players)

    # Playing

    @abstractmethod
    def start(self) -> S:
        """Return the first state."""

    @abstractmethod
    def turn(self, state: S) -> Turn:
        """Say who acts."""

    @abstractmethod
    def moves(self, state: S, seat: int) -> Sequence[str]:
        """Return the legal moves of a seat whose turn it is.

        Where they are too many, list a few, and override `check_move`.
        """

    def check_move(self, state: S, seat: int, move: str) -> None:
        """Raise `IllegalMove`, with the cause, unless the log may take this move of the seat's."""
        require_among(move, self.moves(state, seat))

    def read_move(self, state: S, seat: int, text: str, rng: Random) -> str:
        """Return the move that a player means by `text`, as the log spells it.

        `rng` decides what the player leaves to luck. The move is checked afterwards. Unless a game
        says otherwise, a move may be typed in either case.
        """
        legal = self.moves(state, seat)
        if text in legal:
            return text
        alike = [move for move in legal if move.lower() == text.strip().lower()]
        return alike[0] if len(alike) == 1 else text

    def forced_move(self, state: S) -> str | None:
        """Return a move that is not worth asking for, such as a forced pass. Tables make it."""
        return None

    def outcomes(self, state: S) -> Sequence[str]:
        """Return chance's equally likely moves, when it is chance's turn and no `Shuffle`."""
        return ()

    @property
    def has_dice(self) -> bool:
        """Whether chance has `outcomes` in it."""
        return type(self).outcomes is not Game.outcomes

    def rulings(self, state: S) -> Sequence[str]:
        """Return what a record may hold here, whoever's turn it is, though no player can choose it.

        A game of a match that was given up is one. `play` takes them as it does moves.
        """
        return ()

    @abstractmethod
    def play(self, state: S, move: str) -> S:
        """Return the next state, which carries what just happened."""

    @abstractmethod
    def live_seats(self, state: S) -> tuple[int, ...]:
        """Return the seats that have neither finished nor left."""

    @abstractmethod
    def leave(self, state: S, seat: int) -> S:
        """Return the state after a live seat gives up, which it may do out of turn."""

    def run_out_of_time(self, state: S, seat: int) -> S:
        """Return the state after a live seat's clock has run out."""
        return self.leave(state, seat)

    def can_agree_draw(self) -> bool:
        """Whether it makes sense for two players to agree a draw."""
        return False

    def score(self, state: S, seat: int) -> int:
        """Return a seat's score, or its team's, in a game that `keeps_scores`. Higher is better."""
        return 0

    def is_between_deals(self, state: S) -> bool:
        """Whether one deal or game of a longer match has just ended.

        Every move and state up to here is then shown to everyone.
        """
        return False

    def is_completed(self, state: S) -> bool:
        """Whether a lone player, who comes first however the game ends, has really won."""
        return False

    @property
    def timed(self) -> "TimedGame[S] | None":
        """This game, if its turns are ticks."""
        return None

    # Secrets

    def redact(self, state: S, seat: int | None) -> S:
        """Return what a seat, or with None a watcher, may know of a state of an unfinished match.

        Boards, bots and words get only this. It must still serve `turn`, `live_seats`, that seat's
        `moves` and all that puts a state into words.
        """
        return state

    def redact_move(self, before: S, move: str, seat: int | None) -> str:
        """Return a seat's move or chance's as `seat` may know it: itself, in part, or `HIDDEN`."""
        return move

    def guess_secrets(self, seen: S, seat: int, rng: Random) -> S:
        """Return a whole state, at random, that `redact` would give to this seat as `seen`.

        Only the Monte Carlo bots ask for it.
        """
        return seen

    @property
    def hides_by_the_deal(self) -> bool:
        """Whether it has secrets, and shows them as each deal ends."""
        return self.has_secrets and type(self).is_between_deals is not Game.is_between_deals

    @property
    def has_secrets(self) -> bool:
        """Whether viewers may know different things."""
        kind = type(self)
        return kind.redact is not Game.redact or kind.redact_move is not Game.redact_move

    # Putting it into words

    @abstractmethod
    def narrate(self, state: S, names: Sequence[str]) -> Sequence[Remark]:
        """Tell what led to `state`. A dull move may have nothing to tell."""

    def notate(self, before: S, move: str, after: S) -> str | None:
        """Return a seat's move as a list of moves shows it, or None to have it narrated instead."""
        return None

    def notate_roll(self, state: S) -> str:
        """Return the dice that wait to be played, if a list of moves shows them before the move."""
        return ""

    def describe_turn(self, state: S, seat: int) -> str:
        """Return what a player who sees no board is told on their turn, such as their hand."""
        return ""

    def opening(self, state: S) -> str:
        """Return the name of the opening that has been played, in a game that names them."""
        return ""

    def grids(self, state: S, names: Sequence[str]) -> Sequence[Grid]:
        """Return the position, square by square, for players who see no picture."""
        return ()

    def diagram(self, state: S, names: Sequence[str]) -> Sequence[str]:
        """Return the position as lines of plain text."""
        return [line for grid in self.grids(state, names) for line in grid.lines()]

    @abstractmethod
    def explain(self) -> Sequence[str]:
        """Return a few short paragraphs that teach the game under these rules."""

    @abstractmethod
    def summary(self) -> str:
        """Return a few words that tell this set-up from others, such as "7 × 6, 4 in a row"."""

    def result(self, state: S, ranks: Sequence[int], names: Sequence[str]) -> str:
        """Name the result of a finished match in words."""
        return name_result(ranks, names, self.teams_for(self.players))

    def warnings(self) -> Sequence[str]:
        """Return what is unusual about this set-up, though it plays."""
        return ()

    def is_pure_luck(self) -> bool:
        """Whether nobody ever has a decision, so that all bots play alike."""
        return False


@dataclass(frozen=True, kw_only=True)
class TimedGame(Game[S]):
    """A game that runs on a clock: its turns are ticks, and nobody is waited for."""

    keeps_scores = has_autopilot = pauses_unattended = True

    @property
    def timed(self) -> Self:
        return self

    @abstractmethod
    def tick_seconds(self) -> float:
        """Return the time between ticks."""

    @abstractmethod
    def coast(self, state: S, seat: int) -> str:
        """Return the move of a seat that has asked for nothing."""

    @abstractmethod
    def accepts(self, state: S, seat: int, queued: Sequence[str], move: str) -> bool:
        """Whether a key press may queue `move` behind those waiting for their ticks."""

    @abstractmethod
    def score(self, state: S, seat: int) -> int:
        """Return a seat's score."""


def require_among(move: str, legal: Sequence[str]) -> None:
    """Raise `IllegalMove`, naming some that would do, unless `move` is one of the `legal`."""
    if move not in legal:
        choices = [quoted(each) for each in legal[:10]]
        raise IllegalMove(with_choices(f"{typed(move)} is not a legal move here.", choices))
