import asyncio
import gc
import logging
import socket
import sys
import weakref

import pytest
from textual.dom import NoScreen

from parlour.hall import ConfigFile, Hall, Limits, Rate, Refused, Session, SignUp
from parlour.store import throttles
from parlour_tui.allowance import Allowance
from parlour_tui.screens.lobby.pane import LobbyPane
from parlour_tui.server.app import CRASHED, TOO_SLOW
from parlour_tui.server.settings import Settings
from parlour_tui.ssh.connection import MOST_SESSIONS
from tests.hall.room import until
from tests.ssh.rig import HOST, PASSWORD, Player, asyncssh, connect, enrol, eventually, run
from tests.ssh.steps import LOBBY, LOGIN, TERMINAL_RESTORED, code_of


def apps_of(worker):
    return [session._app for each in worker.connections for session in each.sessions]


async def test_nothing_is_forwarded_and_no_subsystem_starts(server, alice, tmp_path):
    async with await connect(server.port, alice.key) as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(HOST, server.port)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(str(tmp_path / "socket"))
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.create_server(lambda *_: None, HOST, 0)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.create_unix_server(lambda: None, str(tmp_path / "socket"))
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.start_sftp_client()

        player = await Player.over(connection)
        x11 = bytes(1) + bytes(4) + bytes(4) + bytes(4)
        assert not await player.channel._make_request(b"x11-req", x11)
        assert not await player.channel._make_request(b"auth-agent-req@openssh.com")


async def test_a_signature_from_another_key_proves_nothing(server, alice, bob):
    (forged,) = asyncssh.load_keypairs(bob.key)
    forged.public_data = alice.key.public_data
    status, _, errors = await run(server.port, "games", forged)
    assert (status, "needs a remembered key" in errors) == (1, True)


async def test_one_connection_carries_few_sessions_and_a_modest_environment(open_worker):
    worker = await open_worker()
    async with await connect(worker.port) as connection:
        environment = {f"NAME{n}": "x" * (n * 10) for n in range(200)}
        for _ in range(MOST_SESSIONS):
            await Player.over(connection, env=environment)
        with pytest.raises(asyncssh.ChannelOpenError, match="at most 4 sessions"):
            await Player.over(connection)
        (session, *_) = next(iter(worker.connections)).sessions
        assert sum(map(len, session._environment().values())) < 50_000


async def test_an_address_has_only_so_many_places_however_it_asks(open_worker, arrive):
    worker = await open_worker(max_per_address=1)
    first = await arrive(worker)
    await first.see(LOGIN)
    with pytest.raises(asyncssh.DisconnectError, match="too many connections from your address"):
        await connect(worker.port)
    await (await Player.over(first.connection)).see("too many connections from your address")

    first.drop()
    await eventually(lambda: not worker._sockets)
    assert (await run(worker.port, "help"))[0] == 0


async def test_an_address_that_keeps_starting_apps_waits_and_others_do_not(open_worker):
    worker = await open_worker(max_per_address=1)
    turns = [asyncio.create_task(worker.shared.wait_turn(address)) for address in "aaab"]
    await turns[-1]
    assert [turn.done() for turn in turns] == [True, True, False, True]
    turns[2].cancel()


async def test_a_connection_that_takes_too_much_time_is_read_more_slowly(open_worker):
    worker = await open_worker()
    async with await connect(worker.port) as connection:
        (link,) = [each.transport for each in worker.connections]
        link._seconds = Allowance(0.001, 0.001)
        for _ in range(500):
            connection.send_debug("noise")
        await eventually(lambda: not link._transport.is_reading())
        assert (await run(worker.port, "help"))[0] == 0


async def test_whoever_does_not_log_in_is_shown_out(open_worker, arrive):
    worker = await open_worker(login_seconds=3)
    (member,) = await enrol(worker.shared.settings.database, "stays")
    guest = await arrive(worker, member)
    silent, _ = await asyncio.open_connection(HOST, worker.port)
    sessionless, at_login = await connect(worker.port), await arrive(worker)

    await at_login.see(TOO_SLOW)
    await sessionless.wait_closed()
    assert b"Nobody logged in" in await silent.read()
    await guest.see(LOBBY)
    assert not guest.is_closed
    guest.type("u\x1b[B\r")
    await guest.see(TOO_SLOW)


async def test_with_sign_up_closed_nobody_can_register(open_worker, arrive):
    worker = await open_worker(config=ConfigFile(sign_up=SignUp.CLOSED))
    stranger = await arrive(worker)
    stranger.type(f"\x0estranger\r{PASSWORD}\r")
    await stranger.see("Nobody here is called stranger")
    assert "Register" not in stranger.text
    with pytest.raises(Refused):
        await worker.shared.hall.accounts.register("stranger", PASSWORD, HOST)


async def test_guessing_a_password_is_slowed_and_logged_without_the_guesses(server, alice, arrive):
    client = await arrive(server)
    client.type(f"{alice.name}\r" + "\x15a wrong guess\r" * 6)
    await client.see("There have been many tries. Yours is checked in")
    await eventually(lambda: server.log.count(f"Wrong password for {alice.name} from {HOST}") == 5)
    assert "wrong guess" not in server.log


