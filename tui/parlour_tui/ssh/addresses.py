"""Where the server listens, and where a client comes from."""

import asyncio
import errno
import socket
from ipaddress import IPv6Address, ip_address, ip_network

from parlour.core.text import quoted
from parlour_tui.ssh.settings import ServerError

_BINARY_MARK = b"\r\n\r\n\x00\r\nQUIT\n"
_ADDRESS_BYTES = {1: 4, 2: 16}
_LONGEST_LINE = 107


def listen(host: str, port: int) -> socket.socket:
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
            errno.EADDRINUSE: f"Port {port} is already in use. Choose another with --port.",
            errno.EACCES: f"Port {port} needs privileges. Choose one above 1023 with --port.",
            errno.EADDRNOTAVAIL: f"{quoted(host)} is not an address of this machine. Check --host.",
        }
        other = f"Cannot listen on port {port}: {error.strerror}."
        raise ServerError(causes.get(error.errno or 0, other)) from None


async def client_address(client: socket.socket, *, is_proxied: bool) -> str:
    """Return the address by which a client is limited. Raises `OSError` or `ValueError`."""
    given = await _read_proxy_header(client) if is_proxied else None
    address = ip_address(given or client.getpeername()[0])
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose from.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


async def _read_proxy_header(client: socket.socket) -> str | bytes | None:
    """Read either version of HAProxy's header. A balancer's own health check names no client."""
    header = await _read(client, len(_BINARY_MARK))
    if header == _BINARY_MARK:
        command, family, *length = await _read(client, 4)
        body = await _read(client, int.from_bytes(length))
        return body[: _ADDRESS_BYTES.get(family >> 4, 0)] if command == 0x21 else None
    while header.startswith(b"PROXY ") and len(header) < _LONGEST_LINE:
        header += await _read(client, 1)  # What follows the line is not ours to read.
        if header.endswith(b"\r\n"):
            match header.decode("ascii").split():
                case [_, "TCP4" | "TCP6", source, _, _, _]:
                    return source
                case [_, "UNKNOWN", *_]:
                    return None
    raise ValueError("it sent no PROXY header")


async def _read(client: socket.socket, count: int) -> bytes:
    data = b""
    while len(data) < count:
        if not (more := await asyncio.get_running_loop().sock_recv(client, count - len(data))):
            raise ConnectionResetError
        data += more
    return data
