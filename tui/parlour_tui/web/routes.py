"""The site's addresses, and the few that make up the app's page."""

import asyncio
from contextvars import Context

import msgspec
from aiohttp import web

from parlour.hall import tournament_code
from parlour_tui.drawing.themes import built_in
from parlour_tui.web import game_page, tournament_page
from parlour_tui.web.assets import assets
from parlour_tui.web.credentials import COOKIE_SECONDS, key_of
from parlour_tui.web.guard import add_headers, guard, require_own_page
from parlour_tui.web.pages import Page
from parlour_tui.web.session import BrowserSession
from parlour_tui.web.site import SITE, VISITOR, Site, browser_key
from parlour_tui.web.wire import Wire

routes = web.RouteTableDef()


def make_application(site: Site) -> web.Application:
    """Return the site with all its addresses."""
    application = web.Application(middlewares=[guard(site)], client_max_size=1024)
    application[SITE] = site
    application.on_response_prepare.append(add_headers)
    for table in (routes, game_page.routes, tournament_page.routes):
        application.add_routes(table)
    return application


@routes.get("/")
@routes.get("/join/{code:[0-9A-Za-z-]{1,20}}")
async def _app(request: web.Request) -> web.StreamResponse:
    site, code = request.app[SITE], request.match_info.get("code", "")
    is_from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if code and is_from_elsewhere and browser_key(request):  # No other site may seat a player.
        kind = "tournament" if tournament_code(code) else "table"
        text, label = f"You are invited to {kind} {code}.", f"Go to the {kind}"
        page = site.page("notice.html", text=text, link=request.path, label=label)
    else:
        page = site.page("app.html", code=code, drops_ticket=code and is_from_elsewhere)
    return await page.send(request)


@routes.get("/socket", allow_head=False)
async def _socket(request: web.Request) -> web.StreamResponse:
    require_own_page(request)
    site, wire = request.app[SITE], await Wire.accept(request)
    # Textual finds its app in a context variable, so each session starts with none.
    task = asyncio.Task(BrowserSession(site, request, wire).run(), context=Context())
    site.shared.attend(task)
    await asyncio.shield(task)
    return wire.socket


@routes.post("/remember")
async def _remember(request: web.Request) -> web.StreamResponse:
    """Turn what the app has just handed its page into a cookie, which no script can read."""
    require_own_page(request)
    visitor = request[VISITOR]
    token = request.headers.get("Parlour-Key", "")
    if key_of(token) is None:
        raise web.HTTPBadRequest
    response = web.Response(status=204)
    response.set_cookie(
        visitor.cookie_name,
        token,
        max_age=COOKIE_SECONDS,
        secure=visitor.origin.scheme == "https",
        httponly=True,
        samesite="Lax",
    )
    return response


@routes.get("/static/{name}")
async def _asset(request: web.Request) -> web.StreamResponse:
    if (page := assets().get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return await page.send(request)


@routes.get("/manifest.json")
async def _manifest(request: web.Request) -> web.StreamResponse:
    manifest = {
        "name": request.app[SITE].name,
        "start_url": "/",
        "display": "standalone",
        "background_color": built_in().background,
        "theme_color": built_in().background,
        "icons": [{"src": "/static/icon.png", "sizes": "512x512", "type": "image/png"}],
    }
    return await Page(msgspec.json.encode(manifest), "application/manifest+json").send(request)
