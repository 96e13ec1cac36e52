"""Times, terms and tables, in words that read well aloud."""

import re
from math import ceil

from parlour.core.errors import ParlourError
from parlour.core.text import counted, listed
from parlour.games.catalog import find_preset
from parlour.hall import ChatLine, Status, TableSummary, Unavailable

_SIGNS = {"×": "by", "→": "to", "·": ","}
_UNITS = (("day", 24 * 3600), ("hour", 3600), ("minute", 60), ("second", 1))


def sentence(text: str) -> str:
    """Put words for signs, which screen readers skip, and end with a stop, at which they pause.

    >>> sentence("7 × 6, with the ladder 4→14")
    '7 by 6, with the ladder 4 to 14.'
    """
    text = re.sub(r" ?([×→·]) ?", lambda found: f" {_SIGNS[found[1]]} ", text).replace(" , ", ", ")
    return text if text.endswith((".", "!", "?")) else f"{text}."


def duration(seconds: float) -> str:
    """Give a time in its two largest units.

    >>> duration(251.2), duration(3 * 24 * 3600), duration(0)
    ('4 minutes 12 seconds', '3 days', '0 seconds')
    """
    left = ceil(seconds)
    parts: list[str] = []
    for unit, length in _UNITS:
        count, left = divmod(left, length)
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(filter(None, parts[:2])) or "0 seconds"


def heading(table: TableSummary) -> str:
    """Say what is played, and by whom: "Chess against bob"."""
    if table.status is Status.UNREADABLE:
        return "A game"
    title = find_preset(table.preset).title
    others = [s.name for n, s in enumerate(table.seats) if s.name and n not in table.own_seats]
    if table.is_invited:
        others = [seat.name for seat in table.seats if seat.name and not seat.is_open]
    link = "against" if table.own_seats else "with"
    return f"{title} {link} {listed(others)}" if others else title


def terms(table: TableSummary) -> str:
    """Say what is at stake, and how long the players have."""
    kind, clock = "Rated" if table.is_rated else "Not rated", table.clock
    if clock is None:
        return f"{kind}, no clock"
    if not clock.is_live:
        return f"{kind}, {counted(clock.days, 'day')} a move"
    added = f" plus {duration(clock.increment)} a move" if clock.increment else ""
    return f"{kind}, {duration(clock.seconds)} each{added}"


def standing(table: TableSummary) -> str:
    """Say in a few words what a table waits for."""
    if table.is_ended:
        return table.verdict
    if table.is_invited:
        return f"You are invited. {terms(table)}"
    if table.is_asked:
        return "An offer waits for your answer"
    if table.status is Status.WAITING:
        return f"Waiting for players. {terms(table)}"
    if table.status is Status.PAUSED:
        return "Paused"
    movers = listed(table.names[seat] for seat in table.to_move)
    return "Your turn" if table.to_play else f"{movers} to move"


def chat(line: ChatLine, where: str = "") -> str:
    """Give a line of chat. Its speaker comes first, so that it cannot pass for news."""
    return f"{line.user.name} says{where}: {line.text}"


def refusal(error: ParlourError) -> str:
    """Say why not. The database's own words may name a path or a host of the server."""
    if isinstance(error, Unavailable):
        return "The hall cannot be reached just now. Try again in a little while."
    return sentence(str(error))
