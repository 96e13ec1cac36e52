"""One client's connection: which key it has proved to hold, and the sessions that it opens."""

import asyncio
import logging

import asyncssh

from parlour.hall import Key
from parlour_tui.server.shared import Shared
from parlour_tui.ssh.commands import ReadCommand
from parlour_tui.ssh.session import Peer, SshSession
from parlour_tui.ssh.transport import Channel, Transport

MOST_SESSIONS = 4

log = logging.getLogger(__name__)


class Connection(asyncssh.SSHServer):
    """One client's connection. Anyone gets as far as the login, and asyncssh refuses all else."""

    def __init__(
        self,
        shared: Shared,
        options: asyncssh.SSHServerConnectionOptions,
        address: str,
        read_command: ReadCommand,
    ) -> None:
        self.sessions: set[SshSession] = set()
        self.transport = Transport(options, lambda: self)
        self._peer = Peer(address, self.transport, self.sessions)
        self._shared = shared
        self._read_command = read_command
        self._offered: Key | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._await_session()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        if exc and not isinstance(exc, OSError | asyncssh.Error):
            log.error("The connection from %s failed", self._peer.address, exc_info=exc)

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

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        # Some clients know no other way in without a key. The password is asked for on screen.
        self._offered = None
        return True

    def auth_completed(self) -> None:
        self._peer.key = self._offered

    # Sessions

    def session_requested(self) -> tuple[Channel, SshSession]:
        if len(self.sessions) >= MOST_SESSIONS:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_RESOURCE_SHORTAGE,
                f"One connection carries at most {MOST_SESSIONS} sessions.",
            )
        channel: Channel = self.transport.create_server_channel()
        session = SshSession(self._shared, self._peer, channel, self._read_command, self._forget)
        self.sessions.add(session)
        return channel, session

    def _forget(self, session: SshSession) -> None:
        self.sessions.discard(session)
        self._await_session()

    def _await_session(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        seconds = self._shared.settings.login_seconds
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._close_if_unused)

    def _close_if_unused(self) -> None:
        if any(session.is_running for session in self.sessions):
            self._await_session()
        else:
            self.transport.disconnect(asyncssh.DISC_BY_APPLICATION, "Nobody logged in.")
