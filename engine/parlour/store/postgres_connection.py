"""Connecting to PostgreSQL, in a way that no silence can hang."""

import socket
from contextlib import suppress
from typing import Any

import psycopg

from parlour.store.backend import Unavailable

_MALFORMED = (
    "The database's URL is not well formed. Write postgresql://USER@HOST:PORT/NAME, and keep the"
    " password in ~/.pgpass."
)


def check_url(url: str) -> str:
    """Return a URL that is safe to try."""
    # A bare @ or / in a password splits the URL in the wrong place, and what is said of the
    # host or port that results would give part of the password away.
    server, _, rest = url.partition("://")[2].partition("/")
    if server.count("@") > 1 or "@" in rest.partition("?")[0]:
        raise Unavailable(_MALFORMED)
    return url


class Connection:
    """A connection to the primary, which another thread can cut.

    No time-out of libpq's covers a server that acknowledges packets and says nothing.
    """

    def __init__(self, url: str) -> None:
        try:
            self.driver: psycopg.Connection[Any] = psycopg.connect(
                url,
                autocommit=True,
                client_encoding="UTF8",
                target_session_attrs="read-write",
                connect_timeout=2,
                keepalives_idle=5,
                keepalives_interval=2,
                tcp_user_timeout=10_000,
            )
        except (psycopg.ProgrammingError, UnicodeError):
            # Its own message would repeat the URL, password and all.
            raise Unavailable(_MALFORMED) from None
        self.is_cut = False
        # The driver's descriptor may be closed, and its number used again, at any moment.
        self._socket = socket.socket(fileno=socket.dup(self.driver.fileno()))

    def cut(self) -> None:
        """Make whatever waits for an answer fail now."""
        self.is_cut = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        """Hang up."""
        self.driver.close()
        self._socket.close()
