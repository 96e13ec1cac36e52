"""How each seat stands: its place or its chance, and at a table its rating and its clock."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from parlour.bots.strategy import Forecast
from parlour.core.text import ordinal
from parlour.core.turn import SealedTurn, SeatTurn
from parlour.hall import Aid, SeatView, Status, TableView
from parlour_tui.boards.view import BoardView, Scene
from parlour_tui.drawing.canvas import Colour
from parlour_tui.wording.tables import rating_text, terms
from parlour_tui.wording.times import clock_face

_LOW_SHARE, _LOW_SECONDS = 0.1, 10.0


class Standing(NamedTuple):
    """One seat's lines."""

    name: str
    token: str
    colour: Colour
    figures: str = ""
    """Its cell or score, and its chance; or else its final place."""
    holdings: str | None = None
    """What the game says that it has, such as its captures."""
    is_to_move: bool = False
    is_faint: bool = False
    detail: str = ""
    """Its rating."""
    is_gone: bool = False
    clock: str = ""
    is_running: bool = False
    is_low: bool = False


class Scoreboard(NamedTuple):
    """Every seat's lines, under a heading that may be the result."""

    heading: str
    standings: tuple[Standing, ...]
    is_result: bool = False
    notes: tuple[str, ...] = ()
    near: int | None = None
    """In a game for two, the seat on the near side of the board."""


def scoreboard_of(
    board: BoardView[Any, Any],
    scene: Scene[Any],
    settled: Any,
    forecast: Forecast | None,
    ending: tuple[str, Sequence[int]] | None = None,
) -> Scoreboard:
    """Say how each seat stands in the `settled` state, or by the `ending`'s words and ranks."""
    seats, turn = range(len(board.names)), board.game.turn(settled)
    heading, figures = "Players", [board.standing(scene, seat) for seat in seats]
    if ending:
        heading, ranks = ending
        scores = figures if board.game.keeps_scores else [""] * len(seats)
        teams = board.game.teams_for(len(seats))
        places = (_place(teams.places(ranks), teams.number_of(n)) for n in seats)
        figures = [f"{score} {place}".strip() for score, place in zip(scores, places, strict=True)]
    elif forecast:
        heading = "Chance to win" if forecast.exact else "Estimated chance"
        figures = [f"{figures[n]} {_percent(forecast.chances[n]):>4}".strip() for n in seats]
    standings = tuple(
        each._replace(
            figures=figures[seat],
            holdings=board.holdings(scene, seat),
            is_to_move=not ending and (turn == SeatTurn(seat) or isinstance(turn, SealedTurn)),
        )
        for seat, each in enumerate(_seated(board))
    )
    near = next(iter(scene.own_seats), 0) ^ board.is_flipped if len(seats) == 2 else None
    opening = tuple(filter(None, board.game.opening(settled).split(": ")))
    return Scoreboard(heading, standings, bool(ending), notes=opening, near=near)


def waiting_scoreboard(board: BoardView[Any, Any], view: TableView) -> Scoreboard:
    """Say who has each seat of a table that has not begun."""
    seats = zip(_seated(board), view.seats, strict=True)
    standings = tuple(each._replace(is_faint=seat.is_open) for each, seat in seats)
    is_closed = view.status is Status.CANCELLED
    return Scoreboard(view.verdict if is_closed else "Players", standings, is_result=is_closed)


def at_table(
    scoreboard: Scoreboard, view: TableView, now: float, *, is_settled: bool
) -> Scoreboard:
    """Add what only a table knows. Until the picture `is_settled`, that gives away no result."""
    standings = []
    for number, (standing, seat) in enumerate(zip(scoreboard.standings, view.seats, strict=True)):
        seconds = view.seconds_left(number, now)
        is_shown = seconds is not None and (view.is_live or not view.is_ended)
        rating = _rating(seat, has_changed=is_settled) if view.is_rated else ""
        standings.append(
            standing._replace(
                is_to_move=number in view.to_move and not view.game.timed
                if is_settled
                else standing.is_to_move,
                detail=f"bot {rating}".strip() if seat.is_program else rating,
                is_gone=number in view.away and (view.is_live or not view.clock),
                clock=clock_face(seconds or 0, is_live=view.is_live) if is_shown else "",
                is_running=number in view.running,
                is_low=is_shown and _is_low(view, seconds or 0),
            )
        )
    notes = [*scoreboard.notes]
    if any(seat.series for seat in view.seats):
        notes.append("Series " + "–".join(f"{view.seats[n].series:g}" for n, *_ in view.teams))
    if Aid.HINT in view.aids and sum(seat.is_person for seat in view.seats) > 1:
        notes.append("Hints were taken")
    if Aid.STAND_IN in view.aids:
        notes.append("A bot took a seat")
    if watchers := view.watchers:
        notes.append(f"{watchers[0] if len(watchers) == 1 else len(watchers)} watching")
    heading = terms(view).capitalize() if scoreboard.heading == "Players" else scoreboard.heading
    return scoreboard._replace(
        heading=heading or "Players", standings=tuple(standings), notes=tuple(notes)
    )


def _seated(board: BoardView[Any, Any]) -> list[Standing]:
    return [
        Standing(name, board.token(n), board.seat_colour(n)) for n, name in enumerate(board.names)
    ]


def _place(places: Sequence[int], team: int) -> str:
    """Give a place, but between two sides only who won, and to somebody alone nothing."""
    if len(places) > 2:
        return ordinal(places[team])
    return "won" if places[team] < max(places) else ""


def _is_low(view: TableView, seconds: float) -> bool:
    return view.clock is not None and seconds < max(_LOW_SHARE * view.clock.seconds, _LOW_SECONDS)


def _rating(seat: SeatView, *, has_changed: bool) -> str:
    if seat.rating is None:
        return ""
    if has_changed and seat.rating_change is not None:
        return f"{seat.rating + seat.rating_change} ({seat.rating_change:+})"
    return rating_text(seat.rating, seat.is_provisional)


def _percent(chance: float) -> str:
    """Round a chance, but never to a certainty that it is not."""
    percent = round(chance * 100)
    return f"{min(max(percent, 1), 99) if 1e-9 < chance < 1 - 1e-9 else percent}%"
