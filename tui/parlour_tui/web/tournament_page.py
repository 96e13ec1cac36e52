"""`/tournament/CODE`: standings, pairings and every board, for somebody with no account."""

import asyncio
import time
from functools import partial
from itertools import groupby

from aiohttp import web
from markupsafe import Markup

from parlour.hall import TournamentFormat, TournamentGame
from parlour_tui.web.game_page import board_picture
from parlour_tui.web.pages import Page
from parlour_tui.web.site import SITE, VISITOR, Site
from parlour_tui.wording import tournaments as words

FRESH_SECONDS = 3.0
BOARDS_DRAWN = 24
"""So many are part of the page, and live. A browser fetches the rest as it comes to them."""
_ROOM = (46, 21)
_GAMES_LISTED = 1000

routes = web.RouteTableDef()


@routes.get("/tournament/{code:[0-9A-Za-z-]{1,20}}")
async def _tournament(request: web.Request) -> web.StreamResponse:
    site, code = request.app[SITE], request.match_info["code"].upper().replace("-", "")
    await site.require_viewer(request)
    make = partial(_page, site, code, request[VISITOR].address)
    page = await site.pages.get(("tournament", code), time.monotonic() // FRESH_SECONDS, make)
    return await page.send(request)


async def _page(site: Site, code: str, address: str) -> Page:
    view = await site.hall.public_tournament(code, address)
    pictures: dict[TournamentGame, Markup] = {}
    for game in view.boards[:BOARDS_DRAWN]:
        table = await site.table(game.code or "", address)
        pictures[game] = board_picture(await table.view(), _ROOM)
        await asyncio.sleep(0)  # Players' keys get through between boards.
    games = sorted(view.games[-_GAMES_LISTED:], key=lambda each: -each.round)
    return site.page(
        "tournament.html",
        view=view,
        terms=words.terms(view),
        stage=words.winners(view) if view.podium else words.stage(view, site.hall.clock.now()),
        states=words.STATES,
        tiebreak="Performance" if view.terms.format is TournamentFormat.ARENA else "Tie-break",
        pictures=pictures,
        rounds=[(round, list(each)) for round, each in groupby(games, lambda game: game.round)],
    )
