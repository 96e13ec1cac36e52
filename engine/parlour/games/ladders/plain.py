"""`SnakeLadder`: the game as one plain class, for scripts that bring their own loop."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from random import Random, SystemRandom
from typing import Generic, Protocol, TypeVar

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.options import check_rules
from parlour.core.player import id_of
from parlour.core.text import quoted
from parlour.games.ladders.board import Board
from parlour.games.ladders.game import ROLL, Ladders
from parlour.games.ladders.movement import SUM, Roll, Route, Way
from parlour.games.ladders.reading import read_pairs
from parlour.games.ladders.setup import PLAY_OPTIONS, read_movement
from parlour.games.ladders.state import Moved, Phase

P = TypeVar("P", bound=Hashable)

MAX_CELLS = 1_000_000
"""Checking a board visits every cell, so there has to be some limit."""

_PLAIN_RULES = {"extra_turn": False, "finish": "first", "chains": "once"}


class Roller(Protocol):
    """Anything that can stand in for `Dice`."""

    def roll(self) -> Roll:
        """Return the face that each die shows."""


class Dice:
    """`count` fair dice. Without an `rng` they use the system's random source."""

    def __init__(self, faces: int = 6, count: int = 1, rng: Random | None = None) -> None:
        for key, value in (("faces", faces), ("count", count)):
            if type(value) is not int or value < 1:
                raise RuleError(f"{key} must be a whole number from 1, not {quoted(value)}.", key)
        self.faces = faces
        self.count = count
        self._rng = rng or SystemRandom()

    def roll(self) -> Roll:
        """Return the face that each die shows."""
        return tuple(self._rng.randint(1, self.faces) for _ in range(self.count))


class TurnEvent(StrEnum):
    """The most notable thing that a roll did."""

    MOVE = "move"
    LADDER = "ladder"
    SNAKE = "snake"
    OVERSHOOT = "overshoot"
    NO_ENTRY = "no entry"
    CANCEL = "cancel"
    WIN = "win"
    FINISH = "finish"
    """Reached the goal after the winner, with `finish="last"`."""


@dataclass(frozen=True)
class TurnResult(Generic[P]):
    """Who rolled, the total of the dice, where the token ended, and what happened to it."""

    player: P
    roll: int
    position: int
    event: TurnEvent


class SnakeLadder(Generic[P]):
    """A game on cells 1 to `size`, played one roll at a time.

    >>> game = SnakeLadder(30, {3: 22, 27: 5}, ["alice", "bob"], seed=5)
    >>> game.play_turn().player
    'alice'

    `jumps` maps each start to its end, or lists those pairs. `players` are ids or `Player`s.
    `rules` are those of the `ladders` preset, but with no extra turns, an end at the first
    finisher, and one jump a move. Nobody is asked anything, so ordered dice move their sum.
    """

    def __init__(
        self,
        size: int,
        jumps: Mapping[int, int] | Iterable[tuple[int, int]],
        players: Iterable[P],
        dice_faces: int = 6,
        seed: int | None = None,
        *,
        dice: Roller | int | None = None,
        **rules: object,
    ) -> None:
        """Check the set-up, or raise `RuleError`. `dice` is how many to roll, or what rolls."""
        if type(size) is not int or not 2 <= size <= MAX_CELLS:
            raise RuleError(
                f"size must be a number of cells from 2 to {MAX_CELLS:,}, not {quoted(size)}.",
                "size",
            )
        self._players = _read_players(players)
        given = {**_PLAIN_RULES, "faces": dice_faces, **rules}
        if isinstance(dice, Dice):
            given |= {"faces": dice.faces, "dice": dice.count}
        elif not hasattr(dice, "roll"):
            given["dice"] = dice
        elif given.get("movement") == "choice":
            given["dice"] = 2
        self._given = check_rules(PLAY_OPTIONS, given)
        pairs = jumps.items() if isinstance(jumps, Mapping) else jumps
        self._game = self._build(Board(size, tuple(read_pairs(pairs))))
        self._state = self._game.start()
        if dice is None or isinstance(dice, int):
            rng = None if seed is None else Random(seed)
            dice = Dice(self._given["faces"], self._given["dice"], rng)
        self._dice = dice
        self._has_rolled = False

    def play_turn(self) -> TurnResult[P]:
        """Roll once for the player whose turn it is. After the end, raise `IllegalMove`."""
        if self.is_over():
            raise IllegalMove("The game is over.")
        roll = self._roll()
        state = self._game.play(self._state, ROLL)
        state = self._game.play(state, "+".join(map(str, roll)))
        if state.phase is Phase.PICK:
            state = self._game.play(state, SUM)
        self._state, self._has_rolled = state, True
        assert isinstance(state.event, Moved)
        seat, route = state.event.seat, state.event.route
        return TurnResult(self._players[seat], sum(roll), route[-1].end, self._event(seat, route))

    def winner(self) -> P | None:
        """Return the first to finish, as passed in `players`, or None."""
        places = self._state.places
        return self._players[places.index(1)] if 1 in places else None

    def is_over(self) -> bool:
        """Whether every place is settled."""
        return self._state.phase is Phase.OVER

    def _build(self, board: Board) -> Ladders:
        return Ladders(
            players=len(self._players),
            movement=read_movement(board, self._given),
            to_last_place=self._given["finish"] == "last",
        )

    def _roll(self) -> Roll:
        roll, faces = self._dice.roll(), self._given["faces"]
        if not isinstance(roll, tuple | list) or not all(
            type(face) is int and 1 <= face <= faces for face in roll
        ):
            raise IllegalMove(
                f"The dice gave {quoted(roll)}. A roll is a tuple of faces from 1 to {faces}."
            )
        if len(roll) == 2 and self._given["dice"] == 1 and not self._has_rolled:
            # A stand-in for the dice says how many it holds only by rolling them.
            self._given["dice"] = 2
            self._game = self._build(self._game.board)
        movement, state = self._game.movement, self._state
        wanted = movement.dice_at(state.cells[state.seat])
        if len(roll) not in (wanted, movement.dice):
            rolled = "one die" if wanted == 1 else "two dice"
            raise IllegalMove(f"The dice gave {quoted(roll)}, but this turn rolls {rolled}.")
        return tuple(roll[:wanted])

    def _event(self, seat: int, route: Route) -> TurnEvent:
        if route[-1].end == self._game.board.goal:
            return TurnEvent.WIN if self._state.places[seat] == 1 else TurnEvent.FINISH
        way = route[-1].way
        return TurnEvent.MOVE if way is Way.WALK else TurnEvent[way.name]


def _read_players(players: Iterable[P]) -> list[P]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise RuleError(f"players must be a list of ids, not {quoted(players)}.", "players")
    seated = list(players)
    if len(seated) < 2:
        raise RuleError(f"A game needs at least 2 players, not {len(seated)}.", "players")
    ids = [id_of(player) for player in seated]
    for index, each in enumerate(ids):
        if each is None or ids.index(each) != index:
            raise RuleError(
                f"Each player needs an id of their own, and {quoted(each)} is not one.", "players"
            )
    return seated
