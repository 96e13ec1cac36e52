"""What a table shows around its board: the status line, a banner, and notes before the game."""

import time
from math import ceil

from parlour.core.game import Remark, Tone
from parlour.core.turn import Shuffle
from parlour.hall import Status, TableView
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.wording.situation import result_for_player, situation
from parlour_tui.wording.tables import terms


def status_line(table: OpenTable) -> StatusLine:
    """Say whose turn it is, and the latest news."""
    view = table.view
    code = "" if view.status is Status.WAITING else f"table {view.code}"
    aside = " · ".join(filter(None, (code, terms(view))))
    if table.playback.is_behind:
        if isinstance(view.game.turn(table.playback.state), Shuffle):
            return StatusLine("The deal is over. Any key goes on", aside=aside)
        mover = table.playback.mover
        return StatusLine("" if mover is None else f"{view.names[mover]} moves", aside=aside)
    text, is_calling = situation(view, table.context.session.now())
    news = "" if view.status is Status.PAUSED else view.news
    if step := table.looked_at:
        move = f"{step.round}. {step.notation}" if step.notation else step.remarks[0].text
        move += f" by {view.names[step.seat]}" if step.notation and step.seat is not None else ""
        text, news = f"Looking back: {move}", text
    elif view.premove:
        news = f"Your premove is {view.premove}"
    elif table.hint and view.status is Status.PLAYING and not view.is_asked:
        text, news = table.hint[1], ""
    elif view.game.timed and len(view.to_play) == 1 and len(view.seats) > 1 and is_calling:
        text = f"You steer {table.board.token(view.to_play[0])}, {view.names[view.to_play[0]]}"
    mood = Mood.CALLING if is_calling else Mood.CALM
    return StatusLine(" · ".join(filter(None, (text, news))), mood, aside)


def banner(table: OpenTable) -> tuple[str, ...]:
    """Return the lines to lay across the board, if any. A result stays until the next key."""
    view = table.view
    if view.status is Status.PAUSED:
        return ("Paused",)
    if (left := view.counts_down_to - time.time()) > 0 and view.status is Status.PLAYING:
        return (f"Ready in {ceil(left)}",)
    lines = () if table.playback.is_behind else tuple(result_for_player(view))
    return () if lines == table.result_seen else lines


def waiting_notes(view: TableView) -> list[Remark]:
    """Return what the panel says before a game starts."""
    has_room = any(seat.is_open and not seat.is_kept for seat in view.seats)
    public = "Open to all" if has_room else "Anyone may watch"
    return [
        Remark(f"Code {view.code}", tone=Tone.GOOD),
        Remark(public if view.is_public else "Private"),
        Remark(view.summary),
        *(Remark(warning) for warning in view.game.warnings()),
    ]


def next_change(table: OpenTable) -> float | None:
    """Return the seconds until a clock or a countdown next changes on screen."""
    view, wall, now = table.view, time.time(), table.context.session.now()
    if view.status is not Status.PLAYING:
        return None
    lefts = [view.counts_down_to - wall, (view.timer_ends_at or 0) - wall]
    if view.is_live:
        lefts += [moment - now for moment in (*view.due.values(), view.claim_at or 0)]
    return min((left % 1 + 0.01 for left in lefts if left > 0), default=None)
