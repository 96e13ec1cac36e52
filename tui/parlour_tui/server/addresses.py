"""Where the server listens, and where a client comes from."""

import asyncio
import errno
import re
import socket
from ipaddress import IPv6Address, ip_address, ip_network

from parlour.core.text import quoted
from parlour_tui.server.settings import ServerError

_BINARY_MARK = b"\r\n\r\n\x00\r\nQUIT\n"
_LOCAL, _PROXY = 0x20, 0x21
_ADDRESS_BYTES = {0: 0, 1: 4, 2: 16, 3: 0}
"""By family: unknown, IPv4, IPv6, and Unix sockets, whose paths are no use here."""
_LINE = re.compile(
    rb"PROXY (UNKNOWN.*|TCP[46] (?P<source>[0-9a-fA-F:.]+) [0-9a-fA-F:.]+ \d+ \d+)\r\n"
)
_LONGEST_LINE = 107


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    """Return a listening socket that no other server can share, or raise `ServerError`."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise ServerError(f"No address is known for {quoted(host)}. Check --host.") from None
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    try:
        return socket.create_server(
            address, family=family, backlog=1024, dualstack_ipv6=address[0] == "::"
        )
    except OSError as error:
        causes = {
            errno.EADDRINUSE: f"Port {port} is already in use. Choose another with {option}.",
            errno.EACCES: f"Port {port} needs privileges. Choose one above 1023 with {option}.",
            errno.EADDRNOTAVAIL: f"{quoted(host)} is not an address of this machine. Check --host.",
        }
        other = f"Cannot listen on port {port}: {error.strerror}."
        raise ServerError(causes.get(error.errno or 0, other)) from None


async def client_address(client: socket.socket, *, is_proxied: bool) -> str:
    """Return the address by which a client is limited. Raises `OSError` or `ValueError`."""
    given = await _read_proxy_header(client) if is_proxied else None
    return limited_address(given or client.getpeername()[0])


def limited_address(given: str | bytes) -> str:
    """Return an address as limits and bans know it, or raise `ValueError`."""
    address = ip_address(given)
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose from.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


async def _read_proxy_header(client: socket.socket) -> str | bytes | None:
    """Read either version of HAProxy's header. A balancer's own health check names no client."""
    header = await _read(client, len(_BINARY_MARK))
    if header == _BINARY_MARK:
        command, protocol, *length = await _read(client, 4)
        body, size = await _read(client, int.from_bytes(length)), _ADDRESS_BYTES.get(protocol >> 4)
        if command == _LOCAL or (command == _PROXY and size == 0):
            return None
        if command == _PROXY and size and len(body) >= 2 * size + 4:  # Two addresses, two ports.
            return body[:size]
    elif header.startswith(b"PROXY "):
        while not header.endswith(b"\r\n") and len(header) < _LONGEST_LINE:
            header += await _read(client, 1)  # What follows the line is not ours to read.
        if line := _LINE.fullmatch(header):
            return line["source"].decode() if line["source"] else None
    else:
        raise ValueError("it sent no PROXY header")
    raise ValueError("its PROXY header is not well formed")


async def _read(client: socket.socket, count: int) -> bytes:
    data = b""
    while len(data) < count:
        if not (more := await asyncio.get_running_loop().sock_recv(client, count - len(data))):
            raise ConnectionResetError
        data += more
    return data
