"""Saying what a table is waiting for."""

import time
from math import ceil

from parlour.core.game import Remark, Tone
from parlour.core.text import counted, listed
from parlour.hall import Action, OfferKind, Status, TableView
from parlour_tui.drawing.canvas import clip
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.roll_call import terms
from parlour_tui.widgets.footer import Mood, StatusLine

_ASKS = {OfferKind.UNDO: "asks to take back a move", OfferKind.DRAW: "offers a draw"}


def status(table: OpenTable) -> StatusLine:
    """Return the status line: whose turn it is, and the latest news."""
    view = table.view
    # While it waits, the code is in the status itself.
    aside = " · ".join(filter(None, (view.code * (view.status != Status.WAITING), terms(view))))
    if table.playback.is_behind:
        mover = table.playback.mover
        return StatusLine("" if mover is None else f"{view.names[mover]} moves", aside=aside)
    text, mood = _situation(table)
    news = "" if view.status is Status.PAUSED else view.news
    if table.hint and view.status is Status.PLAYING and not view.offer:
        text, news = f"Hint: {_notated(view, table.hint.move)}, {table.hint.reason}", ""
    return StatusLine(" · ".join(filter(None, (text, news))), mood, aside)


def banner(table: OpenTable) -> str:
    """Return the words to lay across the board, if any."""
    if table.view.status is Status.PAUSED:
        return "Paused"
    left = table.view.counts_down_to - time.time()
    return f"Ready in {ceil(left)}" if left > 0 and table.view.status is Status.PLAYING else ""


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


def _notated(view: TableView, move: str) -> str:
    """Spell a move as the list of moves would, unless that would tell what it finds."""
    game = view.game
    if game.has_secrets:
        return move
    return game.notate(view.state, move, game.play(view.state, move)) or move


def _situation(table: OpenTable) -> tuple[str, Mood]:
    view = table.view
    match view.status:
        case Status.WAITING:
            return _waiting(table)
        case Status.PAUSED:
            return view.news or "Paused", Mood.CALM
        case Status.OVER:
            change = view.seats[view.own_seats[0]].rating_change if view.own_seats else None
            rating = "" if change is None else f" · your rating {change:+}"
            return f"{view.verdict}{rating}", Mood.CALLING
        case Status.CANCELLED:
            return view.verdict, Mood.CALM
    if offer := view.offer:
        if view.is_asked:
            asker = clip(view.names[offer.seat], 20)
            return f"{asker} {_ASKS[offer.kind]}. Y agrees, N refuses", Mood.CALLING
        asked = listed(view.names[seat] for seat in offer.pending)
        return f"Asking {asked} about the {offer.kind}", Mood.CALM
    if view.claim_at is not None:
        return _absence(table, view.claim_at)
    return _steering(table) if view.game.timed else _turn(table)


def _waiting(table: OpenTable) -> tuple[str, Mood]:
    view = table.view
    empty = [seat for seat in view.seats if seat.is_open]
    if table.may(Action.SIT):
        hosts = clip(listed(seat.name for seat in view.seats if seat.is_person), 24)
        if view.is_invited:
            return f"{hosts} asks you to play, {terms(view)}. Y accepts, N declines", Mood.CALLING
        return "A seat is free. Y takes it", Mood.CALLING
    if table.may(Action.START):
        return "Everyone is here. Press Enter to start", Mood.CALLING
    if not empty:
        return "Waiting for the host to start", Mood.CALM
    is_named = all(seat.is_kept for seat in empty)
    who = listed(seat.name for seat in empty) if is_named else counted(len(empty), "player")
    return f"Waiting for {who}. Code {view.code}", Mood.CALM


def _absence(table: OpenTable, claim_at: float) -> tuple[str, Mood]:
    view = table.view
    gone = clip(listed(view.names[seat] for seat in view.away), 20)
    if table.may(Action.CLAIM):
        draw = ", = calls it a draw" if table.may(Action.DRAW) else ""
        return f"{gone} has gone. {table.key('C')} claims the game{draw}", Mood.CALLING
    left = max(ceil(claim_at - table.context.session.now()), 0)
    text = f"{gone} has gone. You can claim the game in {left} s"
    return (f"Your turn. {text}", Mood.CALLING) if view.to_play else (text, Mood.CALM)


def _steering(table: OpenTable) -> tuple[str, Mood]:
    to_play = table.view.to_play
    seats = [table.view.seats[number] for number in to_play]
    if table.absent_guest:
        return f"{table.absent_guest} must log in again to steer: press F", Mood.CALLING
    if level := next((seat.bot for seat in seats if seat.bot), None):
        return f"The {level} autopilot is steering", Mood.CALM
    if len(seats) > 1:
        return f"{seats[0].name} steers with the arrows, {seats[1].name} with WASD", Mood.CALLING
    if seats:
        return f"You steer {table.board.token(to_play[0])}, {seats[0].name}", Mood.CALLING
    return "Watching", Mood.CALM


def _turn(table: OpenTable) -> tuple[str, Mood]:
    view = table.view
    number = (view.to_play or view.to_move)[0]
    seat, timer = view.seats[number], ""
    if view.timer_ends_at is not None:
        timer = f" ({max(ceil(view.timer_ends_at - time.time()), 0)} s)"
    elif view.is_live and number in view.due and number not in view.running:
        left = max(ceil(view.due[number] - table.context.session.now()), 0)
        timer = f" ({left} s for a first move)"
    away = [] if view.clock else [view.names[each] for each in view.away]
    if view.to_play:
        gone = f" · {listed(away)} {'are' if len(away) > 1 else 'is'} away" if away else ""
        return f"Your turn, {seat.name}{timer}{gone}", Mood.CALLING
    if table.absent_guest:
        return f"{seat.name}'s turn{timer}. Press F to log in again at this keyboard", Mood.CALLING
    if seat.bot:
        return f"{seat.name} is playing", Mood.CALM
    return f"Waiting for {seat.name}{', who is away' * (seat.name in away)}{timer}", Mood.CALM
