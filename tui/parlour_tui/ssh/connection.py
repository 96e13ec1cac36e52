"""One client's connection: which key it has proved to hold, and the sessions that it opens."""

import asyncio
import logging
from typing import TYPE_CHECKING

import asyncssh

from parlour.store.users import Key
from parlour_tui.ssh.link import Channel, Link
from parlour_tui.ssh.session import SshSession

if TYPE_CHECKING:
    from parlour_tui.ssh.server import Server

MOST_SESSIONS = 4

log = logging.getLogger(__name__)


class Connection(asyncssh.SSHServer):
    """Lets everyone as far as the login screen. What is not allowed here, asyncssh refuses."""

    def __init__(self, server: "Server", address: str) -> None:
        self.server = server
        self.address = address
        self.key: Key | None = None
        """The key that completed authentication, if one did."""
        self.sessions: set[SshSession] = set()
        self.link = Link(server.options, lambda: self)
        self._offered: Key | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._await_session()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        if exc and not isinstance(exc, OSError | asyncssh.Error):
            log.error("The connection from %s failed", self.address, exc_info=exc)

    # Authentication. "none" is not accepted, because clients would then never offer a key.

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This is asked before any signature is checked, so it proves nothing yet.
        self._offered = Key(key.get_fingerprint("sha256"), key.get_algorithm())
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = None  # The client has fallen back on this, without signing.
        return True

    def auth_completed(self) -> None:
        self.key = self._offered

    # Sessions

    def session_requested(self) -> tuple[Channel, SshSession]:
        if len(self.sessions) >= MOST_SESSIONS:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_RESOURCE_SHORTAGE,
                f"One connection carries at most {MOST_SESSIONS} sessions.",
            )
        channel = self.link.new_channel()
        session = SshSession(self, channel)
        self.sessions.add(session)
        return channel, session

    def forget(self, session: SshSession) -> None:
        """Note that a session's channel has closed."""
        self.sessions.discard(session)
        self._await_session()

    def _await_session(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        seconds = self.server.settings.login_seconds
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._close_if_unused)

    def _close_if_unused(self) -> None:
        if any(session.is_running for session in self.sessions):
            self._await_session()
        else:
            self.link.disconnect(asyncssh.DISC_BY_APPLICATION, "Nobody logged in.")
