"""One playing of a game: the only place that checks moves and keeps the log."""

import secrets
from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import product
from random import Random, SystemRandom
from typing import Generic, TypeVar

from parlour.core import chance, log
from parlour.core.errors import IllegalMove, RuleError
from parlour.core.game import Game
from parlour.core.log import leave_move
from parlour.core.player import Player
from parlour.core.teams import Teams
from parlour.core.text import counted, quoted
from parlour.core.timing import Timing
from parlour.core.turn import ChanceTurn, Over, SealedTurn, SeatTurn, Tick, Turn, movers

S = TypeVar("S")

CHECKPOINT_EVERY = 256
"""Long matches keep one state in this many, and replay the log to reach the others."""


@lru_cache(maxsize=1024)
def _shared(turn: Turn | None) -> Turn | None:
    """Return one object for all equal turns, so that a long log is small and quick to pickle."""
    return turn


def new_match_id() -> str:
    """Return an id that no other match has."""
    return secrets.token_hex(8)


class Match(Generic[S]):
    """A game, its players and every move so far.

    `play` is for players, and lets chance answer by itself. `apply` is for logs, which already
    hold chance's moves. A refused move raises `IllegalMove` and changes nothing.
    """

    def __init__(
        self,
        game: Game[S],
        players: Sequence[Player] | None = None,
        *,
        rng: Random | None = None,
        preset: str | None = None,
        id: str | None = None,
    ) -> None:
        """Stand at the game's first state, before even chance has moved."""
        if players is None:
            players = [Player(seat, f"Player {seat + 1}") for seat in range(game.players)]
        if len(players) != game.players:
            raise RuleError(f"The game has {game.players} seats, not {len(players)}.", "players")
        self.game = game
        self.players = tuple(players)
        self.preset = preset
        self.id = id or new_match_id()
        """Tells this match's save from another's."""
        self.timing = Timing()
        """Its date, clock and moves' times, where a table or a file has supplied them."""
        self.ruling: tuple[int, ...] | None = None
        """The places that an organiser has ruled, which a record gives in place of `ranks`."""
        self._rng = rng or SystemRandom()
        self._moves: list[str] = []
        self._turns: list[Turn | None] = []
        self._state = game.start()
        self._turn = game.turn(self._state)
        self._checkpoints = [self._state]
        self._deals_ended: tuple[int, ...] = (0,)

    # Looking

    @property
    def state(self) -> S:
        """The current state."""
        return self._state

    @property
    def turn(self) -> Turn:
        """Who acts next."""
        return self._turn

    @property
    def moves(self) -> tuple[str, ...]:
        """The log, chance's moves included."""
        return tuple(self._moves)

    @property
    def ply(self) -> int:
        """The length of the log."""
        return len(self._moves)

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return tuple(player.name for player in self.players)

    @property
    def teams(self) -> Teams:
        """The seats that win or lose together."""
        return self.game.teams_for(self.game.players)

    @property
    def open_ply(self) -> int:
        """How much of the log everyone may know: all of it, or all the deals that have ended."""
        return self._deals_ended[-1] if self.game.has_secrets and not self.is_over else self.ply

    @property
    def seat(self) -> int | None:
        """The seat to move, the first of them if several are, or None after the end."""
        return next(iter(movers(self._turn)), None)

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return isinstance(self._turn, Over)

    @property
    def ranks(self) -> tuple[int, ...] | None:
        """Places by seat, where 1 is best and a draw is equal; None before the end."""
        return self._turn.ranks if isinstance(self._turn, Over) else None

    @property
    def result(self) -> str | None:
        """The result in words, such as "alice wins"; None before the end."""
        return self.result_for(self.names)

    def result_for(self, names: Sequence[str]) -> str | None:
        """Return the result in words, with the seats called by these names."""
        ranks = self.ranks
        if ranks and self._moves[-1:] == [log.AGREED_DRAW]:
            return "Draw"
        return None if ranks is None else self.game.result(self._state, ranks, names)

    def legal_moves(self) -> list[str]:
        """Return the moves that `play` takes now. On a tick, each holds one move per seat."""
        match self._turn:
            case SeatTurn(seat) | SealedTurn((seat, *_)):
                return list(self.game.moves(self._state, seat))
            case Tick(seats):
                each = (self.game.moves(self._state, seat) for seat in seats)
                return [" ".join(joint) for joint in product(*each)]
        return []

    def read_move(self, text: str, seat: int | None = None) -> str:
        """Return a player's move as the log spells it, or raise `IllegalMove`.

        `seat` says whose it is where several choose unseen.
        """
        seat = self.seat if seat is None else seat
        is_one_seats = isinstance(self._turn, SeatTurn | SealedTurn) and isinstance(text, str)
        if isinstance(self._turn, Tick) and isinstance(text, str):
            parts = text.strip().split(" ")
            if len(parts) == len(self._turn.seats):
                text = " ".join(
                    self.game.read_move(self._state, each, part, self._rng)
                    for each, part in zip(self._turn.seats, parts, strict=True)
                )
        if seat is None or not is_one_seats or log.is_interruption(text):
            self._check_turn(text, as_chance=False)
            return text
        move = self.game.read_move(self._state, seat, text, self._rng)
        self.game.check_move(self._state, seat, move)
        return move

    def turn_at(self, ply: int) -> Turn | None:
        """Return whose turn the move at `ply` was, or None for a ruling or an interruption."""
        return self._turns[ply]

    def state_at(self, ply: int) -> S:
        """Return the state after the first `ply` moves."""
        if not 0 <= ply <= self.ply:
            raise IndexError(f"The match has {self.ply} moves, so there is no state at {ply}.")
        if ply == self.ply:
            return self._state
        index = ply // CHECKPOINT_EVERY
        state = self._checkpoints[index]
        for move in self._moves[index * CHECKPOINT_EVERY : ply]:
            state = log.follow(self.game, state, move)
        return state

    def redact(self, state: S, ply: int, viewer: int | None) -> S:
        """Return what a seat, or with None a watcher, may know by now of the state at `ply`."""
        is_open = 0 < ply <= self.open_ply or self.is_over
        return state if is_open else self.game.redact(state, viewer)

    def history(self, start: int = 0) -> Iterator[tuple[str, S]]:
        """Yield each move from ply `start` on, with the state that it led to."""
        state = self.state_at(start)
        for move in self._moves[start:]:
            state = log.follow(self.game, state, move)
            yield move, state

    def branch(self, ply: int | None = None) -> "Match[S]":
        """Return a copy that can go its own way, from here or from after `ply` moves."""
        other = copy(self)
        other._moves, other._turns = self._moves.copy(), self._turns.copy()
        other._checkpoints, other.ruling = self._checkpoints.copy(), None
        other.rewind(self.ply if ply is None else ply)
        return other

    # Changing

    def play(self, move: str) -> None:
        """Make one of `legal_moves()`, then let chance answer."""
        self._append(self.read_move(move), self._turn)
        self.settle()

    def leave(self, seat: int) -> None:
        """Take a seat out of the match, whoever's turn it is."""
        self.apply(leave_move(seat))
        self.settle()

    def settle(self) -> None:
        """Let chance move for as long as it is chance's turn."""
        while isinstance(self._turn, ChanceTurn):
            self._append(self.pick_outcome(), self._turn)

    def pick_outcome(self) -> str:
        """Pick one of chance's moves at random, without making it."""
        return chance.pick_outcome(self.game, self._state, self._rng)

    def apply(self, move: str) -> None:
        """Check and make one entry of a log: a move, even chance's, a ruling or an interruption."""
        if isinstance(move, str) and log.is_interruption(move):
            if self.is_over or move not in log.interruptions(self.game, self._state):
                raise IllegalMove(f"{quoted(move)} names no seat that is still playing.")
            self._append(move, None)
        elif not self.is_over and move in self.game.rulings(self._state):
            self._append(move, None)
        else:
            self._check_turn(move, as_chance=True)
            self._append(move, self._turn)

    def undo(self) -> None:
        """Take back the last player's move, with whatever chance did after it."""
        for ply in reversed(range(self.ply)):
            if not isinstance(self._turns[ply], ChanceTurn):
                self.rewind(ply)
                return
        raise IllegalMove("There is no move to take back.")

    def rewind(self, ply: int) -> None:
        """Keep only the first `ply` moves."""
        state = self.state_at(ply)
        del self._moves[ply:], self._turns[ply:], self._checkpoints[ply // CHECKPOINT_EVERY + 1 :]
        self._deals_ended = tuple(each for each in self._deals_ended if each <= ply)
        self.timing = self.timing.until(ply)
        self._stand_at(state)

    def _check_turn(self, move: str, *, as_chance: bool) -> None:
        if not isinstance(move, str):
            raise IllegalMove(f"A move is text, and {quoted(move)} is not.")
        match self._turn:
            case SeatTurn(seat) | SealedTurn((seat, *_)):
                self.game.check_move(self._state, seat, move)
            case Tick(seats):
                parts = move.split(" ")
                if len(parts) != len(seats):
                    raise IllegalMove(
                        f"This tick needs {counted(len(seats), 'move')},"
                        " one for each live seat, joined by spaces."
                    )
                for seat, part in zip(seats, parts, strict=True):
                    self.game.check_move(self._state, seat, part)
            case ChanceTurn() if as_chance:
                chance.check_outcome(self.game, self._state, move)
            case ChanceTurn():
                raise IllegalMove("It is chance's turn, and players cannot move for it.")
            case Over():
                raise IllegalMove("The game is over.")

    def _append(self, move: str, turn: Turn | None) -> None:
        state = log.follow(self.game, self._state, move)
        self._moves.append(move)
        self._turns.append(_shared(turn))
        self._stand_at(state)
        if self.game.is_between_deals(state):
            self._deals_ended += (self.ply,)
        if len(self._moves) % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(state)

    def _stand_at(self, state: S) -> None:
        is_agreed = self._moves[-1:] == [log.AGREED_DRAW]
        self._state, self._turn = state, Over((1, 1)) if is_agreed else self.game.turn(state)
