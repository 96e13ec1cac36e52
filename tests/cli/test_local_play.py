"""The command in a real pseudo-terminal, as a process of its own."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.screens.steps import PASSWORD
from tests.ssh.rig import Program

LEAVE_SCREEN = b"\x1b[?1049l"
WALKTHROUGH = Path(__file__).parents[2] / "saves" / "walkthrough.toml"


@pytest.fixture
def parlour(tmp_path):
    async def start(*arguments, prelude="", **environment):
        script = f"{prelude}\nimport parlour_tui.__main__"
        environment = {"PARLOUR_DATA": str(tmp_path), "LANG": "C.UTF-8", **environment}
        program = await Program.start(sys.executable, "-c", script, *arguments, **environment)
        await program.see("Password")
        return program

    return start


def register(program, name):
    program.type(f"{name}\r{PASSWORD}\r{PASSWORD}\r")


async def test_two_terminals_share_a_lobby_and_a_crash_loses_no_move(parlour):
    async with await parlour("play", "tic-tac-toe", "--pace", "instant") as alice:
        register(alice, "alice")
        code = (await alice.see(re.compile(r"Code (\w{8})")))[1]
        async with await parlour("join", code) as bob:
            register(bob, "bob")
            await alice.see("Your turn, alice")
            alice.type("5")
            await bob.see("Your turn, bob")
            bob.type("1")
            await bob.see("1. b2     a1")
            bob.process.kill()
        async with await parlour() as bob:
            bob.type(f"bob\r{PASSWORD}\r")
            await bob.see("1. b2     a1")
            bob.process.send_signal(signal.SIGTERM)
            assert await bob.process.wait() == 0
        alice.type("\x03")
        assert await alice.process.wait() == 0
        await alice.closed()
    assert LEAVE_SCREEN in alice.received
    assert LEAVE_SCREEN in bob.received


async def test_a_plain_locale_and_no_color_hold_from_the_first_screen(parlour):
    async with await parlour("load", WALKTHROUGH, LC_ALL="C", NO_COLOR="1") as alice:
        register(alice, "alice")
        await alice.see("Replay of Snake & Ladder")
    assert alice.received.isascii()
    assert not re.search(rb"\x1b\[[\d;]*(?<!\d)(3[0-8]|4[0-8]|9\d|10\d)[;m]", alice.received)


async def test_a_crash_is_one_line_and_its_log_holds_no_password(parlour, tmp_path):
    prelude = "from parlour.hall.accounts.logins import Accounts; Accounts.register = None"
    async with await parlour(prelude=prelude) as alice:
        register(alice, "alice")
        await alice.see("Parlour crashed")
        assert await alice.process.wait() == 1
    log = (tmp_path / "errors.log").read_text()
    assert "TypeError" in log
    assert PASSWORD not in log + alice.received.decode()


def test_local_play_imports_nothing_that_windows_lacks():
    script = """
import asyncio, importlib, pkgutil, sys
for name in "fcntl termios tty pty pwd grp resource readline".split():
    sys.modules[name] = None
for package in ("parlour", "parlour_tui"):
    path = importlib.import_module(package).__path__
    for found in pkgutil.walk_packages(path, package + "."):
        elsewhere = set("ssh web server serve serve_web remote postgres posix __main__".split())
        if not elsewhere & set(found.name.split(".")):
            importlib.import_module(found.name)
assert "parlour_tui.workshop.editor" in sys.modules
assert "asyncssh" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
