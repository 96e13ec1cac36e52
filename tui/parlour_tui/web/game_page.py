"""`/game/CODE`: one game as a page, a picture or a file, for somebody with no account."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from aiohttp import web
from markupsafe import Markup

from parlour.core.story import Step
from parlour.core.text import listed, quoted
from parlour.files.records import format_names, write_match
from parlour.hall import Cause, PublicTable, PublicView, Refused, Status
from parlour_tui.boards.view import BoardView, Scene, view_for
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.themes import built_in
from parlour_tui.web.pages import Page
from parlour_tui.web.picture import svg_of
from parlour_tui.web.site import SITE, VISITOR, Site
from parlour_tui.wording import tables, times

ROOM = (92, 41)
"""The cells that a board is given."""

routes = web.RouteTableDef()


class _Player(NamedTuple):
    name: str
    colour: str
    about: str
    is_to_move: bool
    clock: str
    runs_out_at: int | None
    """By the wall clock, while a clock for one sitting is running."""


class _Move(NamedTuple):
    ply: int
    text: str


def board_picture(view: PublicView, room: tuple[int, int] = ROOM) -> Markup:
    """Have the game's own board paint a position, in at most so many cells."""
    canvas = _board(view).paint(Scene(view.state), *room)
    return svg_of(canvas, f"The board of {tables.heading(view.table)}")


@routes.get("/game/{code:[0-9A-Za-z-]{1,20}}")
@routes.get("/game/{code:[0-9A-Za-z-]{1,20}}.{form:[0-9a-z]{1,10}}")
async def _game(request: web.Request) -> web.StreamResponse:
    site, form = request.app[SITE], request.match_info.get("form", "")
    await site.require_viewer(request)
    table = await site.table(request.match_info["code"], request[VISITOR].address)
    ply = _ply_asked(request, table)
    make: Callable[[], Awaitable[Page]]
    if form == "svg":
        make = partial(_picture, table, ply)
    elif form:
        make, ply = partial(_file, table, form), None
    else:
        make = partial(_page, site, table, ply)
    page = await site.pages.get((table.code, form, ply), (table.version, site.name), make)
    return await page.send(request)


def _ply_asked(request: web.Request, table: PublicTable) -> int | None:
    if (typed := request.query.get("move")) is None:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", typed):
        raise Refused(f"A move is given by its number, and {quoted(typed)} is none.")
    return int(typed) if int(typed) < table.ply else None


async def _picture(table: PublicTable, ply: int | None) -> Page:
    return Page(board_picture(await table.view(ply)), "image/svg+xml")


async def _file(table: PublicTable, form: str) -> Page:
    match = await table.match()
    if form not in (forms := format_names(match)):
        choices = listed([*forms, "svg"], "or")
        raise Refused(f"This game comes as {choices}.", code=Cause.NOT_FOUND)

    def write() -> Page:
        return Page(write_match(match, form).text, "text/plain", file_name=f"{table.code}.{form}")

    return await asyncio.to_thread(write)


async def _page(site: Site, table: PublicTable, ply: int | None) -> Page:
    view = await table.view(ply)
    summary = view.table
    try:
        forms = format_names(await table.match()) if summary.ply else []
    except Refused:
        forms = []
    rows = _move_rows(view.story)
    plies = [move.ply for _, moves in rows for move in moves if move.ply <= view.ply]
    return site.page(
        "game.html",
        view=view,
        code=table.code,
        title=tables.title_of(summary.preset),
        heading=tables.heading(summary),
        terms=tables.terms_in_words(summary),
        standing=tables.standing(summary),
        is_live=not summary.is_ended and ply is None,
        has_open_seat=summary.status is Status.WAITING and any(s.is_open for s in summary.seats),
        players=_players(view, site.hall.clock.now()),
        board=board_picture(view),
        rows=rows,
        current=max(plies, default=None),
        forms=forms,
    )


def _board(view: PublicView) -> BoardView[Any, Any]:
    return view_for(view.game, Look(built_in()), view.table.names)


def _players(view: PublicView, now: float) -> list[_Player]:
    table, board, players = view.table, _board(view), []
    for number, seat in enumerate(table.seats):
        about = [board.standing(Scene(view.state), number)]
        if seat.rating and table.is_rated:
            about.insert(0, f"rated {seat.rating}")
        left = table.seconds_left(number, now)
        is_running = table.is_live and number in table.running
        player = _Player(
            name=table.names[number],
            colour=board.seat_colour(number),
            about=" · ".join(filter(None, about)),
            is_to_move=number in table.to_move and view.later is None,
            # A page outlives the moment at which it is made, which suits no clock by the day.
            clock=times.clock_face(left, is_live=True)
            if left is not None and table.is_live
            else "",
            runs_out_at=round(time.time() + left) if left is not None and is_running else None,
        )
        players.append(player)
    return players


def _move_rows(story: tuple[Step, ...]) -> list[tuple[int | None, list[_Move]]]:
    """Return a numbered row for each round where a game lists its moves, and else its remarks."""
    if notated := [step for step in story if step.notation]:
        return [
            (number, [_Move(step.ply, step.notation or "") for step in steps])
            for number, steps in groupby(notated, lambda step: step.round)
        ]
    told = (_Move(step.ply, ". ".join(each.text for each in step.remarks)) for step in story)
    return [(None, [move]) for move in told]
