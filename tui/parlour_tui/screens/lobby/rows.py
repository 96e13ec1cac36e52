"""The lobby's lists, in words."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from parlour.core.text import counted, listed
from parlour.games.catalog import presets
from parlour.hall import Daily, LobbyView, Status, TableSummary
from parlour_tui.wording.tables import rating_text, rivals, terms, title_of
from parlour_tui.wording.times import clock_face

_NAMES_SHOWN = 8


class Entry(NamedTuple):
    """One row. Its `key` is a table's code, a preset's name, or a command with its slash.

    A row with no key heads those below it, and the cursor passes over it.
    """

    key: str
    text: str
    aside: str = ""
    is_calling: bool = False
    about: str = ""
    """What the status line says while the cursor is on it."""
    verb: str = "play"
    """What Enter does."""
    short: str = ""
    """What stands for `text` where that does not fit."""


def own_entries(
    calling: Sequence[TableSummary], tables: Iterable[TableSummary], now: float
) -> list[Entry]:
    """List what waits for the player, then their other games, and then the latest result."""
    codes = {table.code for table in calling}
    rest = [table for table in tables if table.code not in codes]
    entries = [_own_entry(table, now) for table in (*calling, *rest) if not table.is_ended]
    if ended := [table for table in rest if table.is_ended]:
        latest = _own_entry(ended[-1], now)
        entries.append(latest._replace(aside=f"1 of {len(ended)} ended") if ended[1:] else latest)
    return entries


def today_entries(
    daily: Daily | None, lobby: LobbyView, me: str, own: Iterable[Entry]
) -> list[Entry]:
    """List the puzzle, who is here, and the best game to watch. None moves as the rest are read."""
    puzzle, codes = Entry("/puzzle", "Puzzle"), {entry.key for entry in own}
    if daily:
        streak = f" Your streak is {counted(daily.streak, 'day')}." if daily.streak else ""
        text = f"{title_of(daily.puzzle.preset)} puzzle"
        puzzle = puzzle._replace(text=text, about=f"Find the win.{streak}", short="Puzzle")
        if daily.is_solved:
            puzzle = Entry("/puzzle", "Puzzle", "solved", about=f"There are more to try.{streak}")
    entries = [puzzle, _who_is_here(lobby, me)]
    if best := next((t for t in lobby.playing if t.code not in codes and _is_contest(t)), None):
        entry = _public_entry(best)
        short = f"Watch {title_of(best.preset)}"
        entries.append(entry._replace(text=f"Watch {entry.text}", aside="", short=short))
    return entries


@lru_cache(maxsize=2)
def game_entries(lobby: LobbyView) -> tuple[Entry, ...]:
    """List the games, with how many wait for each, in groups. The list's title heads the first."""
    groups: dict[str, list[Entry]] = {}
    for each in presets():
        entry = Entry(each.name, each.title, str(lobby.waiting[each.name] or ""), about=each.blurb)
        groups.setdefault(each.group, [Entry("", each.group)]).append(entry)
    return tuple(entry for group in groups.values() for entry in group)[1:]


@lru_cache(maxsize=32)
def public_entries(lobby: LobbyView, preset: str, own: frozenset[str]) -> tuple[Entry, ...]:
    """List the open tables and then the games between people, by game, with one preset's first."""
    entries: list[Entry] = []
    for tables in (lobby.open, filter(_is_contest, lobby.playing)):
        others = (table for table in tables if table.code not in own)
        ordered = sorted(others, key=lambda table: (table.preset != preset, table.preset))
        for name, group in groupby(ordered, key=lambda table: table.preset):
            entries += Entry("", title_of(name)), *map(_public_entry, group)
    return tuple(entries)


def _who_is_here(lobby: LobbyView, me: str) -> Entry:
    others = [name for name in lobby.online[: _NAMES_SHOWN + 1] if name != me][:_NAMES_SHOWN]
    count = f"{len(lobby.online):,} online"
    if not others:
        return Entry("/who", count, about="Nobody else is here just now.", verb="see who")
    more = [f"{rest:,} more"] if (rest := len(lobby.online) - 1 - len(others)) > 0 else []
    about = f"Here now: {listed([*others, *more])}." if len(others) < 4 else "See who is here."
    return Entry("/who", f"{count}: {', '.join(others)}", about=about, verb="see who", short=count)


def _is_contest(table: TableSummary) -> bool:
    """Whether it is more than somebody's practice."""
    return sum(seat.is_person for seat in table.seats) > 1


@lru_cache(maxsize=4096)
def _public_entry(table: TableSummary) -> Entry:
    title, names = title_of(table.preset), rivals(table)
    if table.status is not Status.WAITING:
        text, short = " v ".join(table.teams.names(table.names)), f"{len(table.seats)} players"
        return Entry(
            table.code, text, "watch", about=f"{title}: {names}", verb="watch", short=short
        )
    host = next((seat for seat in table.seats if seat.is_person), None)
    rating = f" {rating_text(host.rating, host.is_provisional)}" if host and host.rating else ""
    about = f"{title} with {names}{rating}, {terms(table)}. {table.summary}"
    aside = str(table.clock or "join")
    return Entry(table.code, f"{names}{rating}", aside, about=about, verb="sit down", short=names)


def _own_entry(table: TableSummary, now: float) -> Entry:
    title, others = title_of(table.preset) or table.code, table.result or rivals(table)
    text = f"{title}: {others}" if others else title
    about = " · ".join(filter(None, (text, terms(table))))
    return Entry(table.code, text, _state(table, now), table.is_calling, about, "open", title)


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
