"""The lobby's list of tables, in words."""

from collections.abc import Iterator

from parlour.core.errors import RuleError
from parlour.core.text import counted, listed
from parlour.games.catalog import find_preset
from parlour.hall.lobby.noticeboard import Noticeboard
from parlour.hall.session import Session
from parlour.store.members import TableRole
from parlour.store.records import Status, TableRecord
from parlour_tui.widgets.row_list import Row

WIDTHS = (21, 0, 11)
_EMPTY = ("No tables yet.", "Play a bot, or press N to open a table", "for friends.")


def title_of(preset: str) -> str:
    """Return a preset's title, or its bare name if this Parlour does not know it."""
    try:
        return find_preset(preset).title
    except RuleError:
        return preset


def table_rows(session: Session, notices: Noticeboard) -> list[Row[str]]:
    """Return the player's own tables and then everyone's, each standing for its code."""
    own, online = {each.record.code for each in session.tables}, session.hall.presence.online

    def is_on_offer(record: TableRecord) -> bool:
        """Leave out a table whose people have all gone, so that nobody waits there in vain."""
        people = (record.host, *(seat.user for seat in record.seats))
        return record.code not in own and any(each in online for each in people)

    # A tab hears of every move, and the session's own list only of changes among the people.
    latest = {code: tab.snapshot.record for code, tab in session.tabs.items()}

    def mine(role: TableRole) -> list[TableRecord]:
        return [latest.get(e.record.code, e.record) for e in session.tables if e.role is role]

    sections = {
        "Invitations": mine(TableRole.INVITED),
        "Your games": mine(TableRole.PLAYER),
        "You are watching": mine(TableRole.WATCHER),
        "Open tables": list(filter(is_on_offer, notices.waiting)),
        "Games to watch": list(filter(is_on_offer, notices.playing)),
    }
    rows = list(_sections(sections, session.user.id))
    return rows[1:] or [Row((line,)) for line in _EMPTY]


def _sections(sections: dict[str, list[TableRecord]], me: str) -> Iterator[Row[str]]:
    for heading, records in sections.items():
        if records:
            yield from (Row(("",)), Row((heading,)))
            yield from (_row(record, me) for record in records)


def _row(record: TableRecord, me: str) -> Row[str]:
    others = listed(seat.name for seat in record.seats if seat.user != me and not seat.is_open)
    is_calling = record.seat_of(me) in record.to_move or record.status is Status.OVER
    title = f"{'●' if is_calling else ' '} {title_of(record.preset)}"
    return Row((title, record.result or others, _state(record, me)), record.code, is_calling)


def _state(record: TableRecord, me: str) -> str:
    if record.status is Status.WAITING:
        empty = sum(seat.is_open for seat in record.seats)
        return f"{counted(empty, 'seat')} free" if empty else "ready"
    if record.status is Status.PLAYING:
        return "your turn" if record.seat_of(me) in record.to_move else "playing"
    return {Status.PAUSED: "paused", Status.OVER: "finished"}.get(record.status, "closed")
