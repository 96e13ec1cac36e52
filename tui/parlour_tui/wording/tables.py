"""A table in a few words: what is played, by whom, on what terms, and how it stands."""

from parlour.core.durations import duration
from parlour.core.errors import RuleError
from parlour.core.text import counted, listed
from parlour.core.time_control import TimeControl
from parlour.games.catalog import find_preset
from parlour.hall import Status, TableSummary


def title_of(preset: str) -> str:
    """Return a preset's title, or its bare name if this Parlour does not know it."""
    try:
        return find_preset(preset).title
    except RuleError:
        return preset


def rivals(table: TableSummary, *, people_only: bool = False) -> str:
    """Name the viewer's opponents, or with `people_only`, all the people at other keyboards."""
    own = table.own_seats if people_only else (*table.own_seats, *partners(table))
    others = (seat for number, seat in enumerate(table.seats) if number not in own)
    others = (seat for seat in others if not (table.is_invited and seat.is_open))
    return listed(
        f"{seat.name} (bot)" if seat.is_program else seat.name
        for seat in others
        if seat.name and not (people_only and seat.bot and not seat.is_person)
    )


def partners(table: TableSummary) -> list[int]:
    """Return the seats of the viewer's partners."""
    return [n for own in table.own_seats[:1] for n in table.teams.of(own) if n != own]


def heading(table: TableSummary) -> str:
    """Say what is played, and by whom: "Chess against bob"."""
    title, link = title_of(table.preset) or "A game", "against" if table.own_seats else "with"
    if own := listed(filter(None, (table.seats[number].name for number in partners(table)))):
        title = f"{title} with {own}"
    return f"{title} {link} {others}" if (others := rivals(table)) else title


def terms(table: TableSummary) -> str:
    """Say what is at stake, and the clock: "rated 5+3". A game for one has no terms."""
    if len(table.seats) < 2:
        return ""
    is_practice = sum(seat.is_person or seat.is_open for seat in table.seats) < 2
    kind = "rated" if table.is_rated else "practice" if is_practice else "casual"
    return f"{kind} {table.clock}" if table.clock else kind


def terms_in_words(table: TableSummary) -> str:
    """Say the same to somebody who may not know the signs."""
    return f"{'Rated' if table.is_rated else 'Not rated'}, {clock_in_words(table.clock)}"


def clock_in_words(clock: TimeControl | None) -> str:
    """Give "5 minutes each plus 3 seconds a move"."""
    if clock is None:
        return "no clock"
    if not clock.is_live:
        return f"{counted(clock.days, 'day')} a move"
    added = f" plus {duration(clock.increment)} a move" if clock.increment else ""
    return f"{duration(clock.seconds)} each{added}"


def standing(table: TableSummary) -> str:
    """Say what a table waits for."""
    if table.is_ended:
        return table.verdict
    if table.is_invited:
        return f"You are invited. {terms_in_words(table)}"
    if table.is_asked:
        return "An offer waits for your answer"
    if table.status is Status.WAITING:
        return f"Waiting for players. {terms_in_words(table)}"
    if table.status is Status.PAUSED:
        return "Paused"
    movers = listed(table.names[seat] for seat in table.to_move)
    return "Your turn" if table.to_play else f"{movers} to move"


def call(table: TableSummary) -> str:
    """Say why a table that is out of view wants the player."""
    title = title_of(table.preset)
    if table.is_invited:
        host = next((seat.name for seat in table.seats if seat.is_person), "Someone")
        return f"{host} invites you to {title}"
    if table.is_ended:
        return f"{title}: {table.verdict}"
    if table.is_summoned:
        return f"Your game of {heading(table)} has begun"
    return f"Your turn in {title}" if table.to_play else f"{title} waits for you"


def rating_text(points: int, is_provisional: bool) -> str:
    """Show a rating, as new while it rests on few games."""
    return f"{points} (new)" if is_provisional else str(points)
