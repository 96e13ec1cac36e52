from contextlib import AsyncExitStack
from functools import partial

import pytest

from parlour.hall import Hall
from parlour_tui.cli.remote import read_command
from parlour_tui.ssh.door import SshDoor
from tests.ssh.rig import Player, ServerProcess, enrol, eventually, new_key, serving
from tests.ssh.script import Script, take_turns
from tests.ssh.steps import sql

# None of this may reach a player.
HOSTILE_ENVIRONMENT = {
    "NO_COLOR": "1",
    "TERM": "dumb",
    "COLUMNS": "20",
    "PARLOUR_ASCII": "1",
    "TEXTUAL_DEBUG": "1",
    "TEXTUAL_LOG": "textual.log",
    "TEXTUAL_PRESS": "ctrl+q",
}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server with two workers, for all tests that leave it running."""
    options = ("--max-per-address", 200)
    data = tmp_path_factory.mktemp("server")
    with ServerProcess(data, *options, workers=2, environment=HOSTILE_ENVIRONMENT) as process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture(scope="session")
def server_to_disturb(tmp_path_factory):
    """Another, for tests that move its clock, stop its workers or restart it."""
    with ServerProcess(tmp_path_factory.mktemp("disturbed"), workers=2) as process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture
async def hall(server):
    """The server's hall, for what a test only arranges or looks at."""
    async with Hall.open(server.database, runs_tables=False) as hall:
        yield hall


@pytest.fixture
async def alice(server):
    return (await enrol(server.database, "alice#"))[0]


@pytest.fixture
async def bob(server):
    return (await enrol(server.database, "bob#"))[0]


@pytest.fixture
async def arrive():
    """`Player.arrive` for a server or a port, with a member or a key. All hang up afterwards."""
    players = []

    async def arrive(server, who=None, command=None, **options):
        key = getattr(who, "key", who)
        players.append(await Player.arrive(server.port, key, command, **options))
        return players[-1]

    yield arrive
    for player in players:
        player.drop()
        await player.connection.wait_closed()


@pytest.fixture
async def script():
    """`Script.arrive` for a server. All hang up afterwards."""
    scripts = []

    async def script(server, member):
        scripts.append(await Script.arrive(server.port, member))
        return scripts[-1]

    yield script
    for each in scripts:
        await each.drop()


@pytest.fixture
def seat(server, alice, bob, script):
    """Seat programs for alice and bob, on different workers, and make some moves."""

    async def seat(moves="", preset="connect-four", **terms):
        sessions = "SELECT DISTINCT process FROM presence WHERE kind = 'session'"
        await eventually(lambda: not sql(server, sessions), "an empty hall")
        first, second = await script(server, alice), await script(server, bob)
        assert len(sql(server, sessions)) == 2
        code = (await first.do("open", preset=preset, private=True, **terms))["code"]
        await second.do("join", code=code)
        await take_turns([first, second], code, moves)
        return first, second, code

    return seat


@pytest.fixture
def key_file(tmp_path, alice):
    path = tmp_path / "key"
    path.touch(mode=0o600)
    path.write_bytes(alice.key.export_private_key())
    return path


@pytest.fixture
async def open_worker(tmp_path):
    """Runs a worker's door in this process, for tests that set its limits or look inside."""

    door = partial(SshDoor, host_key=new_key(), read_command=read_command)
    async with AsyncExitStack() as stack:
        yield lambda **choices: stack.enter_async_context(serving(door, tmp_path, **choices))
