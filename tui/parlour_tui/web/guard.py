"""What every request has to pass, and the headers that every answer gets."""

import logging
import re
from contextlib import suppress
from fnmatch import fnmatchcase
from http import HTTPStatus
from ipaddress import IPv4Address, IPv6Address, ip_address
from math import ceil

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

from parlour.core.errors import ParlourError
from parlour.hall import Cause, Meter, Refused, Unavailable
from parlour_tui.allowance import Allowance
from parlour_tui.server.addresses import limited_address
from parlour_tui.server.app import CRASHED
from parlour_tui.web.connection import Connection
from parlour_tui.web.site import MEMBERS_ONLY, SITE, VISITOR, Site, Visitor
from parlour_tui.wording.speech import AWAY

REQUESTS_A_PLACE, REQUESTS_A_SECOND = 20, 2
"""An address may send so many for each connection that it is allowed."""
UNKNOWN_HOST = (
    "This hall does not go by that name. Its host can set web_address in parlour.toml, and"
    " behind a proxy needs --behind-proxy."
)
OTHER_SITE = "Only this hall's own page can do that."
IN_CLEAR = "This hall can be reached only by https, since passwords would cross in clear."

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # A table's code is all that guards it, so it goes to no other site, cache or search engine.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
    "X-Robots-Tag": "noindex, nofollow",
    "Server": "Parlour",
}
_HOST = re.compile(r"([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?", re.ASCII | re.IGNORECASE)
_STATUSES: dict[str, HTTPStatus] = {
    Cause.NOT_ALLOWED: HTTPStatus.FORBIDDEN,
    Cause.SECRET: HTTPStatus.FORBIDDEN,
    Cause.RATE_LIMITED: HTTPStatus.TOO_MANY_REQUESTS,
    Cause.INVALID: HTTPStatus.BAD_REQUEST,
}
_TIDY_ABOVE = 1000

log = logging.getLogger(__name__)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    """Give an answer the headers that keep other sites out."""
    response.headers.update(_HEADERS)


def require_own_page(request: web.Request) -> None:
    """Refuse a request that this site's own page did not send."""
    if request.headers.get(hdrs.ORIGIN, "").lower() != str(request[VISITOR].origin):
        raise web.HTTPForbidden(text=OTHER_SITE)


def guard(site: Site) -> Middleware:
    """Return what finds out who is asking, limits them, and turns refusals into pages."""
    allowances: dict[str, Allowance] = {}
    tidy_above = _TIDY_ABOVE

    def count(address: str) -> None:
        nonlocal allowances, tidy_above
        if address not in allowances:
            if len(allowances) > tidy_above:
                allowances = {each: left for each, left in allowances.items() if not left.is_whole}
                tidy_above = _TIDY_ABOVE + 2 * len(allowances)
            places = site.shared.settings.max_per_address
            allowances[address] = Allowance(REQUESTS_A_PLACE * places, REQUESTS_A_SECOND * places)
        if allowances[address].left < 1:
            text = "Too many requests from your address."
            raise web.HTTPTooManyRequests(text=text, headers={hdrs.RETRY_AFTER: "1"})
        allowances[address].spend()

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if (connection := site.connections.get(request.protocol)) is None:
            raise web.HTTPBadRequest  # It has hung up already.
        with connection.answering():
            try:
                count(address := _address(site, request, connection))
                request[VISITOR] = Visitor(address, _origin(site, request), connection)
            except web.HTTPException as refusal:
                refusal.force_close()
                raise
            Meter(site.hall.quotas.of(address)).begin()
            return await _answer(request, handler)

    return check


async def _answer(request: web.Request, handler: Handler) -> web.StreamResponse:
    retry_after = None
    try:
        return await handler(request)
    except web.HTTPNotFound:
        status, text = HTTPStatus.NOT_FOUND, "There is no such page."
    except (web.HTTPException, ConnectionError):
        raise
    except Unavailable:  # Its own words may name a path or a host of the server.
        status, text = HTTPStatus.SERVICE_UNAVAILABLE, AWAY
    except ParlourError as error:
        status, text = _STATUSES.get(error.code, HTTPStatus.NOT_FOUND), str(error)
        retry_after = error.retry_after if isinstance(error, Refused) else None
    except Exception:
        log.exception("A request from %s failed", request[VISITOR].address)
        status, text = HTTPStatus.INTERNAL_SERVER_ERROR, CRASHED
    link, label = "/", "Go to the hall"
    if text == MEMBERS_ONLY and request.path.startswith("/game/"):
        link, label = f"/join/{request.match_info['code']}", "Log in"
    page = request.app[SITE].page("notice.html", text=text, link=link, label=label)
    response = await page.send(request, status)
    if retry_after:
        response.headers[hdrs.RETRY_AFTER] = str(ceil(retry_after))
    return response


def _address(site: Site, request: web.Request, connection: Connection) -> str:
    forwarded = request.headers.getall(hdrs.X_FORWARDED_FOR, ())
    if not (site.settings.is_behind_proxy and forwarded):
        return connection.address
    try:  # The proxy adds the last, and the client may have made up any before it.
        return limited_address(forwarded[-1].rpartition(",")[2].strip())
    except ValueError:
        raise web.HTTPBadRequest(text="X-Forwarded-For does not end in an address.") from None


def _origin(site: Site, request: web.Request) -> URL:
    """Return the site that was asked for. A stranger's name can be pointed at this machine."""
    settings, host = site.settings, request.headers.get(hdrs.HOST, "")
    try:
        name = URL(f"http://{host}").raw_host if _HOST.fullmatch(host) else None
    except ValueError:
        name = None
    if not (name and _is_ours(site, request, name)):
        raise web.HTTPMisdirectedRequest(text=UNKNOWN_HOST)
    scheme = "https" if settings.tls else "http"
    if settings.is_behind_proxy:
        usual = "http" if is_loopback(name) else "https"
        scheme = (
            "https" if request.headers.get(hdrs.X_FORWARDED_PROTO, usual) == "https" else "http"
        )
        if scheme == "http" and not is_loopback(name):
            raise web.HTTPForbidden(text=IN_CLEAR)
    origin = URL(f"{scheme}://{host}").origin()
    if settings.tls and not request.secure:
        raise web.HTTPTemporaryRedirect(origin.with_path(request.path).with_query(request.query))
    return origin


def _is_ours(site: Site, request: web.Request, name: str) -> bool:
    if address := site.hall.config.web_address:
        if name == URL(address).raw_host:
            return True
    elif site.settings.is_behind_proxy and hdrs.X_FORWARDED_FOR in request.headers:
        return True  # The proxy has chosen by name, and no page can add that to a WebSocket.
    known = (each.lower() for each in ("localhost", *site.settings.names))
    return bool(_as_address(name)) or any(fnmatchcase(name, each) for each in known)


def is_loopback(name: str) -> bool:
    """Whether a host's name or address means the browser's own machine."""
    address = _as_address(name)
    return address.is_loopback if address else name == "localhost"


def _as_address(name: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(name)
    return None
