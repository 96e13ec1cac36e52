"""The lobby's lists, in words."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from parlour.core.text import counted
from parlour.games.catalog import presets
from parlour.hall import Daily, LobbyView, Status, TableSummary
from parlour_tui.wording.tables import rating_text, rivals, terms, title_of
from parlour_tui.wording.times import clock_face

PUZZLE = "puzzle"


class Entry(NamedTuple):
    """One row. Its `key` is a table's code, a preset's name or `PUZZLE`."""

    key: str
    text: str
    aside: str = ""
    is_calling: bool = False
    about: str = ""
    """What the status line says while the cursor is on it."""
    verb: str = "play"
    """What Enter does."""


def own_entries(
    calling: Sequence[TableSummary], tables: Iterable[TableSummary], now: float
) -> list[Entry]:
    """List what waits for the player, then results that they have not put away, then the rest."""
    codes = {table.code for table in calling}
    rest = sorted((t for t in tables if t.code not in codes), key=lambda t: not t.is_ended)
    return [_own_entry(table, now) for table in (*calling, *rest)]


def today_entries(daily: Daily | None, lobby: LobbyView, own: Iterable[Entry]) -> list[Entry]:
    """List the puzzle, and the best game to watch, which must not move as the puzzle is read."""
    entries, codes = [Entry(PUZZLE, "Puzzle")], {entry.key for entry in own}
    if daily:
        streak = f" Your streak is {counted(daily.streak, 'day')}." if daily.streak else ""
        title = title_of(daily.puzzle.preset)
        entries = [
            Entry(PUZZLE, "Puzzle", "solved", about=f"There are more to try.{streak}")
            if daily.is_solved
            else Entry(PUZZLE, f"{title} puzzle", about=f"Find the win.{streak}")
        ]
    if best := next((table for table in lobby.playing if table.code not in codes), None):
        entries.append(_public_entry(best))
    return entries


@lru_cache(maxsize=2)
def game_entries(lobby: LobbyView) -> tuple[Entry, ...]:
    """List the games, with how many wait to play each."""
    return tuple(
        Entry(each.name, each.title, str(lobby.waiting[each.name] or ""), about=each.blurb)
        for each in presets()
    )


@lru_cache(maxsize=32)
def public_entries(lobby: LobbyView, preset: str) -> tuple[Entry, ...]:
    """List the open tables and then the games to watch, one preset's first in each."""
    return tuple(
        _public_entry(table, preset == table.preset)
        for tables in (lobby.open, lobby.playing)
        for table in sorted(tables, key=lambda each: each.preset != preset)
    )


@lru_cache(maxsize=4096)
def _public_entry(table: TableSummary, is_chosen_game: bool = False) -> Entry:
    title, names = title_of(table.preset), rivals(table)
    if table.status is not Status.WAITING:
        text = f"Watch {names}" if is_chosen_game else f"Watch {title}: {names}"
        return Entry(table.code, text, about=f"{title}: {names}", verb="watch")
    host = next((seat for seat in table.seats if seat.is_person), None)
    rating = f" {rating_text(host.rating, host.is_provisional)}" if host and host.rating else ""
    about = f"{title} with {names}{rating}, {terms(table)}. {table.summary}"
    text = f"{names}{rating}" if is_chosen_game else f"{title}: {names}"
    return Entry(table.code, text, str(table.clock or ""), about=about, verb="sit down")


def _own_entry(table: TableSummary, now: float) -> Entry:
    is_calling = table.is_calling or table.status is Status.OVER
    title, others = title_of(table.preset) or table.code, table.result or rivals(table)
    text = f"{title}: {others}" if others else title
    about = f"{text} · {terms(table)}"
    return Entry(table.code, text, _state(table, now), is_calling, about, "open")


def _state(table: TableSummary, now: float) -> str:
    if table.is_invited:
        return "invites you"
    if table.status is Status.WAITING:
        empty = [seat for seat in table.seats if seat.is_open]
        free = sum(not seat.is_kept for seat in empty)
        return f"{counted(free, 'seat')} free" if free else "no answer yet" if empty else "ready"
    if table.to_play and table.clock and not table.is_live:
        return f"{clock_face(table.seconds_left(table.to_play[0], now) or 0, is_live=False)} left"
    if table.status is Status.PLAYING:
        return "your turn" if table.to_play else "their turn" if table.own_seats else "watching"
    words = {Status.PAUSED: "paused", Status.OVER: "finished", Status.UNREADABLE: "unreadable"}
    return words.get(table.status, "closed")
