"""A plain class for scripts, in front of the same rules."""

from collections.abc import Hashable, Iterable
from enum import StrEnum
from random import Random
from typing import Generic, TypeVar

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.match import Match
from parlour.core.player import id_of
from parlour.core.text import quoted
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.notation import write_move
from parlour.games.in_a_row.win_rules import WinRule

P = TypeVar("P", bound=Hashable)


class MoveResult(StrEnum):
    """What came of a move."""

    OK = "OK"
    INVALID = "INVALID"
    WIN = "WIN"
    DRAW = "DRAW"


class TicTacToe(Generic[P]):
    """An `n` × `n` game, won by a full line unless `win_rule` says otherwise.

    `players` are ids or `Player`s, in playing order.

    >>> game = TicTacToe(3, ["ann", "bob"])
    >>> game.play("ann", 1, 1), game.play("bob", 1, 1)
    (<MoveResult.OK: 'OK'>, <MoveResult.INVALID: 'INVALID'>)
    """

    def __init__(self, n: int, players: Iterable[P], win_rule: WinRule | None = None) -> None:
        if not isinstance(players, Iterable):
            raise RuleError(f"players must be a list of ids, not {quoted(players)}.", "players")
        self._players = tuple(players)
        self._ids = [id_of(player) for player in self._players]
        for each in self._ids:
            if self._ids.count(each) > 1:
                raise RuleError(f"Two players have the id {quoted(each)}.", "players")
        game = InARow.from_rules(len(self._ids), {"size": n, "win_rule": win_rule}, Random())
        self._span = range(game.width)
        self._match = Match(game)

    def play(self, player_id: Hashable, row: int, col: int) -> MoveResult:
        """Place a piece, counting from 0. An `INVALID` move changes nothing."""
        match = self._match
        if id_of(player_id) != self._ids[match.state.seat]:
            return MoveResult.INVALID
        if row not in self._span or col not in self._span:
            return MoveResult.INVALID
        try:
            match.play(write_move((int(row), int(col)), gravity=False))
        except IllegalMove:
            return MoveResult.INVALID
        if match.state.line:
            return MoveResult.WIN
        return MoveResult.DRAW if match.is_over else MoveResult.OK

    def winner(self) -> P | None:
        """Return the winner as it was passed in, or None."""
        seat = self._match.state.winner
        return None if seat is None else self._players[seat]

    def undo(self) -> bool:
        """Take back the last move, even a winning one, and say whether there was one."""
        if not self._match.ply:
            return False
        self._match.undo()
        return True
