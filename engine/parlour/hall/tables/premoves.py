"""Premoves: moves typed out of turn, which the hall holds in secret until the turn comes."""

import logging
from collections.abc import Collection

from parlour.core.errors import IllegalMove
from parlour.core.text import clean
from parlour.core.turn import SeatTurn
from parlour.hall.tables import clocks, playing
from parlour.hall.tables.draft import Draft
from parlour.store.records import Status

LONGEST = 200
SECONDS = 0.1
"""What a premove costs on a live clock."""

log = logging.getLogger(__name__)


def hold(draft: Draft, seats: Collection[int], text: str) -> None:
    """Keep `text` for whichever of one keyboard's `seats` comes next, in place of any other."""
    if len(text) > LONGEST:
        raise IllegalMove(f"A premove has at most {LONGEST} characters.")
    drop(draft, seats)
    record = draft.record
    if text := clean(text).strip():
        seat = min(seats, key=lambda each: (each - record.to_move[0]) % len(record.seats))
        draft.set(premoves={**record.premoves, seat: text})


def drop(draft: Draft, seats: Collection[int]) -> None:
    """Forget the premoves of `seats`."""
    kept = {seat: text for seat, text in draft.record.premoves.items() if seat not in seats}
    draft.set(premoves=kept)


def play_due(draft: Draft) -> None:
    """Play or drop each premove whose turn a change has brought. It is stored with that change."""
    while draft.record.premoves:
        match, playing_on = draft.match, () if draft.record.is_ended else draft.live_people()
        # A turn may have come and gone by itself, as with a forced pass.
        taken = {match.turn_at(ply) for ply in range(draft.base.ply, match.ply)}
        drop(
            draft, [n for n in draft.record.premoves if n not in playing_on or SeatTurn(n) in taken]
        )
        seat = next((each for each in draft.to_move() if each in draft.record.premoves), None)
        if seat is None or draft.record.status is not Status.PLAYING:
            return
        _play(draft, seat)


def _play(draft: Draft, seat: int) -> None:
    record = draft.record
    drop(draft, [seat])
    try:
        move = draft.match.read_move(record.premoves[seat], seat)
    except IllegalMove:
        return
    except Exception:  # A game's own code must not fail the opponent's move, which this follows.
        log.exception("A premove at %s could not be read", record.code)
        return
    seconds = clocks.allowance(record, seat)
    if seconds is None or seconds >= SECONDS:
        playing.enter_move(draft, seat, move, SECONDS)
        draft.schedule()
        draft.set(news=record.news)
