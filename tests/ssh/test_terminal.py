import re
import time

import pytest

from parlour.hall import CpuQuota
from parlour_tui.server.terminal import BURST
from tests.ssh.rig import Player, connect, enrol, eventually
from tests.ssh.steps import LOGIN, TERMINAL_RESTORED, code_of


def colours_of(client):
    """Return the kinds of colour code that a client has been sent, after any question."""
    kinds = set()
    for codes in re.findall(rb"\x1b\[([\d;]*)m", client.received.rpartition(b"$qm")[2]):
        for true, indexed in re.findall(
            rb"\b(?:([34]8;2(?:;\d+){3})|([34]8;5;\d+)|[349][0-7]\b)", codes
        ):
            kinds.add("true" if true else "256" if indexed else "16")
    return kinds


async def test_each_client_gets_its_own_colours_and_none_gets_the_servers(server, arrive):
    terminals = [
        ({"term": "xterm"}, {"16"}),
        ({"env": {"COLORTERM": "truecolor"}}, {"true"}),
        ({"env": {"NO_COLOR": "1", "LANG": "C"}}, set()),
        ({}, {"256"}),
    ]
    # They share a connection, and so a worker.
    async with await connect(server.port) as connection:
        for terminal, colours in terminals:
            client = await Player.over(connection, **{"term": "xterm-256color", **terminal})
            await client.see(LOGIN)
            assert colours_of(client) == colours
            assert client.received.isascii() == (not colours)
    assert not list(server.data.glob("[kt]*.log"))


async def test_each_client_gets_its_own_size_within_bounds(server, alice, arrive):
    def is_sized(client, columns, rows):
        lines = client.text.split("\n")
        return len(lines[0]) == columns - 1 and "/ commands" in "".join(lines[rows - 2 : rows])

    sizeless = await arrive(server, alice, size=(0, 0))
    client = await arrive(server, alice, size=(100, 30))
    await client.until(lambda: is_sized(client, 100, 30))
    for columns in range(101, 300):
        client.channel.change_terminal_size(columns, 30)
    client.resize(5000, 26)
    await client.until(lambda: is_sized(client, 400, 26))
    client.resize(80, 5000)
    await client.until(lambda: is_sized(client, 80, 150))
    await sizeless.until(lambda: is_sized(sizeless, 80, 24))


async def test_junk_is_survived_and_escape_and_clicks_work(server, alice, arrive):
    client = await arrive(server, alice)
    await client.see("? help")
    for junk in (
        b"\xff\xfe",
        b"\xe8",
        b"\x1b[1114112u",
        b"\x1b[48;5000;5000;0;0t",
        b"\x1b[<0;999;999M",
    ):
        client.type(junk)
    column = client.text.split("\n")[-1].index("? help") + 1
    client.type(f"\x1b[<0;{column};24M\x1b[<0;{column};24m")
    await client.see("Ctrl+Q")
    client.type("\x1b")
    await client.until(lambda: "Ctrl+Q" not in client.text)

    client.type("\x10\x1a\x11")  # The palette and suspend keys of a stock app, then quit.
    await client.closed()
    assert client.channel.get_exit_status() == 0
    assert client.received.endswith(TERMINAL_RESTORED)
    assert b"\x1b[?1003h" not in client.received


async def test_a_burst_of_a_few_hundred_keys_arrives_whole(server, alice, arrive):
    client = await arrive(server, alice)
    client.type("t" + "x" * 150 + "\x7f" * 149 + "yz\r")
    await client.see(f"{alice.name}: xyz")


async def test_a_flood_is_cut_down_while_a_neighbour_is_answered(open_worker, arrive):
    worker = await open_worker()
    flooder, neighbour = await arrive(worker), await arrive(worker)
    await flooder.see(LOGIN)
    await neighbour.see(LOGIN)
    (session,) = next(
        each
        for each in worker.connections
        if each.transport.get_extra_info("peername")
        == flooder.connection.get_extra_info("sockname")
    ).sessions
    posted = []
    session._terminal._driver.send_message = posted.append
    session._terminal.when_stuck = None

    flooder.type("x" * 100_000 + "\x03")
    neighbour.type("hello")
    await neighbour.see("hello")
    await eventually(lambda: posted and posted[-1].key == "ctrl+c")
    assert BURST <= len(posted) < 3 * BURST

    session._terminal._queue(["x"] * 2 * BURST)
    session._terminal._queue(["x", "\x11"])
    assert session._terminal._strokes[-1] == "\x11"


async def test_the_keys_of_an_app_past_its_quota_wait_but_all_arrive(
    open_worker, arrive, monkeypatch
):
    client = await arrive(await open_worker())
    await client.see(LOGIN)
    monkeypatch.setattr(CpuQuota, "delay", 0.2)
    began = time.monotonic()
    client.type("slow")
    await client.see("slow")
    assert time.monotonic() - began >= 4 * 0.2


@pytest.mark.parametrize("stalled", ["window", "network"])
async def test_a_client_that_stops_reading_misses_frames_and_is_then_repainted(
    open_worker, arrive, stalled
):
    worker = await open_worker()
    (member,) = await enrol(worker.shared.settings.database, "slow")
    async with await connect(worker.port, member.key) as connection:
        window = 4096 if stalled == "window" else 2**31
        client = await Player.over(connection, "play connect-four", window=window)
        code = await code_of(client)
        ((session,),) = [each.sessions for each in worker.connections]
        reader = client.channel if stalled == "window" else connection._transport
        reader.pause_reading()

        # Frames of the app's own would take minutes to fill the network's buffers.
        terminal = session._terminal
        while not terminal._is_stalled:
            terminal.write("a" * 10_000)
            terminal.flush()
        terminal.write("never sent")
        terminal.flush()
        seen = len(client.received)

        reader.resume_reading()
        await client.until(lambda: client.received.find(code.encode(), seen) > 0)
        assert b"never sent" not in client.received
        client.received[seen:] = b"\x1b[2J" + client.received[seen:].lstrip(b"a")
        await client.see(re.compile(rf"(?s)Lobby.*Code {code}.*\? help"))
