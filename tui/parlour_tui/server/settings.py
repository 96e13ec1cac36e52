"""What a server is asked to do."""

import socket
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from parlour.core.errors import ParlourError
from parlour.hall import Config, ConfigFile, Limits


class ServerError(ParlourError):
    """The server cannot start."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A server's settings, which are the same in every worker."""

    database: str | Path
    themes: Path | None = None
    config: ConfigFile = field(default_factory=ConfigFile)
    max_connections: int = Config().limits.connections
    max_per_address: int = Config().limits.per_address
    is_proxied: bool = False
    """Whether each connection opens with a PROXY header that gives the client's address."""
    address: str = ""
    """What follows `ssh` to reach this server, as far as it can tell."""
    web_address: str = ""
    """The address of its front page, likewise, if it has the browser's door."""
    monitor: socket.socket | None = None
    """Where /metrics and /health are asked for. Whichever worker is free answers."""
    login_seconds: float = 180.0
    """How long a connection may last with nobody logged in."""

    @property
    def hall_limits(self) -> Limits:
        """What the hall allows."""
        return Limits.of(replace(self.config.current.limits, per_address=self.max_per_address))
