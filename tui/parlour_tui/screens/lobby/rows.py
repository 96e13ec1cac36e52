"""The lobby's list of tables, in words."""

from collections.abc import Iterator

from parlour.core.errors import RuleError
from parlour.core.text import counted
from parlour.games.catalog import find_preset
from parlour.hall import LobbyView, Session, Status, TableSummary
from parlour_tui.screens.table.roll_call import clock_face, terms
from parlour_tui.screens.tabs import rivals
from parlour_tui.widgets.row_list import Row

WIDTHS = (21, 0, 11)
_EMPTY = ("No tables yet.", "Play a bot, or press N to open a table", "for friends.")


def title_of(preset: str) -> str:
    """Return a preset's title, or its bare name if this Parlour does not know it."""
    try:
        return find_preset(preset).title
    except RuleError:
        return preset


def table_rows(session: Session, lobby: LobbyView) -> list[Row[str]]:
    """Return the player's own tables and then everyone's, each standing for its code."""
    own = session.tables.all
    codes = {table.code for table in own}
    played = [table for table in own if table.own_seats or table.status is Status.UNREADABLE]
    sections = {
        "Invitations": [table for table in own if table.is_invited],
        "Your games": played,
        "You are watching": [table for table in own if not (table.is_invited or table in played)],
        "Open tables": [table for table in lobby.open if table.code not in codes],
        "Games to watch": [table for table in lobby.playing if table.code not in codes],
    }
    rows = list(_sections(sections, session.now()))
    return rows[1:] or [Row((line,)) for line in _EMPTY]


def _sections(sections: dict[str, list[TableSummary]], now: float) -> Iterator[Row[str]]:
    for heading, tables in sections.items():
        if tables:
            yield from (Row(("",)), Row((heading,)))
            yield from (_row(table, now) for table in tables)


def _row(table: TableSummary, now: float) -> Row[str]:
    is_calling = table.is_calling or table.status is Status.OVER
    title = f"{'●' if is_calling else ' '} {title_of(table.preset) or table.code}"
    return Row((title, table.result or rivals(table), _state(table, now)), table.code, is_calling)


def _state(table: TableSummary, now: float) -> str:
    if table.status is Status.WAITING:
        empty = sum(seat.is_open for seat in table.seats)
        free = f"{counted(empty, 'seat')} free" if empty else "ready"
        return terms(table) if table.clock or table.is_rated else free
    if table.to_play and table.clock and not table.is_live:
        return f"{clock_face(table.seconds_left(table.to_play[0], now) or 0, is_live=False)} left"
    if table.status is Status.PLAYING:
        return "your turn" if table.to_play else "playing"
    words = {Status.PAUSED: "paused", Status.OVER: "finished", Status.UNREADABLE: "unreadable"}
    return words.get(table.status, "closed")
