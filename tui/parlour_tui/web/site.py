"""What a request's handler is given: the worker's site, and who is asking."""

import time
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web
from yarl import URL

from parlour.hall import Cause, Key, Listeners, PublicTable, Refused, SignUp, User
from parlour_tui.server.shared import Shared
from parlour_tui.web.connection import Connection
from parlour_tui.web.credentials import key_of
from parlour_tui.web.pages import Page, PageCache
from parlour_tui.web.settings import WebSettings

MEMBERS_ONLY = (
    "This hall shows its games only to its members. Log in to watch, or have this browser"
    " remembered."
)

_TABLES_HELD = 200
_HOLD_SECONDS = 60.0


@dataclass(frozen=True)
class Visitor:
    """Whoever sent a request, as far as that can be believed."""

    address: str
    origin: URL
    """This site, as their browser names it."""
    connection: Connection

    @property
    def cookie_name(self) -> str:
        """Cookies know no ports, and with this prefix no neighbouring site can set one."""
        return f"{'__Host-' if self.origin.scheme == 'https' else ''}parlour-{self.origin.port}"


class Site:
    """What all the requests to one worker share."""

    def __init__(self, shared: Shared, settings: WebSettings) -> None:
        self.shared = shared
        self.hall = shared.hall
        self.settings = settings
        self.pages = PageCache()
        self.connections: dict[object, Connection] = {}
        """Each under aiohttp's protocol for it."""
        self.closing: Listeners[[]] = Listeners()
        self._tables: dict[str, tuple[float, PublicTable]] = {}

    @property
    def name(self) -> str:
        """What the hall is called."""
        return self.hall.config.name or "Parlour"

    def page(self, template: str, **values: object) -> Page:
        """Fill in a template that extends `base.html`."""
        return Page.of(template, hall=self.name, **values)

    async def remembered(self, request: web.Request) -> User | None:
        """Return the player who had this browser remembered, unless they are banned."""
        with suppress(Refused):
            return await self.hall.key_owner(key) if (key := browser_key(request)) else None
        return None

    async def require_viewer(self, request: web.Request) -> None:
        """Refuse a stranger, in a hall that shows its pages only to its members."""
        config = self.hall.config
        is_shown = config.sign_up is SignUp.OPEN or config.public_pages
        if not (is_shown or await self.remembered(request)):
            raise Refused(MEMBERS_ONLY, code=Cause.NOT_ALLOWED)

    async def table(self, code: str, address: str) -> PublicTable:
        """Return a table, which is then held for a minute, so that its followers cost no query."""
        tables, now = self._tables, time.monotonic()
        while tables and (
            len(tables) > _TABLES_HELD or tables[next(iter(tables))][0] < now - _HOLD_SECONDS
        ):
            del tables[next(iter(tables))]
        if held := tables.get(code.upper()):
            return held[1]
        table = await self.hall.public_table(code, address)
        return tables.setdefault(table.code, (now, table))[1]


SITE = web.AppKey("site", Site)
VISITOR = web.RequestKey("visitor", Visitor)


def browser_key(request: web.Request) -> Key | None:
    """Return the key in a request's cookie, which may be nobody's."""
    return key_of(request.cookies.get(request[VISITOR].cookie_name, ""))
