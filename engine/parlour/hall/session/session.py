"""One user's stay in the hall, from logging in to logging out: the one way in."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from parlour.bots.strategy import Forecast
from parlour.core.game import Game
from parlour.hall.caller import Caller
from parlour.hall.errors import Refused
from parlour.hall.events import Listeners
from parlour.hall.library.library import Library
from parlour.hall.moderation.bulletin import Bulletin
from parlour.hall.quota import Meter
from parlour.hall.services import Services
from parlour.hall.session.admissions import Admissions
from parlour.hall.session.agenda import Agenda
from parlour.hall.session.friends import Friends
from parlour.hall.session.link import Link, Ping
from parlour.hall.session.lobby import Lobby
from parlour.hall.session.matchmaking import Matchmaker
from parlour.hall.session.moderation import Moderation
from parlour.hall.session.notices import Notices, Standing
from parlour.hall.session.own_account import OwnAccount
from parlour.hall.session.own_tables import OwnTables
from parlour.hall.session.records import Records
from parlour.hall.session.reports import Reports
from parlour.hall.session.tournaments import Tournaments
from parlour.hall.tables.views import TableView
from parlour.hall.tasks import Refresher
from parlour.store import members, users
from parlour.store.backend import Unavailable
from parlour.store.database import TROUBLE
from parlour.store.homework import HOMEWORK
from parlour.store.users import User

if TYPE_CHECKING:
    from parlour.hall.session.club import Club
    from parlour.hall.session.practice import Practice
    from parlour.hall.study.puzzles import Puzzles
    from parlour.hall.study.reviews import Reviews

T = TypeVar("T")


class Session:
    """A logged-in user's commands and views, in parts. `Hall.enter` gives one.

    All that it does is done as its user, or as their guests. A command that is refused raises a
    `ParlourError`, whose `code` is for programs and whose message is for people.
    """

    def __init__(self, hall: Services, caller: Caller, ping: Ping | None, client: str) -> None:
        self._hall = hall
        self._caller = caller
        self._link = Link(hall.presence, hall.tasks, caller, ping)
        self._reload = Refresher(hall.tasks, self._refresh_within_quota, gap=0.2).ask
        self._client = client
        self._admissions = Admissions(hall, caller, self._reload)
        self._subscriptions = ExitStack()
        self.user = caller.user
        self.changed: Listeners[[]] = Listeners()
        """Told when the tables, account, agenda, `notices`, `trouble` or `is_open` may change."""
        self.notices = Notices(hall.bulletins)
        self.account = OwnAccount(hall, caller, self._admissions)
        self.reports = Reports(hall, caller)
        self.moderation = Moderation(hall, caller)
        self.lobby = Lobby(hall, caller)
        self.tables = OwnTables(hall, caller, self._reload, self._on_view)
        self.start = Matchmaker(hall, caller, self.tables)
        self.records = Records(hall, caller)
        self.agenda = Agenda(hall.database, caller, self.changed.tell)
        self.friends = Friends(hall, caller, self.agenda)
        self.tournaments = Tournaments(hall, caller, self._subscriptions)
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

    @cached_property
    def practice(self) -> "Practice":
        """Homework, and the day's contest."""
        from parlour.hall.session.practice import Practice

        return Practice(self._hall, self._caller, self.tables, self.agenda)

    @cached_property
    def club(self) -> "Club":
        """What a moderator can do to run a club."""
        from parlour.hall.session.club import Club

        return Club(self._hall, self._caller)

    @property
    def is_open(self) -> bool:
        """False once the user has logged out, or the hall has ended their session."""
        return self._caller.is_open

    @property
    def farewell(self) -> str:
        """Why the hall has ended the session, if it has. A client shows it, and closes."""
        return self._caller.farewell

    @property
    def bulletin(self) -> Bulletin:
        """The hall's name, what its host has to say, and which accounts are bots'."""
        return self._hall.bulletins.current

    @property
    def trouble(self) -> str | None:
        """What is wrong with the hall just now, if anything is."""
        return self._hall.database.trouble

    @property
    def lag(self) -> float:
        """The seconds of a round trip to the player, as measured while they play against time."""
        return self._caller.lag

    def now(self) -> float:
        """Return hall time, in which views give clocks and deadlines."""
        return self._hall.clock.now()

    async def forecast(self, game: Game[Any], state: Any) -> Forecast | None:
        """Return each seat's chance of winning from a state that the player has."""
        if await self._hall.tables.rated_positions.include(self._caller.user_ids, game, [state]):
            return None
        return await self._hall.compute.forecast(game, state)

    async def work_out(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a slow, pure function in another process, or raise `ComputeFailed`."""
        return await self._hall.compute.odds.run(function, *arguments)

    async def begin(self, *, is_seen: bool) -> None:
        """Read what is the user's, and with `is_seen` show them as online."""
        subscribe, on_exit = self._hall.signals.subscribe, self._subscriptions.callback
        await self._admissions.add(self.user, self._client)
        await self._hall.bulletins.load()
        on_exit(self._hall.bulletins.changed.add(self.changed.tell))
        on_exit(subscribe(TROUBLE, lambda _: self.changed.tell()))
        await self.refresh()
        self._caller.require_open()
        if is_seen:
            reload = Refresher(self._hall.tasks, self.agenda.refresh, gap=0.2).ask
            for topic in (users.agenda_topic(self.user.id), HOMEWORK):
                on_exit(subscribe(topic, reload))
            await self.agenda.refresh()
            await self._link.open()

    async def refresh(self) -> None:
        """Read the user's tables, mutes, settings and standing again."""
        user, caller = self.user, self._caller
        settings, memberships, caller.muted, standing, farewells = await self._hall.database.read(
            lambda tx: (
                users.settings(tx, user),
                members.of_user(tx, user.id),
                users.muted(tx, user),
                Standing.of(tx, user),
                self._admissions.farewells(tx),
            )
        )
        self.account.settings = settings or {}
        caller.role = standing.role
        self.notices.take_in(standing)
        for each, farewell in farewells.items():
            self._show_out(each, farewell)
        self.tables.take_in(memberships)
        self.changed.tell()

    async def close(self) -> None:
        """Log out. Seats and tabs stay as they are, for the next session."""
        await self._hall.tasks.finish(self._close())

    async def _refresh_within_quota(self) -> None:
        """Each of an account's sessions does this at each change, so it counts as their work."""
        Meter(quota := self._hall.quotas.of(self.user.id)).begin()
        await quota.wait()
        await self.refresh()

    async def _close(self) -> None:
        self._caller.is_open = False
        self._subscriptions.close()
        self.lobby.let_go()
        await self._link.close()
        with suppress(Refused, Unavailable):
            await self.tables.release_all()
        await self._admissions.close()

    def _show_out(self, user: User, farewell: str) -> None:
        caller = self._caller
        if user in caller.guests:
            caller.guests.remove(user)
            self.notices.show_out(user, farewell)
            self._hall.tasks.start(self._admissions.drop(user))
        elif user == self.user and caller.is_open:
            caller.is_open, caller.farewell = False, farewell
            self._hall.tasks.start(self._close())  # A stalled client must not stay online.

    def _on_view(self, view: TableView) -> None:
        if _is_playing_live(view):
            handles = self.tables.handles
            self._link.watch(lambda: any(_is_playing_live(h.view) for h in handles.values()))


def _is_playing_live(view: TableView) -> bool:
    return (
        (view.is_live or view.game.timed is not None) and bool(view.own_seats) and not view.is_ended
    )
