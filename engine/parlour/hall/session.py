"""One user's stay in the hall, from logging in to logging out: the one way in."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from parlour.bots.strategy import Forecast
from parlour.core.game import Game
from parlour.hall.accounts.link import Link, Ping
from parlour.hall.accounts.own import OwnAccount
from parlour.hall.caller import Caller
from parlour.hall.errors import Refused
from parlour.hall.events import Listeners
from parlour.hall.library.library import Library
from parlour.hall.lobby.lobby import Lobby
from parlour.hall.ratings.records import Records
from parlour.hall.services import Services
from parlour.hall.tables.matchmaking import Matchmaker
from parlour.hall.tables.own import OwnTables
from parlour.hall.tables.views import TableView
from parlour.hall.tasks import Refresher
from parlour.store import members, users
from parlour.store.backend import Unavailable
from parlour.store.database import TROUBLE

if TYPE_CHECKING:
    from parlour.hall.study.puzzles import Puzzles
    from parlour.hall.study.reviews import Reviews

T = TypeVar("T")


class Session:
    """Got from `Hall.enter`. Commands go in through its parts, and views come out.

    All that it does is done as its user, or as their guests. A command that is refused raises a
    `ParlourError`, whose `code` is for programs and whose message is for people.
    """

    def __init__(self, hall: Services, caller: Caller, ping: Ping | None) -> None:
        self._hall = hall
        self._caller = caller
        self._link = Link(hall.presence, hall.tasks, caller, ping)
        self._reload = Refresher(hall.tasks, self.refresh, gap=0.2).ask
        self._subscriptions = ExitStack()
        self.user = caller.user
        self.changed: Listeners[[]] = Listeners()
        """Told when the list of tables, the account, `trouble` or `is_open` may have changed."""
        self.account = OwnAccount(hall, caller)
        self.lobby = Lobby(hall, caller)
        self.tables = OwnTables(hall, caller, self._reload, self._on_view)
        self.start = Matchmaker(hall, caller, self.tables)
        self.records = Records(hall, caller)
        self.library = Library(hall.database, hall.limits, hall.compute, caller.user)

    @cached_property
    def reviews(self) -> "Reviews":
        """Judging finished games."""
        from parlour.hall.study.reviews import Reviews

        return Reviews(self._hall, self._caller)

    @cached_property
    def puzzles(self) -> "Puzzles":
        """Today's puzzle, and others."""
        from parlour.hall.study.puzzles import Puzzles

        return Puzzles(self._hall, self._caller)

    @property
    def is_open(self) -> bool:
        """False once the user has logged out, or their account has been removed."""
        return self._caller.is_open

    @property
    def trouble(self) -> str | None:
        """What is wrong with the hall just now, if anything is."""
        return self._hall.database.trouble

    def now(self) -> float:
        """Return hall time, in which views give clocks and deadlines."""
        return self._hall.clock.now()

    async def forecast(self, game: Game[Any], state: Any) -> Forecast | None:
        """Return each seat's chance of winning from a state that the player has."""
        return await self._hall.compute.forecast(game, state)

    async def work_out(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a slow, pure function in another process, or raise `ComputeFailed`."""
        return await self._hall.compute.odds.run(function, *arguments)

    async def begin(self, *, is_seen: bool) -> None:
        """Read what is the user's, and with `is_seen` show them as online."""
        subscribe, on_exit = self._hall.signals.subscribe, self._subscriptions.callback
        on_exit(subscribe(users.user_topic(self.user.id), self._reload))
        on_exit(subscribe(TROUBLE, lambda _: self.changed.tell()))
        await self.refresh()
        self._caller.require_open()
        if is_seen:
            await self._link.open()

    async def refresh(self) -> None:
        """Read the user's tables, mutes and settings again."""
        user, caller = self.user, self._caller
        settings, memberships, caller.muted = await self._hall.database.read(
            lambda tx: (
                users.settings(tx, user),
                members.of_user(tx, user.id),
                users.muted(tx, user),
            )
        )
        self.account.settings = settings or {}
        caller.is_open = caller.is_open and settings is not None
        self.tables.take_in(memberships)
        self.changed.tell()

    async def close(self) -> None:
        """Log out. Seats and tabs stay as they are, for the next session."""
        await self._hall.tasks.finish(self._close())

    async def _close(self) -> None:
        self._caller.is_open = False
        self._subscriptions.close()
        await self._link.close()
        with suppress(Refused, Unavailable):
            await self.tables.release_all()

    def _on_view(self, view: TableView) -> None:
        if _is_playing_live(view):
            handles = self.tables.handles
            self._link.watch(lambda: any(_is_playing_live(h.view) for h in handles.values()))


def _is_playing_live(view: TableView) -> bool:
    return view.is_live and bool(view.own_seats) and not view.is_ended
