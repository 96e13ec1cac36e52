"""Telling what happens at the table where the player is, each thing once."""

import time
from collections.abc import Iterator

from parlour.core.story import Step
from parlour.core.text import counted, listed, ordinal
from parlour.hall import Action, ChatLine, OfferKind, Status, TableHandle, TableView
from parlour_tui.plain.speech import chat, duration, heading, sentence, terms

_ASKS = {OfferKind.UNDO: "asks to take back a move", OfferKind.DRAW: "offers a draw"}
_WARNINGS = (60, 30, 10)
"""The seconds left at which a player is told so. With less than the first, each turn tells."""
_FEW_MOVES = _FEW_LINES = 3


class Commentary:
    """It compares the table with what it last told, so nothing piles up for a slow reader."""

    def __init__(self, handle: TableHandle) -> None:
        self.handle = handle
        self.told: TableView | None = None
        """The table as the player has heard it."""
        self._heard = 0
        self._seconds_left: float | None = None

    def news(self, now: float) -> list[str]:
        """Return what has not been told yet."""
        old, view = self.told, self.handle.view
        self.told, lines = view, []
        said = [line for line in view.story if isinstance(line, ChatLine)]
        if old is None:
            lines += [*introduction(view), *map(chat, said[-_FEW_LINES:])]
            lines += last_moves(view, 1, "Last move: ")
        elif view is not old:
            lines += self._events(old, view)
        self._heard = max([self._heard, *(line.number for line in said)])
        was_left, left = self._seconds_left, _seconds_left(view, now)
        self._seconds_left = left
        if old is None or _awaited(old) != _awaited(view):
            lines += situation(view, now, is_asked_for=old is None)
        elif was_left and left and any(left <= mark < was_left for mark in _WARNINGS):
            lines.append(f"{duration(left)} left.")
        return lines

    @property
    def next_warning(self) -> float | None:
        """The seconds until `news` will have a word on the clock."""
        left = self._seconds_left or 0
        return next((left - mark + 0.01 for mark in _WARNINGS if left > mark), None)

    def _events(self, old: TableView, view: TableView) -> Iterator[str]:
        is_news = view.news and (view.news, view.revision) != (old.news, old.revision)
        if old.status is Status.WAITING and view.status is Status.PLAYING:
            yield f"The game begins. {_players(view)}"
            is_news = False
        for entry in view.story:
            if isinstance(entry, ChatLine):
                yield from [chat(entry)] if entry.number > self._heard else []
            elif view.epoch == old.epoch and entry.ply > old.ply:
                yield from _step(view, entry)
        if is_news and not (view.is_ended and view.news == old.news):
            yield sentence(view.news)
        if view.epoch != old.epoch:
            yield from last_moves(view, 1, "The last move is now: ")
        if old.status is Status.PAUSED and view.status is Status.PLAYING:
            yield "The game goes on."
        if not view.is_ended and (view.is_live or not view.clock):
            yield from (f"{view.names[n]} has gone." for n in view.away if n not in old.away)
            yield from (f"{view.names[n]} is back." for n in old.away if n not in view.away)
        if Action.CLAIM in view.actions - old.actions:
            yield "Type claim to end the game, or go on waiting."
        yield from (f"{name} is watching." for name in view.watchers if name not in old.watchers)


def introduction(view: TableView) -> list[str]:
    """Say what is played here, and by whom."""
    lines = [sentence(f"{heading(view)}: {view.summary}. {terms(view)}")]
    return lines if view.status in (Status.WAITING, Status.CANCELLED) else [*lines, _players(view)]


def last_moves(view: TableView, count: int, opening: str = "") -> list[str]:
    """Tell the latest moves again."""
    steps = [entry for entry in view.story if isinstance(entry, Step)][-count:]
    return [opening + " ".join(_step(view, step)) for step in steps]


def clocks(view: TableView, now: float) -> list[str]:
    """Say how long each player has, the player's own time first."""
    seats = sorted(range(len(view.seats)), key=lambda seat: seat not in view.own_seats)
    return [
        f"{'You have' if seat in view.own_seats else f'{view.names[seat]} has'} {duration(left)}."
        for seat in seats
        if (left := view.seconds_left(seat, now)) is not None
    ]


def situation(view: TableView, now: float, *, is_asked_for: bool = True) -> list[str]:
    """Say what the table waits for. That it waits for somebody else is said only if asked."""
    if view.is_ended:
        return list(_ending(view))
    if view.status is Status.WAITING:
        return [_waiting(view)]
    if view.status is Status.PAUSED:
        return ["The game is paused." + " Type resume to go on." * (Action.RESUME in view.actions)]
    if (offer := view.offer) and view.is_asked:
        return [f"{view.names[offer.seat]} {_ASKS[offer.kind]}. Type accept or decline."]
    if offer:
        return [f"{view.names[offer.seat]} {_ASKS[offer.kind]}, and waits for an answer."]
    if view.to_play:
        return [_turn(view, now)]
    movers = listed(view.names[seat] for seat in view.to_move)
    return [f"Waiting for {movers}."] if is_asked_for or view.sealed else []


def _awaited(view: TableView) -> object:
    seats = view.status is Status.WAITING and view.seats
    return view.status, view.revision, view.to_play, view.offer, seats


def _step(view: TableView, step: Step) -> list[str]:
    is_narrated = any(remark.seat == step.seat for remark in step.remarks)
    told = [remark.text for remark in step.remarks]
    if step.seat is not None and step.notation and not is_narrated:
        told.insert(0, f"{view.names[step.seat]} plays {step.notation}")
    return [sentence(text) for text in told]


def _players(view: TableView) -> str:
    names = [
        f"{seat.name}, rated {seat.rating}" if view.is_rated and seat.rating else seat.name
        for seat in view.seats
    ]
    return f"In order of play: {', then '.join(names)}."


def _seconds_left(view: TableView, now: float) -> float | None:
    """Return how long the player has for this move, if that is a matter of minutes."""
    if not view.to_play:
        return None
    if view.timer_ends_at is not None:
        return view.timer_ends_at - time.time()
    due = view.due.get(view.to_play[0])
    return due - now if due and view.is_live else None


def _turn(view: TableView, now: float) -> str:
    words, left = ["Your turn."], _seconds_left(view, now)
    if len(moves := view.game.moves(view.state, view.to_play[0])) <= _FEW_MOVES:
        words.append(f"You can type {listed(moves, 'or')}.")
    if left is not None and left <= _WARNINGS[0]:
        words.append(f"{duration(max(left, 0))} left.")
    return " ".join(words)


def _waiting(view: TableView) -> str:
    empty = [seat for seat in view.seats if seat.is_open]
    if Action.SIT in view.actions:
        return "Type accept or decline." if view.is_invited else "Type join to take a seat."
    if not empty:
        return "Type start to begin." if Action.START in view.actions else "Waiting for the host."
    is_named = all(seat.is_kept for seat in empty)
    who = listed(seat.name for seat in empty) if is_named else counted(len(empty), "player")
    return f"Waiting for {who}. The table's code is {view.code}."


def _ending(view: TableView) -> Iterator[str]:
    yield sentence(f"Game over. {view.verdict}")
    if view.ranks and len(view.ranks) > 2:
        places = sorted(zip(view.ranks, view.names, strict=True))
        yield sentence(", ".join(f"{ordinal(rank)} {name}" for rank, name in places))
    for seat in (view.seats[number] for number in view.own_seats):
        if change := seat.rating_change:
            yield f"Your rating goes {'up' if change > 0 else 'down'} by {abs(change)}."
    if Action.REMATCH in view.actions:
        yield "Type rematch to play again."
