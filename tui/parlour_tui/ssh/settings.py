"""What a server is asked to do."""

from dataclasses import dataclass
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.hall import Limits, Rate


class ServerError(ParlourError):
    """The server cannot start."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The same in every worker."""

    database: str | Path
    themes: Path | None = None
    max_connections: int = 500
    max_per_address: int = 32
    allows_sign_up: bool = True
    is_proxied: bool = False
    """Whether each connection opens with a PROXY header that gives the client's address."""
    login_seconds: float = 180.0
    """How long a connection may last with nobody logged in."""

    @property
    def hall_limits(self) -> Limits:
        """What the hall allows. An address that may hold more people gets more tries too."""
        usual, times = Limits(), max(1.0, self.max_per_address / Settings.max_per_address)

        def widen(rate: Rate) -> Rate:
            return Rate(round(rate.burst * times), rate.seconds / times)

        return Limits(
            sign_ups=widen(usual.sign_ups) if self.allows_sign_up and usual.sign_ups else None,
            address_logins=widen(usual.address_logins),
        )