@pytest.mark.parametrize("command", [None, "plain"])
async def test_a_guesser_who_hangs_up_leaves_the_line(open_worker, arrive, command, monkeypatch):
    monkeypatch.setattr(Settings, "hall_limits", Limits(account_logins=Rate(1, 100.0)))
    worker = await open_worker()
    alice = await worker.shared.hall.register("alice", PASSWORD)
    with pytest.raises(Refused):
        await worker.shared.hall.log_in("alice", "a wrong guess", HOST)
    line = f"login {alice.id} {HOST}", Rate(1, 100.0)

    async def places_in_line():
        return await worker.shared.hall.database.read(throttles.wait_for, *line) // 100

    async def is_empty():
        return not await places_in_line()

    guesser = await arrive(worker, None, command)
    guesser.type("alice\ranother guess\r")
    await guesser.see("There have been many tries. Yours is checked in")
    assert await places_in_line() == 1
    guesser.drop()
    await until(is_empty)


async def test_behind_a_balancer_each_client_counts_under_its_own_address(open_worker):
    worker = await open_worker(is_proxied=True, max_per_address=1)

    async def connect_from(address):
        line = socket.create_connection((HOST, worker.port))
        line.sendall(f"PROXY TCP4 {address} 192.0.2.1 4000 22\r\n".encode())
        return await connect(worker.port, sock=line)

    async with await connect_from("192.0.2.7"), await connect_from("192.0.2.8"):
        with pytest.raises(asyncssh.DisconnectError, match="too many connections"):
            await connect_from("192.0.2.7")
    with pytest.raises((asyncssh.ConnectionLost, ConnectionError)):
        await connect(worker.port)


async def test_an_app_leaves_the_loop_as_it_found_it(open_worker, arrive, monkeypatch):
    def factory(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    # Textual installs this where it exists, which is from Python 3.12.
    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    await (await arrive(await open_worker())).see(LOGIN)
    assert asyncio.get_running_loop().get_task_factory() is None


async def test_a_crash_ends_one_session_and_is_logged_without_its_locals(
    open_worker, arrive, monkeypatch, caplog, capfd
):
    async def log_in(self, name, password, address, **_):
        raise RuntimeError("the lamp fell over")

    monkeypatch.setattr(Hall, "log_in", log_in)
    streams, worker = (sys.stdout, sys.stderr), await open_worker()
    await enrol(worker.shared.settings.database, "unlucky")
    unlucky, neighbour = await arrive(worker), await arrive(worker)
    await neighbour.see(LOGIN)
    assert (sys.stdout, sys.stderr) == streams

    unlucky.type(f"unlucky\r{PASSWORD}\r")
    await unlucky.closed()
    assert unlucky.received.endswith(TERMINAL_RESTORED + f"{CRASHED}\r\n".encode())
    assert unlucky.channel.get_exit_status() == 1
    neighbour.type("still here")
    await neighbour.see("still here")

    assert [record.levelno for record in caplog.records] == [logging.ERROR]
    assert "the lamp fell over" in caplog.text
    assert PASSWORD not in caplog.text + "".join(capfd.readouterr())


async def test_an_app_can_reach_neither_the_servers_disk_nor_its_browser(
    open_worker, arrive, monkeypatch, tmp_path
):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    worker = await open_worker()
    await (await arrive(worker)).see(LOGIN)
    (app,) = apps_of(worker)
    with app._context():
        app.open_url("https://example.org")
        app.deliver_screenshot("picture.svg", tmp_path)
    await (await arrive(worker)).see(LOGIN)
    assert (opened, list(tmp_path.glob("*.svg"))) == ([], [])
    assert not any((app.use_command_palette, app._driver.can_suspend, app.client.is_local))


async def test_an_app_that_is_cut_off_as_it_starts_leaves_no_task_behind(
    open_worker, arrive, monkeypatch
):
    async def hang(_):
        is_entering.set()
        await asyncio.Event().wait()

    async def close_slowly(_):
        await asyncio.sleep(0.05)

    worker, is_entering = await open_worker(), asyncio.Event()
    (member,) = await enrol(worker.shared.settings.database, "hasty")
    monkeypatch.setattr(Session, "refresh", hang)
    monkeypatch.setattr(Session, "close", close_slowly)
    client = await arrive(worker, member)
    await is_entering.wait()
    client.drop()
    await asyncio.wait(worker.shared.running)
    modules = [task.get_coro().cr_frame.f_globals["__name__"] for task in asyncio.all_tasks()]
    assert [name for name in modules if name.startswith("textual.")] == []


async def test_a_closed_app_is_freed_mostly_without_the_collector(open_worker, arrive, caplog):
    worker = await open_worker()
    (member,) = await enrol(worker.shared.settings.database, "brief")
    gc.collect()
    gc.disable()
    try:
        client = await arrive(worker, member, "play connect-four")
        await code_of(client)
        client.type("\x1b[A\x1b[97;5u?")
        await client.see("Esc")
        parts = [
            weakref.ref(part) for app in apps_of(worker) for part in (app.session, app._terminal)
        ]
        gc.collect()
        objects = len(gc.get_objects())
        client.drop()
        await eventually(
            lambda: not worker.shared.running and not worker.shared.hall.presence.online
        )
        freed_at_once = objects - len(gc.get_objects())
        assert freed_at_once > gc.collect()
    finally:
        gc.enable()
    await eventually(lambda: gc.collect() >= 0 and not any(part() for part in parts), "the rest")
    assert not caplog.records


async def test_leaving_while_a_screen_is_built_leaves_nothing_behind(
    open_worker, arrive, monkeypatch, caplog
):
    worker = await open_worker()
    (member,) = await enrol(worker.shared.settings.database, "hasty")

    def enter(self):
        (app,) = apps_of(worker)
        app.leave()
        raise NoScreen

    monkeypatch.setattr(LobbyPane, "enter", enter)
    await (await arrive(worker, member)).closed()
    await eventually(lambda: not worker.shared.running and not worker.shared.hall.presence.online)
    assert not caplog.records
