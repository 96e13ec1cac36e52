"""What a table is waiting for, and what its viewer can do about it.

Commands are named with their slash, which every client takes.
"""

import time
from math import ceil
from typing import NamedTuple

from parlour.core.text import counted, listed, ordinal
from parlour.core.turn import Over
from parlour.hall import Action, OfferKind, Status, TableView
from parlour_tui.wording.tables import terms

_ASKS = {OfferKind.UNDO: "asks to take back a move", OfferKind.DRAW: "offers a draw"}


class Situation(NamedTuple):
    """A sentence, and whether it calls for the viewer to act."""

    text: str
    is_calling: bool = False


def situation(view: TableView, now: float) -> Situation:
    """Say what a table waits for at hall time `now`."""
    if view.status is Status.WAITING:
        return _waiting(view)
    if view.status is Status.PAUSED:
        return Situation(view.news or "Paused")
    if view.is_ended:
        change = view.seats[view.own_seats[0]].rating_change if view.own_seats else None
        rating = "" if change is None else f" · your rating {change:+}"
        return Situation(f"{view.verdict}{rating}", view.status is Status.OVER)
    if offer := view.offer:
        asks = f"{view.names[offer.seat]} {_ASKS[offer.kind]}"
        if offer.seat in view.own_seats:
            asks = f"Asking {listed(view.names[n] for n in offer.pending)} about the {offer.kind}"
        if view.is_asked:
            return Situation(f"{asks}: /accept or /decline", True)
        turn = _turn(view, now)
        return Situation(f"{turn.text} · {asks}", turn.is_calling)
    if view.claim_at is not None:
        return _absence(view, ceil(view.claim_at - now))
    turn = _turn(view, now)
    if place := early_place(view):
        return turn._replace(text=f"You finished {ordinal(place)} · {turn.text}")
    return turn


def early_place(view: TableView) -> int | None:
    """Return the place of a player who is out of a game that goes on for others."""
    game, state = view.game, view.state
    if view.status is not Status.PLAYING or game.has_secrets or game.players < 3:
        return None
    if not view.own_seats or set(view.own_seats) & set(game.live_seats(state)):
        return None
    while not isinstance(turn := game.turn(state), Over):  # Nothing that the rest do changes it.
        state = game.leave(state, game.live_seats(state)[0])
    return turn.ranks[view.own_seats[0]]


def result_for_player(view: TableView) -> list[str]:
    """Tell a player how their game has ended: the place, the rating, and what to do next."""
    if place := early_place(view):
        return [f"You finish {ordinal(place)}", "The others play on"]
    if not (view.ranks and len(view.own_seats) == 1):
        return []
    rank, seat = view.teams.place_of(view.own_seats[0], view.ranks), view.seats[view.own_seats[0]]
    if len(view.teams) > 2:
        lines = [f"You finish {ordinal(rank)} of {len(view.teams)}"]
    elif len(set(view.ranks)) == 1:
        lines = ["Draw" if len(view.teams) == 2 else "Game over"]
    else:
        lines = ["You win!" if rank == 1 else "You lose"]
    if seat.rating is not None and seat.rating_change is not None:
        lines.append(f"Your rating is {seat.rating + seat.rating_change} ({seat.rating_change:+})")
    return [*lines, "/rematch plays again"] if Action.REMATCH in view.actions else lines


def absent_guest(view: TableView) -> str | None:
    """Return the name of a player who shared this keyboard, and has to log in again to move."""
    due = view.to_move
    if view.game.timed and view.status is Status.PAUSED:  # The ticks will not wait.
        due = view.game.live_seats(view.state)
    return next((view.names[seat] for seat in due if seat in view.absent_guests), None)


def _waiting(view: TableView) -> Situation:
    empty = [seat for seat in view.seats if seat.is_open]
    if Action.SIT in view.actions:
        hosts = listed(seat.name for seat in view.seats if seat.is_person)
        if view.is_invited:
            return Situation(f"{hosts} asks you to play, {terms(view)}: /accept or /decline", True)
        return Situation("A seat is free: /sit takes it", True)
    if Action.START in view.actions:
        return Situation("Everyone is here: /start begins the game", True)
    if not empty:
        return Situation("Waiting for the host to start")
    is_named = all(seat.is_kept for seat in empty)
    who = listed(seat.name for seat in empty) if is_named else counted(len(empty), "player")
    return Situation(f"Waiting for {who}. Code {view.code}")


def _absence(view: TableView, seconds_left: int) -> Situation:
    gone = f"{listed(view.names[seat] for seat in view.away)} has gone"
    if view.teams.has_partners:  # It may be the viewer's own partner, and nobody need win by it.
        deed = "ends the game" if view.is_rated else "puts a bot in"
        if Action.CLAIM in view.actions:
            return Situation(f"{gone}: /claim {deed}", True)
        text = f"{gone}. In {max(seconds_left, 0)} s, /claim {deed}"
    elif Action.CLAIM in view.actions:
        draw = ", or /draw" if Action.DRAW in view.actions else ""
        return Situation(f"{gone}: /claim the game{draw}", True)
    else:
        text = f"{gone}. You can claim the game in {max(seconds_left, 0)} s"
    return Situation(f"Your turn. {text}", True) if view.to_play else Situation(text)


def _turn(view: TableView, now: float) -> Situation:
    if guest := absent_guest(view):
        return Situation(f"{guest} has to log in again at this keyboard: /guest", True)
    if view.game.timed:
        return _steering(view)
    number = (view.to_play or view.to_move)[0]
    seat, timer = view.seats[number], ""
    if view.timer_ends_at is not None:
        timer = f" ({max(ceil(view.timer_ends_at - time.time()), 0)} s)"
    elif view.is_live and number in view.due and number not in view.running:
        timer = f" ({max(ceil(view.due[number] - now), 0)} s for a first move)"
    away = [] if view.clock else [view.names[each] for each in view.away]
    if view.to_play:
        gone = f" · {listed(away)} {'are' if len(away) > 1 else 'is'} away" if away else ""
        return Situation(f"Your turn, {seat.name}{timer}{gone}", True)
    if seat.bot:
        return Situation(f"{seat.name} is playing")
    who = f"{seat.name}, who is away" if seat.name in away else seat.name
    return Situation(f"Waiting for {who}{timer}")


def _steering(view: TableView) -> Situation:
    seats = [view.seats[number] for number in view.to_play]
    if level := next((seat.bot for seat in seats if seat.bot), None):
        return Situation(f"The {level} autopilot is steering")
    if len(seats) > 1:
        return Situation(f"{seats[0].name} steers with the arrows, {seats[1].name} with WASD", True)
    return Situation(f"You steer, {seats[0].name}", True) if seats else Situation("Watching")
