import socket
from ipaddress import ip_address

import pytest

from parlour_tui.server.addresses import client_address

GREETING = b"SSH-2.0-Client\r\n"


def binary(command, family, source=""):
    body = ip_address(source).packed * 2 + bytes(4) if source else b""
    return b"\r\n\r\n\x00\r\nQUIT\n" + bytes([command, family]) + len(body).to_bytes(2) + body


async def address_after(header):
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()) as balancer,
        listener.accept()[0] as client,
    ):
        balancer.sendall(header + GREETING)
        balancer.shutdown(socket.SHUT_WR)
        client.setblocking(False)
        return await client_address(client, is_proxied=True), client.recv(100)


@pytest.mark.parametrize(
    ("header", "address"),
    [
        (b"PROXY TCP4 192.0.2.7 192.0.2.1 4000 22\r\n", "192.0.2.7"),
        (b"PROXY TCP6 2001:db8::7 2001:db8::1 4000 22\r\n", "2001:db8::/64"),
        (b"PROXY TCP6 ::ffff:192.0.2.7 ::1 4000 22\r\n", "192.0.2.7"),
        (b"PROXY UNKNOWN\r\n", "127.0.0.1"),
        (binary(0x21, 0x11, "192.0.2.7"), "192.0.2.7"),
        (binary(0x21, 0x21, "2001:db8::8"), "2001:db8::/64"),
        (binary(0x20, 0), "127.0.0.1"),
    ],
)
async def test_a_proxy_header_gives_the_address_and_leaves_the_rest_unread(header, address):
    assert await address_after(header) == (address, GREETING)


@pytest.mark.parametrize(
    "header",
    [
        b"",
        b"PROXY TCP4 nowhere 192.0.2.1 1 2\r\n",
        b"PROXY " + b"9" * 200,
        b"PROXY TCP4 192.0.2.7 192. 02..14000 22\r\n",
        binary(0x29, 0x11, "192.0.2.7"),  # No such command.
        binary(0x21, 0x6A),  # No such family.
        binary(0x21, 0x11),  # No address.
        binary(0x21, 0x21, "192.0.2.7"),  # Too short for its family.
        b"PROXY \xff\xff\xff\xff\xff\r\n",
    ],
)
async def test_a_missing_or_wrong_header_is_refused(header):
    with pytest.raises(ValueError, match="PROXY header"):
        await address_after(header)
