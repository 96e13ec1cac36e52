"""The sentences for what a record holds as data. Every client shows the same ones."""

from parlour.store.records import Ending, Event, TableRecord

_NEWS = {
    Event.SAT_DOWN: "{name} sits down",
    Event.GOT_UP: "{name} gets up",
    Event.TURNED_DOWN: "{name} turns the invitation down",
    Event.PROPOSED: "{name} proposes {summary}",
    Event.PAUSED: "{name} paused the game",
    Event.LOOKED_AWAY: "Paused while you were away",
    Event.INTERRUPTED: "Paused after a break in play",
    Event.DESERTED: "Paused while nobody was here",
    Event.STOOD_IN: "Time ran out, so a bot moved for {name}",
    Event.BOT_FAILED: "{name} could not think, and made a simple move instead",
    Event.HINTED: "{name} takes a hint",
    Event.UNDID: "{name} takes back a move",
    Event.REFUSED_UNDO: "{name} says no to the undo",
    Event.REFUSED_DRAW: "{name} says no to the draw",
    Event.ASKED_REMATCH: "{name} wants a rematch",
}
_ENDINGS = {
    None: "{result}",
    Ending.RESIGNED: "{result} by resignation",
    Ending.OUT_OF_TIME: "{result} on time",
    Ending.ABANDONED: "{result} after a player had gone",
    Ending.AGREED: "Draw by agreement",
    Ending.ABORTED: "Aborted, with no result",
    Ending.EXPIRED: "The offer has lapsed",
    Ending.DECLINED: "The challenge was declined",
}


def news(record: TableRecord) -> str:
    """Tell the latest event at a table, if there is one."""
    if record.news is None:
        return ""
    return _NEWS[record.news.event].format(name=record.news.name, summary=record.summary)


def verdict(result: str | None, ending: Ending | None) -> str:
    """Tell how a table ended."""
    return _ENDINGS[ending].format(result=result or "This table has closed")
