"""What a host can choose in `parlour.toml`."""

import logging
import os
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from parlour.bots.engines.engine import Engine, installed_engines
from parlour.core.errors import FileError
from parlour.core.parsing import KB, read_text
from parlour.core.text import clean
from parlour.files.disk import read_limited
from parlour.files.sections import Section, read_sections

CONFIG = "config"
"""The signal, for this process alone, that the file says something new."""
CONFIG_LIMIT = 64 * KB

Count = Annotated[int, Meta(ge=1, le=10**6, description="a whole number from 1 to a million")]
Days = Annotated[int, Meta(ge=0, le=36_500, description="a number of days, or 0 for ever")]
WebAddress = Annotated[
    str,
    Meta(
        pattern=r"^(https?://[A-Za-z0-9.-]{1,80}(:[1-5]?[0-9]{1,4})?/?)?\Z",
        description="an address with no path, such as https://games.example.org",
    ),
]

log = logging.getLogger(__name__)


class SignUp(StrEnum):
    """Who may make an account from afar."""

    OPEN = auto()
    INVITE = auto()
    CLOSED = auto()


class Chat(StrEnum):
    """How freely players may speak."""

    ON = auto()
    SLOW = auto()
    OFF = auto()


class Messaging(StrEnum):
    """Whether players may write to each other."""

    AUTO = auto()
    """Only in a hall that is open to all."""
    ON = auto()
    OFF = auto()


class LimitsSection(Section, frozen=True):
    """The file's `[limits]`, which are read when a process starts."""

    connections: Count = 500
    per_address: Count = 100
    """A class of 40 behind one router, each with a second window, and some to spare."""
    open_games: Count = 50
    offers: Count = 20
    bot_tables: Count = 3
    stored_files: Count = 500


class Retention(Section, frozen=True):
    """The file's `[retention]`: the days for which things are kept."""

    chat: Days = 90
    cancelled_tables: Days = 7
    bot_games: Days = 30
    finished_games: Days = 0
    removed_names: Days = 90
    removed_sanctions: Days = 365
    """How long a ban or a silence outlasts its account, if it does not end sooner."""
    addresses: Days = 30
    prune_older: bool = False
    """Whether that also goes for what was stored by releases that pruned nothing."""


class Config(Section, frozen=True):
    """All the settings in the file."""

    name: Annotated[str, Meta(max_length=40, description="text of at most 40 characters")] = ""
    motd: Annotated[str, Meta(max_length=300, description="text of at most 300 characters")] = ""
    address: Annotated[str, Meta(max_length=60, description="text of at most 60 characters")] = ""
    """What players type after `ssh`, where that is not the server's own name and port."""
    web_address: WebAddress = ""
    """The same for a browser."""
    sign_up: SignUp = SignUp.OPEN
    public_pages: bool = False
    """Whether anyone may see a game's page, even though not everyone may sign up."""
    chat: Chat = Chat.ON
    messages: Messaging = Messaging.AUTO
    reserved_names: tuple[str, ...] = ()
    limits: LimitsSection = LimitsSection()
    retention: Retention = Retention()
    engines: dict[str, Engine] = field(default_factory=dict)

    @property
    def all_engines(self) -> dict[str, Engine]:
        """The host's engines, and then those that are found by themselves."""
        found = {
            name: each for name, each in installed_engines().items() if name not in self.engines
        }
        return self.engines | found


class ConfigFile:
    """A settings file, which need not exist, with what it says in `current`.

    `flags` from the command line override it.
    """

    def __init__(self, path: Path | None = None, **flags: object) -> None:
        """Read the file, or raise `FileError`."""
        self._path = path
        self._flags = {key: value for key, value in flags.items() if value is not None}
        self._seen = self._stamp()
        self.current = self._read()

    def refresh(self) -> bool:
        """Read the file if it has changed, and return whether it now says something else."""
        before, stamp = self.current, self._stamp()
        # An editor may empty or move a file while it saves, which must not open a closed hall.
        if stamp and stamp != self._seen:
            self._seen = stamp
            try:
                self.current = self._read()
            except FileError as error:
                log.warning("%s The hall goes on as it was.", error)
        return self.current != before

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            if self._path and (found := self._path.stat()).st_size:
                return found.st_mtime_ns, found.st_size
        return None

    def _read(self) -> Config:
        config, source = Config(), str(self._path)
        if self._path and os.path.lexists(self._path):
            text, notes = read_text(read_limited(self._path, CONFIG_LIMIT), source)
            for note in notes:
                log.warning("%s: %s", source, note)
            config = read_sections(Config, text, source)
        texts = {key: clean(getattr(config, key)).strip() for key in ("name", "motd", "address")}
        return replace(config, **texts | self._flags)
