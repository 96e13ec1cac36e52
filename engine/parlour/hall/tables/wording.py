"""The sentences for what a record holds as data. Every client shows the same ones."""

from collections.abc import Sequence

from parlour.store.records import Ending, Event, TableRecord
from parlour.store.tournament_records import Score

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
    Event.TOOK_OVER: "A bot takes over from {name}",
    Event.PARTNERED: "{name} will be partners",
    Event.BOT_FAILED: "{name} could not think, and made a simple move instead",
    Event.STRANDED: "The server has lost touch with {name}, whose clock waits",
    Event.RATED_POSITION: "Paused, since a bot's move here would help in a rated game",
    Event.HINTED: "{name} takes a hint",
    Event.UNDID: "{name} takes back a move",
    Event.REFUSED_UNDO: "{name} says no to the undo",
    Event.REFUSED_DRAW: "{name} says no to the draw",
    Event.ASKED_REMATCH: "{name} wants a rematch",
}
_CAUSES = {
    Ending.RESIGNED: " by resignation",
    Ending.OUT_OF_TIME: " on time",
    Ending.ABANDONED: " after a player had gone",
    Ending.RULED: " by the organiser's ruling",
}
_ENDINGS = {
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


def result(record: TableRecord) -> str | None:
    """Return a table's result. Its game takes any leaving for a resignation, which this was not."""
    if record.forfeits:
        winners = [name for seat, name in enumerate(record.names) if seat not in record.forfeits]
        return f"{winners[0]} wins by forfeit" if winners else "Neither player came"
    if record.result and record.ending is Ending.ABANDONED:
        return record.result.removesuffix(_CAUSES[Ending.RESIGNED])
    return record.result


def ruled(score: Score, names: Sequence[str]) -> str:
    """Name the result that an organiser has given a game."""
    if winners := [name for seat, name in enumerate(names) if score.share(seat) == 1]:
        return f"{winners[0]} wins"
    return "Draw" if score is Score.DRAW else "Both lose"


def verdict(result: str | None, ending: Ending | None) -> str:
    """Tell how a table ended. A game's own result, as in chess, may already give the cause."""
    if ending in _ENDINGS:
        return _ENDINGS[ending]
    words, cause = result or "This table has closed", _CAUSES.get(ending, "") if ending else ""
    return words if cause in words else words + cause
