"""The parts of the hall that all sessions in one process share."""

from contextlib import AsyncExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from parlour.hall.accounts.logins import Accounts
from parlour.hall.accounts.presence import Presence
from parlour.hall.clock import HallClock
from parlour.hall.config import Config, ConfigFile
from parlour.hall.events import Signals
from parlour.hall.limits import Limits
from parlour.hall.quota import Quotas, metered
from parlour.hall.stalls import Stalls
from parlour.hall.tasks import BackgroundTasks
from parlour.store.database import Database

if TYPE_CHECKING:
    from parlour.hall.compute.pools import Compute
    from parlour.hall.moderation.bulletin import Bulletins
    from parlour.hall.noticeboard import Noticeboard
    from parlour.hall.tables.registry import TableRegistry
    from parlour.hall.tournaments.director import Director
    from parlour.hall.tournaments.views import TournamentViews


class Services:
    """The database, and all else that the sessions of one process share.

    What lies behind the login is imported on first use, so that the login comes sooner.
    """

    def __init__(self, location: str | Path, limits: Limits, config: ConfigFile) -> None:
        self.limits = limits
        self._config = config
        self.signals = Signals()
        self.tasks = BackgroundTasks()
        self.quotas = Quotas()
        self.database = Database(location, self.signals.deliver, metered, self.signals.is_wanted)
        self.clock = HallClock(self.database)
        self.stalls = Stalls(self.clock)
        self.accounts = Accounts(self.database, limits, config)
        self.presence = Presence(self.database, self.signals, self.tasks)
        self._pools = AsyncExitStack()

    @property
    def config(self) -> Config:
        """What the host has chosen. The signal `CONFIG` tells this process of each change."""
        return self._config.current

    @cached_property
    def bulletins(self) -> "Bulletins":
        """What the host has to say to everyone."""
        from parlour.hall.moderation.bulletin import Bulletins

        return Bulletins(self.database, self.signals, self.tasks, self._config)

    @cached_property
    def noticeboard(self) -> "Noticeboard":
        """What everyone sees in common."""
        from parlour.hall.noticeboard import Noticeboard

        return Noticeboard(self.database, self.signals, self.tasks, self.clock, self.presence)

    @cached_property
    def tables(self) -> "TableRegistry":
        """The tables that are live in this process."""
        from parlour.hall.tables.registry import TableRegistry

        return TableRegistry(
            self.database,
            self.signals,
            self.tasks,
            self.compute,
            self.clock,
            self.presence,
            self.quotas,
        )

    @cached_property
    def director(self) -> "Director":
        """What runs tournaments."""
        from parlour.hall.tournaments.director import Director

        return Director(
            self.database, self.tasks, self.clock, self.compute, self.tables, self.limits
        )

    @cached_property
    def tournament_views(self) -> "TournamentViews":
        """The tournaments that are being looked at."""
        from parlour.hall.tournaments.views import TournamentViews

        return TournamentViews(self.database, self.signals, self.tasks)

    @cached_property
    def compute(self) -> "Compute":
        """The processes that do what is too slow for the event loop."""
        from parlour.hall.compute.pools import Compute

        compute = Compute(self.tasks, self._config)
        self._pools.push_async_callback(compute.close)
        return compute
