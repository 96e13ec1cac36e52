"""The SSH transport, with the limits that asyncssh leaves to its users."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, TypeAlias

import asyncssh
from asyncssh.constants import DISC_TOO_MANY_CONNECTIONS, MSG_DISCONNECT, MSG_IGNORE
from asyncssh.kex import get_kex_algs
from asyncssh.packet import String, UInt32

from parlour.hall import Listeners, Meter
from parlour_tui.allowance import Allowance

KEEP_ALIVE_SECONDS = 30

Channel: TypeAlias = asyncssh.SSHServerChannel[bytes]

_VERSION = "Parlour"
_VARIABLES = "LANG LC_ALL LC_CTYPE TZ COLORTERM NO_COLOR WT_SESSION PARLOUR_ASCII"
"""All that is kept of a client's environment, which could otherwise grow without end."""
_READ_BYTES = 4096
_WINDOW_BYTES = 256 * 1024
_MOST_HELD_BACK = 2000

# A client goes by its own order. Ours matters to Dropbear, which guesses at the first, and which
# asyncssh misunderstands if its guess is one of the others. Older OpenSSL has no ML-KEM.
_KEY_EXCHANGES = (
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "mlkem768x25519-sha256",
    "mlkem768nistp256-sha256",
    "mlkem1024nistp384-sha384",
    "ecdh-sha2-nistp256",
    "ecdh-sha2-nistp384",
    "ecdh-sha2-nistp521",
)


def transport_options(host_key: asyncssh.SSHKey) -> asyncssh.SSHServerConnectionOptions:
    """Return settings under which a client can have a terminal and nothing else."""
    return asyncssh.SSHServerConnectionOptions(
        server_host_keys=[host_key],
        server_version=_VERSION,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        x509_trusted_certs=None,
        host_based_auth=False,
        login_timeout=0,  # The server keeps that time itself, up to the login on screen.
        keepalive_interval=KEEP_ALIVE_SECONDS,
        # The client chooses among these, so none may be costly. Classic Diffie-Hellman holds
        # the loop for up to a second, and asyncssh sets up ChaCha20 afresh for every packet.
        kex_algs=[name for name in _KEY_EXCHANGES if name.encode() in get_kex_algs()],
        encryption_algs="aes*-gcm@openssh.com,aes*-ctr",
        compression_algs=None,
        accept_env=_VARIABLES.split(),
        line_editor=False,
        encoding=None,
        window=_WINDOW_BYTES,
        max_pktsize=32 * 1024,
    )


def refusal(reason: str) -> bytes:
    """Return all that a client needs to show `reason` and leave, with no key exchange."""
    payload = bytes([MSG_DISCONNECT]) + UInt32(DISC_TOO_MANY_CONNECTIONS)
    payload += String(reason) + String("")
    padding = 4 + -(len(payload) + 9) % 8
    packet = bytes([padding]) + payload + bytes(padding)
    return f"SSH-2.0-{_VERSION}\r\n".encode() + String(packet)


def reader_of(channel: Channel, limit: int) -> asyncio.StreamReader:
    """Return a reader to feed with a channel's data. It stops the channel while it is full."""
    reader = asyncio.StreamReader(limit)
    reader.set_transport(_Valve(channel))
    return reader


class _Valve(asyncio.Transport):
    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel

    def pause_reading(self) -> None:
        self._channel.pause_reading()

    def resume_reading(self) -> None:
        # A channel hands over what it has held at once, before the reader waits to be woken.
        asyncio.get_running_loop().call_soon(self._channel.resume_reading)


class Transport(asyncssh.SSHServerConnection, asyncio.BufferedProtocol):
    """One connection, which is read more slowly once it takes more than its share of the loop.

    Counting time covers every kind of packet, also those that never reach a session.
    """

    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, owner: Callable[[], asyncssh.SSHServer]
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._protocol_factory = owner
        self.is_stalled = False
        """Whether the network is taking no more, whatever window the client has promised."""
        self.stall_changed: Listeners[[]] = Listeners()
        self._buffer = bytearray(_READ_BYTES)
        self._seconds = Allowance(0.3, 0.05)
        self._is_resting = False
        self.meter = Meter()
        """That of its latest session, so that an account's connections share one quota."""

    async def ping(self) -> None:
        """Return once the client has answered a request, or has gone."""
        await self._make_global_request(b"keepalive@openssh.com")

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        began = time.thread_time()
        self.data_received(bytes(self._buffer[:nbytes]))
        self.meter.quota.charge(seconds := time.thread_time() - began)
        if rest := max(self._seconds.spend(seconds), self.meter.delay):
            self._set_resting(True)
            self._loop.call_later(rest, self._set_resting, False)
        # Output is held back during a key exchange, which a client might never finish.
        if len(self._deferred_packets) > _MOST_HELD_BACK:
            self.abort()

    def pause_writing(self) -> None:
        self._set_stalled(True)

    def resume_writing(self) -> None:
        self._set_stalled(False)

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        # asyncssh sends an empty packet before each real one, which only CBC ciphers need.
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)

    async def reload_config(self) -> None:
        """Skip asyncssh's trip to a thread for each user name: there are no files to read."""

    def _set_resting(self, is_resting: bool) -> None:
        self._is_resting = is_resting
        self._regulate()

    def _set_stalled(self, is_stalled: bool) -> None:
        self.is_stalled = is_stalled
        self._regulate()
        self.stall_changed.tell()

    def _regulate(self) -> None:
        if self._transport is None:
            return
        # Requests from a client that reads no answers would pile those answers up.
        if self._is_resting or self.is_stalled:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()
