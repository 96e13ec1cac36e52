"""Views as JSON."""

from typing import Any, TypeAlias

from parlour.core.errors import ParlourError
from parlour.hall import (
    ChatLine,
    Session,
    Status,
    TableHandle,
    TableSummary,
    TournamentSummary,
    TournamentView,
)

Document: TypeAlias = dict[str, Any]


def listed_table(table: TableSummary, now: float) -> Document:
    """Return as much of a table as can be said without opening it."""
    offer = table.offer
    return {
        "code": table.code,
        "preset": table.preset,
        "status": table.status,
        "rated": table.is_rated,
        "clock": table.clock and str(table.clock),
        "seat": next(iter(table.own_seats), None),
        "seats": [_seat(table, number, now) for number in range(len(table.seats))],
        "teams": [*map(list, table.teams)],
        "ply": table.ply,
        "to_move": table.to_move,
        "invited": table.is_invited,
        "offer": offer and {"kind": offer.kind, "seat": offer.seat, "pending": offer.pending},
        "result": table.result,
        "ending": table.ending,
        "tournament": table.tournament,
        "legal": [],
        "moves": [],
        "ranks": None,
        "board": [],
        "chat": [],
    }


def whole_table(handle: TableHandle, now: float) -> Document:
    """Return a table as its viewer may see it."""
    view = handle.view
    return listed_table(view, now) | {
        "rules": view.game.rules(),
        "legal": list(view.game.moves(view.state, view.to_play[0])) if view.to_play else [],
        "moves": handle.moves,
        "ranks": view.ranks,
        "board": list(view.game.diagram(view.state, view.names)),
        "chat": [_chat_line(line) for line in view.story if isinstance(line, ChatLine)],
        "actions": sorted(view.actions),
        "away": view.away,
        "watchers": view.watchers,
        "news": view.news,
        "rematch": view.rematch,
        "premove": view.premove,
    }


async def opened_table(session: Session, table: TableSummary) -> Document:
    """Return one of a list's tables whole, or as it is listed if it cannot be read."""
    try:
        return whole_table(await session.tables.look(table.code), session.now())
    except ParlourError as error:
        if error.code != "unreadable":
            raise
        return listed_table(table, session.now()) | {"status": Status.UNREADABLE}


def described(value: object, now: float) -> object:
    """Return part of a message with its tables, tournaments and lines of chat as documents."""
    match value:
        case TableHandle():
            return whole_table(value, now)
        case TableSummary():
            return listed_table(value, now)
        case TournamentView():
            return _whole_tournament(value, now)
        case TournamentSummary():
            return _listed_tournament(value, now)
        case ChatLine():
            return _chat_line(value)
        case dict():
            return {key: described(each, now) for key, each in value.items()}
        case list() | tuple():
            return [described(each, now) for each in value]
    return value


def _listed_tournament(tournament: TournamentSummary, now: float) -> Document:
    terms, next_round_at, ends_at = tournament.terms, tournament.next_round_at, tournament.ends_at
    return {
        "code": tournament.code,
        "name": tournament.name,
        "organiser": tournament.organiser and tournament.organiser.name,
        "preset": terms.preset,
        "format": terms.format,
        "clock": terms.clock and str(terms.clock),
        "rated": terms.is_rated,
        "private": not terms.is_public,
        "status": tournament.status,
        "round": tournament.round,
        "rounds": tournament.last_round or None,
        "starts_at": tournament.starts_at,
        "next_round_in": None if next_round_at is None else max(next_round_at - now, 0),
        "seconds_left": None if ends_at is None else max(ends_at - now, 0),
        "state": tournament.own_state,
    }


def _whole_tournament(view: TournamentView, now: float) -> Document:
    shown = ("name", "rank", "points", "tiebreak", "rating", "bot", "state")
    return _listed_tournament(view, now) | {
        "standings": [{key: getattr(each, key) for key in shown} for each in view.standings],
        "games": [
            {
                "number": each.number + 1,
                "round": each.round,
                "code": each.code,
                "names": each.names,
                "ranks": each.ranks,
                "result": each.score,
                "corrected": each.is_corrected,
            }
            for each in view.games
        ],
        "chat": [_chat_line(line) for line in view.chat],
    }


def _chat_line(line: ChatLine) -> Document:
    return {"number": line.number, "name": line.user.name, "text": line.text}


def _seat(table: TableSummary, number: int, now: float) -> Document:
    seat, seconds = table.seats[number], table.seconds_left(number, now)
    return {
        "name": seat.name or None,
        "bot": seat.bot,
        "program": seat.is_program,
        "open": seat.is_open,
        "rating": seat.rating,
        "provisional": seat.is_provisional,
        "rating_change": seat.rating_change,
        "series": seat.series,
        "seconds": None if seconds is None else round(seconds, 3),
    }
