"""Telling what happens at the table where the player is, each thing once."""

import time
from collections.abc import Iterator

from parlour.core.durations import duration
from parlour.core.text import listed, ordinal
from parlour.hall import Action, ChatLine, Status, TableHandle, TableView
from parlour_tui.wording.situation import situation
from parlour_tui.wording.speech import chat, sentence
from parlour_tui.wording.story import introduction, last_moves, players, step_told

_WARNINGS = (60, 30, 10)
"""The seconds left at which a player is told so. With less than the first, each turn tells."""
_FEW_MOVES = _FEW_LINES = 3


class Commentary:
    """The telling of one table. It compares with what it last told, so that nothing piles up."""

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
            lines += _situation(view, now, is_asked_for=old is None)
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
            yield f"The game begins. {players(view)}"
            is_news = False
        for entry in view.story:
            if isinstance(entry, ChatLine):
                yield from [chat(entry)] if entry.number > self._heard else []
            elif view.epoch == old.epoch and entry.ply > old.ply:
                yield from step_told(view, entry)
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
            deed = (
                "put a bot in" if view.teams.has_partners and not view.is_rated else "end the game"
            )
            yield f"Type claim to {deed}, or go on waiting."
        yield from (f"{name} is watching." for name in view.watchers if name not in old.watchers)


def _awaited(view: TableView) -> object:
    seats = view.status is Status.WAITING and view.seats
    return view.status, view.revision, view.to_play, view.offer, seats


def _seconds_left(view: TableView, now: float) -> float | None:
    """Return how long the player has for this move, if that is a matter of minutes."""
    if not view.to_play:
        return None
    if view.timer_ends_at is not None:
        return view.timer_ends_at - time.time()
    due = view.due.get(view.to_play[0])
    return due - now if due and view.is_live else None


def _situation(view: TableView, now: float, *, is_asked_for: bool) -> Iterator[str]:
    """Say what the table waits for. That it waits for somebody else is said only if asked."""
    text, is_calling = situation(view, now)
    if view.is_ended:
        yield from _ending(view)
    elif view.to_play and not view.is_asked and view.status is Status.PLAYING:
        yield _turn(view, now)
    elif is_calling or is_asked_for or view.offer or view.sealed or not view.to_move:
        yield sentence(text)


def _turn(view: TableView, now: float) -> str:
    words, left = ["Your turn."], _seconds_left(view, now)
    if prompt := view.game.describe_turn(view.state, view.to_play[0]):
        words.append(prompt)
    elif len(moves := view.game.moves(view.state, view.to_play[0])) <= _FEW_MOVES:
        words.append(f"You can type {listed(moves, 'or')}.")
    if left is not None and left <= _WARNINGS[0]:
        words.append(f"{duration(max(left, 0))} left.")
    return " ".join(words)


def _ending(view: TableView) -> Iterator[str]:
    yield sentence(f"Game over. {view.verdict}")
    if view.ranks and len(view.teams) > 2:
        places = sorted(
            zip(view.teams.places(view.ranks), view.teams.names(view.names), strict=True)
        )
        yield sentence(", ".join(f"{ordinal(rank)} {name}" for rank, name in places))
    for seat in (view.seats[number] for number in view.own_seats):
        if change := seat.rating_change:
            yield f"Your rating goes {'up' if change > 0 else 'down'} by {abs(change)}."
    if Action.REMATCH in view.actions:
        yield "Type rematch to play again."
