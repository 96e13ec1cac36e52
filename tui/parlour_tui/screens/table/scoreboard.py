"""How each seat stands: its place or its chance, and at a table its rating and its clock."""

from collections.abc import Sequence
from typing import Any

from parlour.bots.strategy import Forecast
from parlour.core.text import ordinal
from parlour.core.turn import SealedTurn, SeatTurn
from parlour.hall import Aid, SeatView, Status, TableView
from parlour_tui.boards.view import BoardView, Scene
from parlour_tui.screens.table.panel import Scoreboard, Standing
from parlour_tui.wording.tables import rating_text, terms
from parlour_tui.wording.times import clock_face

_LOW_SHARE, _LOW_SECONDS = 0.1, 10.0


def scoreboard_of(
    board: BoardView[Any, Any],
    scene: Scene[Any],
    settled: Any,
    forecast: Forecast | None,
    ending: tuple[str, Sequence[int]] | None = None,
) -> Scoreboard:
    """Say how each seat stands in the `settled` state, or by the `ending`'s words and ranks."""
    names, turn = board.names, board.game.turn(settled)
    heading, verdicts = "Players", [""] * len(names)
    if ending:
        heading = ending[0]
        verdicts = [ordinal(rank) for rank in ending[1]] if len(ending[1]) > 1 else verdicts
    elif forecast:
        heading = "Chance to win" if forecast.exact else "Estimated chance"
        verdicts = [_percent(chance) for chance in forecast.chances]
    longest = max(map(len, verdicts))
    standings = [
        Standing(
            name,
            "│".join(filter(None, (board.standing(scene, n), verdicts[n].rjust(longest)))),
            not ending and (turn == SeatTurn(n) or isinstance(turn, SealedTurn)),
        )
        for n, name in enumerate(names)
    ]
    return Scoreboard(heading, tuple(standings), is_result=bool(ending))


def at_table(
    scoreboard: Scoreboard, view: TableView, now: float, *, is_settled: bool
) -> Scoreboard:
    """Add what only a table knows. Until the picture `is_settled`, that gives away no result."""
    shows_ratings = sum(seat.is_person or seat.is_open for seat in view.seats) > 1
    standings = []
    for number, (standing, seat) in enumerate(zip(scoreboard.standings, view.seats, strict=True)):
        seconds = view.seconds_left(number, now)
        is_shown = seconds is not None and (view.is_live or not view.is_ended)
        standings.append(
            standing._replace(
                is_to_move=number in view.to_move and not view.game.timed
                if is_settled
                else standing.is_to_move,
                detail=("bot " if seat.is_program else "") + _rating(seat, has_changed=is_settled)
                if shows_ratings
                else "",
                is_gone=number in view.away and (view.is_live or not view.clock),
                clock=clock_face(seconds or 0, is_live=view.is_live) if is_shown else "",
                is_running=number in view.running,
                is_low=is_shown and _is_low(view, seconds or 0),
            )
        )
    notes = []
    if any(seat.series for seat in view.seats):
        notes.append("Series " + "–".join(f"{seat.series:g}" for seat in view.seats))
    if shows_ratings and Aid.HINT in view.aids:
        notes.append("Hints were taken")
    if view.watchers:
        notes.append(f"{len(view.watchers)} watching: {', '.join(view.watchers[:8])}")
    heading = terms(view).capitalize() if scoreboard.heading == "Players" else scoreboard.heading
    return Scoreboard(heading or "Players", tuple(standings), scoreboard.is_result, tuple(notes))


def waiting_scoreboard(view: TableView) -> Scoreboard:
    """Say who has each seat of a table that has not begun."""
    seats = zip(view.names, view.seats, strict=True)
    standings = tuple(Standing(name, is_faint=seat.is_open) for name, seat in seats)
    is_closed = view.status is Status.CANCELLED
    return Scoreboard(view.verdict if is_closed else "Players", standings, is_result=is_closed)


def _is_low(view: TableView, seconds: float) -> bool:
    return view.clock is not None and seconds < max(_LOW_SHARE * view.clock.seconds, _LOW_SECONDS)


def _rating(seat: SeatView, *, has_changed: bool) -> str:
    if seat.rating is None:
        return ""
    if has_changed and seat.rating_change is not None:
        return f"{seat.rating}{seat.rating_change:+}"
    return rating_text(seat.rating, seat.is_provisional)


def _percent(chance: float) -> str:
    """Round a chance, but never to a certainty that it is not."""
    percent = round(chance * 100)
    return f"{min(max(percent, 1), 99) if 1e-9 < chance < 1 - 1e-9 else percent:2}%"
