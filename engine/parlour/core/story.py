"""A match as one viewer is told it, move by move."""

from collections.abc import Iterator, Sequence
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


def tell(
    match: Match[Any], names: Sequence[str], viewer: int | None, start: int = 0
) -> Iterator[Step]:
    """Yield the moves from ply `start` on, as a seat, or with None a watcher, may know them.

    Once the match is over, nothing is hidden.
    """
    game = match.game
    is_hidden = game.has_secrets and not match.is_over
    true_before = match.state_at(start)
    before = game.redact(true_before, viewer) if is_hidden else true_before
    for ply, (move, true_state) in enumerate(match.history(start), start):
        turn, state = match.turn_at(ply), true_state
        if is_hidden:
            state = game.redact(true_state, viewer)
            move = move if turn is None else game.redact_move(true_before, move, viewer)
        seat = next(iter(movers(turn)), None) if turn else None
        notation = None if seat is None else game.notate(before, move, state)
        remarks: tuple[Remark, ...]
        if move == log.AGREED_DRAW:
            remarks = (Remark("The game is drawn"),)
        elif turn is None and (late := log.late_seat(move)) is not None:
            remarks = (Remark(f"{names[late]} runs out of time", late, Tone.BAD),)
        else:
            remarks = tuple(game.narrate(state, names))
        yield Step(ply + 1, move, state, seat, notation, remarks)
        true_before, before = true_state, state
