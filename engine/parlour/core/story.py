"""A match as one viewer is told it, move by move."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from parlour.core import log
from parlour.core.game import Remark, Tone
from parlour.core.match import Match
from parlour.core.turn import movers


@dataclass(frozen=True, slots=True)
class Step:
    """One entry of the log, and what came of it."""

    ply: int
    """The length of the log, with this entry."""
    move: str
    state: Any
    seat: int | None
    """Who made it, if one seat did."""
    notation: str | None
    """How a list of moves shows it, in a game that keeps one."""
    remarks: tuple[Remark, ...]
    round: int = 0
    """Its number in that list, which rises whenever play has gone round the table."""
    is_roll: bool = False
    """Whether it is a roll that the next move's notation will show."""


def tell(
    match: Match[Any], names: Sequence[str], viewer: int | None, start: int = 0
) -> Iterator[Step]:
    """Yield the moves from ply `start` on, as a seat, or with None a watcher, may know them.

    Nothing is hidden of a deal that has ended, or once the match is over.
    """
    return tell_on(match, names, viewer, start, match.state_at(start), match.history(start))


def tell_on(
    match: Match[Any],
    names: Sequence[str],
    viewer: int | None,
    start: int,
    true_before: Any,
    moved: Iterable[tuple[str, Any]],
) -> Iterator[Step]:
    """Do as `tell`, given the state at `start` and the history after it, so as to replay none."""
    game, rounds = match.game, _Rounds(match)
    before, open_ply = match.redact(true_before, start, viewer), match.open_ply
    for ply, (move, true_state) in enumerate(moved, start):
        turn, state, seat = match.turn_at(ply), true_state, _mover(match, ply)
        if ply >= open_ply:
            state = game.redact(true_state, viewer)
            move = move if turn is None else game.redact_move(true_before, move, viewer)
        notation = None if seat is None else game.notate(before, move, state)
        if notation and (roll := game.notate_roll(before)):
            notation = f"{roll}: {notation}"
        remarks: tuple[Remark, ...]
        if move == log.AGREED_DRAW:
            remarks = (Remark("The game is drawn"),)
        elif turn is None and (late := log.late_seat(move)) is not None:
            remarks = (Remark(f"{names[late]} runs out of time", late, Tone.BAD),)
        else:
            remarks = tuple(game.narrate(state, names))
        number, is_roll = rounds.at(ply) if notation else 0, bool(game.notate_roll(state))
        yield Step(ply + 1, move, state, seat, notation, remarks, number, is_roll and seat is None)
        true_before, before = true_state, state


class _Rounds:
    """Counts only as far as it is asked to, since most games keep no list of moves."""

    def __init__(self, match: Match[Any]) -> None:
        self._match = match
        self._counted, self._round, self._seat = 0, 1, -1

    def at(self, ply: int) -> int:
        for each in range(self._counted, ply + 1):
            if (seat := _mover(self._match, each)) is not None:
                # A seat's turn may have several moves, such as a roll and a play.
                is_new = seat < self._seat or (seat == self._seat and self._match.game.players == 1)
                self._round, self._seat = self._round + is_new, seat
        self._counted = ply + 1
        return self._round


def _mover(match: Match[Any], ply: int) -> int | None:
    turn = match.turn_at(ply)
    return next(iter(movers(turn)), None) if turn else None
