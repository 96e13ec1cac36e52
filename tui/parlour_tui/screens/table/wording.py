"""Saying what a table is waiting for."""

import time
from math import ceil

from parlour.core.game import Remark, Tone
from parlour.core.text import counted, listed
from parlour.store.records import Status
from parlour_tui.drawing.canvas import clip
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.widgets.footer import Mood, StatusLine


def status(table: OpenTable) -> StatusLine:
    """Return the status line: whose turn it is, and the latest news."""
    record = table.record
    aside = record.code + (f" · unrated: {record.unrated}" if record.unrated else "")
    if record.status is Status.WAITING:
        aside = ""  # The code is in the status itself.
    if table.playback.is_behind:
        mover = table.playback.mover
        return StatusLine("" if mover is None else f"{record.names[mover]} moves", aside=aside)
    text, mood = _situation(table)
    news = "" if record.status is Status.PAUSED else record.news
    if table.hint and record.status is Status.PLAYING and not record.undo:
        text, news = f"Hint: {table.hint.move}, {table.hint.reason}", ""
    return StatusLine(" · ".join(filter(None, (text, news))), mood, aside)


def banner(table: OpenTable) -> str:
    """Return the words to lay across the board, if any."""
    if table.record.status is Status.PAUSED:
        return "Paused"
    left = table.record.counts_down_to - time.time()
    return f"Ready in {ceil(left)}" if left > 0 and table.record.status is Status.PLAYING else ""


def waiting_notes(table: OpenTable) -> list[Remark]:
    """Return what the panel says before a game starts."""
    record = table.record
    return [
        Remark(f"Code {record.code}", tone=Tone.GOOD),
        Remark("Open to all" if record.is_public else "Private"),
        Remark(record.summary),
        *(Remark(warning) for warning in table.snapshot.game.warnings()),
    ]


def next_change(table: OpenTable) -> float | None:
    """Return the seconds until a countdown or turn timer next changes on screen."""
    record, now = table.record, time.time()
    if record.status is not Status.PLAYING:
        return None
    left = record.counts_down_to - now if table.is_timed else _timer(table)
    return left % 1 + 0.01 if left and left > 0 else None


def _timer(table: OpenTable) -> float | None:
    record = table.record
    is_timed_turn = record.turn_seconds and not any(record.seats[n].bot for n in record.to_move)
    return record.due_at - time.time() if record.due_at and is_timed_turn else None


def _situation(table: OpenTable) -> tuple[str, Mood]:
    record, names = table.record, table.record.names
    match record.status:
        case Status.WAITING if table.is_full:
            if table.tab.may_start:
                return "Everyone is here. Press Enter to start", Mood.CALLING
            return "Waiting for the host to start", Mood.CALM
        case Status.WAITING:
            empty = [seat for seat in record.seats if seat.is_open]
            named = all(seat.is_kept for seat in empty)
            who = listed(seat.name for seat in empty) if named else counted(len(empty), "player")
            return f"Waiting for {who}. Code {record.code}", Mood.CALM
        case Status.PAUSED:
            return record.news or "Paused", Mood.CALM
        case Status.OVER:
            change = table.rating_change
            rating = "" if change is None else f" · your rating {change:+}"
            return f"{record.result}{rating}", Mood.CALLING
        case Status.CANCELLED:
            return "This table has closed", Mood.CALM
    if record.undo and table.is_asked:
        asker = clip(names[record.undo.seat], 20)
        return f"{asker} asks to take back a move. Y agrees, N refuses", Mood.CALLING
    if record.undo:
        return f"Asking {listed(names[n] for n in record.undo.pending)} about the undo", Mood.CALM
    return _steering(table) if table.is_timed else _turn(table)


def _steering(table: OpenTable) -> tuple[str, Mood]:
    seats = [table.record.seats[number] for number in table.to_play]
    if table.absent_guest:
        return f"{table.absent_guest} must log in again to steer: press F", Mood.CALLING
    if level := next((seat.bot for seat in seats if seat.bot), None):
        return f"The {level} autopilot is steering", Mood.CALM
    if len(seats) > 1:
        return f"{seats[0].name} steers with the arrows, {seats[1].name} with WASD", Mood.CALLING
    if seats:
        return f"You steer {table.view.token(table.to_play[0])}, {seats[0].name}", Mood.CALLING
    return "Watching", Mood.CALM


def _turn(table: OpenTable) -> tuple[str, Mood]:
    seat = table.record.seats[table.record.to_move[0]]
    left = _timer(table)
    clock = f" ({max(ceil(left), 0)} s)" if left is not None else ""
    away = _away(table)
    if table.to_play:
        gone = f" · {listed(away)} {'are' if len(away) > 1 else 'is'} away" if away else ""
        return f"Your turn, {seat.name}{clock}{gone}", Mood.CALLING
    if table.absent_guest:
        return f"{seat.name}'s turn{clock}. Press F to log in again at this keyboard", Mood.CALLING
    if seat.bot:
        return f"{seat.name} is playing", Mood.CALM
    return f"Waiting for {seat.name}{', who is away' * (seat.name in away)}{clock}", Mood.CALM


def _away(table: OpenTable) -> list[str]:
    """Return the other people who are still in the game, but at no terminal."""
    online, now = table.context.session.hall.presence.online, table.snapshot
    others = (
        now.record.seats[n] for n in now.game.live_seats(now.state) if n not in table.tab.seats
    )
    return [s.name for s in others if s.user and s.user not in online and s.keyboard not in online]
