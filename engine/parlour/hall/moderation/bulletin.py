"""What the host has to say to everyone, read once for each process."""

import time
from dataclasses import dataclass

from parlour.hall.config import CONFIG, ConfigFile
from parlour.hall.events import Listeners, Signals
from parlour.hall.tasks import BackgroundTasks, Refresher
from parlour.store import audit, users
from parlour.store.audit import Deed
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.users import Role

BULLETIN = "bulletin"
"""The signal that there is an announcement, or that the bots' accounts have changed."""
ANNOUNCEMENT_SECONDS = 3600.0


@dataclass(frozen=True, slots=True)
class Bulletin:
    """The hall's name, its host's messages, and which accounts are bots'."""

    name: str = ""
    motd: str = ""
    bots: frozenset[str] = frozenset()
    """The names of the accounts that programs play."""
    announced: tuple[float, str] = (0.0, "")
    """When the latest announcement was made, and its words."""

    @property
    def announcement(self) -> str:
        """The latest announcement, for an hour after it was made."""
        made_at, text = self.announced
        return text if time.time() < made_at + ANNOUNCEMENT_SECONDS else ""

    def marked(self, name: str) -> str:
        """Return an account's name as lists and chat show it."""
        return f"{name} (bot)" if name in self.bots else name


class Bulletins:
    """One process's copy of the bulletin, kept up to date in `current`."""

    def __init__(
        self, database: Database, signals: Signals, tasks: BackgroundTasks, config: ConfigFile
    ) -> None:
        self.current = Bulletin()
        self.changed: Listeners[[]] = Listeners()
        self._database = database
        self._config = config
        self._is_loaded = False
        reload = Refresher(tasks, self._reload).ask
        for topic in (BULLETIN, CONFIG):
            signals.subscribe(topic, reload)

    async def load(self) -> None:
        """Read it, unless that has been done."""
        if not self._is_loaded:
            await self._reload()

    async def _reload(self) -> None:
        bulletin, self._is_loaded = await self._database.read(self._read), True
        if bulletin != self.current:
            self.current = bulletin
            self.changed.tell()

    def _read(self, tx: Transaction) -> Bulletin:
        config, bots = self._config.current, users.with_role(tx, Role.BOT)
        said = [(each.done_at, each.note) for each in audit.latest(tx, 1, Deed.ANNOUNCE)]
        return Bulletin(config.name, config.motd, frozenset(bot.name for bot in bots), *said)
