"""The app on a real pseudo-terminal: run there, and reached from there by the real `ssh`."""

import asyncio
import os
import re
import shlex
import signal
import sqlite3
import subprocess
import termios
from contextlib import AsyncExitStack, closing
from itertools import count

import pytest

from parlour.games.catalog import presets
from parlour.hall import Hall
from parlour_tui.terminal.held_enter import SHORTEST_PAUSE
from parlour_tui.terminal.posix import PASTE_LIMIT
from tests.ssh.rig import (
    HOST,
    PARLOUR,
    PASSWORD,
    Player,
    Program,
    ServerProcess,
    enrol,
    eventually,
    openssh_options,
    require_program,
)
from tests.ssh.steps import LOGIN, TERMINAL_RESTORED

GAME = ("play", "tic-tac-toe", "--bot", "basic", "--pace", "instant")
HELP, TALKING = "Ctrl+Q", "Enter send"
TRUE_COLOUR, YES = b"48;2;", "\x1bP1$r0;48:2::1:2:3m\x1b\\"
LONG_PASTE = b"\x1b[200~" + b"x" * (PASTE_LIMIT + 1) + b"\x1b[201~"
TOO_LONG = re.compile(r"That paste is too long: the most is [\d,]+ bytes\.")
_numbers = count()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("terminals")) as process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture
async def run(server):
    """Start a program on a terminal, with the server's hall as its own."""

    async def run(*command, **environment):
        environment = {"PARLOUR_DATA": str(server.data), "LANG": "C.UTF-8", **environment}
        return await stack.enter_async_context(await Program.start(*command, **environment))

    async with AsyncExitStack() as stack:
        yield run
    log = server.data / "errors.log"
    lines = log.read_text().splitlines() if log.exists() else []
    # One test locks the database, and on a slow machine for long enough to be logged.
    assert [line for line in lines if not line.endswith("failing: database is locked.")] == []


@pytest.fixture(params=["local", "ssh"])
def start(request, run, server):
    async def start(*arguments, **environment):
        command = PARLOUR
        if request.param == "ssh":
            options = (*openssh_options(server.port), "-oSendEnv=LANG", "-t", HOST)
            command = (require_program("ssh"), *options)
        player = await run(*command, *arguments, **environment)
        await player.see(LOGIN)
        return player

    return start


async def register(player, until="Your turn"):
    player.type(f"{(name := f'p{next(_numbers)}x')}\r{PASSWORD}\r{PASSWORD}\r")
    await player.see(until)
    return name


async def lose(player, text):
    await player.until(lambda: text not in player.text, f"{text!r} to go")


async def ends_well(player):
    await player.closed()
    assert await player.process.wait() == 0
    assert TERMINAL_RESTORED in player.received


async def test_stray_bytes_type_nothing_and_ctrl_l_repaints(start):
    player = await start()
    player.type(b"ren\xe9e\x1b[M \x8e*\x1b[7$\x1bO2P-\x1bOk\x1b[57413u-")
    await player.see("ren�e-++-")
    before = player.text
    player.feed(b"\x1b[1;1Hspoiled\x1b[12;20H\x1b[2K")
    assert player.text != before
    player.type("\x0c")
    await player.until(lambda: player.text == before, "a repaint")
    player.type("\x1b[1081;5u")  # Ctrl+Q on a Russian layout, in kitty's protocol.
    await ends_well(player)


async def test_neither_a_held_enter_nor_an_unknown_sequence_plays_a_move(start):
    player = await start(*GAME)
    await register(player)
    await asyncio.sleep(2 * SHORTEST_PAUSE)  # A key is down for a while before it repeats.
    player.type("\r" * 10)
    await asyncio.sleep(2 * SHORTEST_PAUSE)
    player.type("\x1b[7$\x1bO2P\x1b]4;5;6\a1")
    assert (await player.see(re.compile(r" 1\. (\w+)")))[1] == "a1"


async def test_hotkeys_go_by_position_but_text_stays_as_typed(start):
    player = await start()
    name = await register(player, until="? help")
    first = presets()[0].blurb
    await player.see(first)
    for down, up in ("JK", "SW", "оЛ", "Σς"):
        player.type(down)
        await lose(player, first)
        player.type(up)
        await player.see(first)
    for talk, line, enter in (("е", "привет,", "\n"), ("Τ", "γεια;", "\r\n")):
        player.type(talk + line + enter)
        await player.see(f"{name}: {line}")
        player.type("\x1b[27u")
        await lose(player, TALKING)
    player.type("я,")  # Where a US keyboard has Z and the question mark.
    await player.see(HELP)
    player.type("\r")
    await lose(player, HELP)
    player.type("\x1b[968;5u")  # Ctrl+C on a Greek layout.
    await ends_well(player)


@pytest.mark.parametrize("term", ["vt100", "linux"])
async def test_a_console_is_sent_only_what_it_can_draw(start, term):
    player = await start("play", "ladders", "--bot", "basic", TERM=term)
    await register(player)
    assert player.received.isascii()
    assert not re.search(rb"\x1b(\]|P|\[>)", player.received)
    assert not re.search(rb"[34]8;[25];", player.received)


async def test_true_colour_comes_with_a_late_answer_and_a_long_paste_is_told(start):
    player = await start()
    assert "$qm" not in player.text  # This emulator prints the question, as Apple's does.
    await asyncio.to_thread(player.type, LONG_PASTE)
    await player.see(TOO_LONG)
    await register(player, until="? help")
    assert TRUE_COLOUR not in player.received.partition(b"$qm")[2]
    asked = len(player.received)
    player.type(YES)
    await player.until(lambda: TRUE_COLOUR in player.received[asked:], "true colour")
    await asyncio.to_thread(player.type, LONG_PASTE)
    await player.see(TOO_LONG)


async def test_a_players_own_choice_of_colours_wins_over_the_answer(server):
    [member] = await enrol(server.database, "chooser#")
    async with Hall.open(server.database, runs_tables=False) as hall:
        await (await hall.enter(member.user)).account.remember({"depth": "256"})
    player = await Player.arrive(server.port, member.key)
    await player.see("? help")
    player.type(YES + "?")
    await player.see(HELP)
    player.drop()
    assert TRUE_COLOUR not in player.received.partition(b"$qm")[2]


async def test_ssh_from_tmux_gets_true_colour_without_colorterm(server, tmp_path):
    tmux = (require_program("tmux"), "-u", "-f", "/dev/null", "-S", tmp_path / "tmux")
    ssh = (require_program("ssh"), *openssh_options(server.port), "-t", HOST)

    def run_tmux(*arguments):
        return subprocess.check_output([*tmux, *arguments], env={"LANG": "C.UTF-8"})

    def is_login_in_true_colour():
        pane = run_tmux("capture-pane", "-ep")
        return LOGIN.encode() in pane and TRUE_COLOUR in pane

    run_tmux("new-session", "-d", "env", "-u", "COLORTERM", *ssh)
    try:
        await eventually(is_login_in_true_colour)
    finally:
        run_tmux("kill-server")


async def test_a_utf8_locale_that_does_not_say_so_gets_full_drawing(run, server):
    options = (*openssh_options(server.port), "-oSendEnv=LANG", "-t", HOST)
    await (await run(require_program("ssh"), *options, LANG="en_IN")).see("╭─")


async def test_help_and_quitting_do_not_wait_for_a_locked_database(start, server):
    player = await start(*GAME)
    await register(player)
    with closing(sqlite3.connect(server.database, timeout=60)) as other:
        other.execute("begin immediate")
        player.type("55?")  # A move is a write, and holds back the keys behind it.
        await player.see(HELP)
        player.type("\x03")
        await ends_well(player)


async def test_the_app_ends_with_its_terminal_even_if_no_signal_comes(run):
    player = await run("/bin/sh", "-c", f"trap '' HUP; {shlex.join(PARLOUR)}; exit $?")
    await player.see(LOGIN)
    asyncio.get_running_loop().remove_reader(player._master)
    os.close(player._master)
    player.hang_up()
    assert await asyncio.wait_for(player.process.wait(), 60) == 0


async def test_ctrl_z_stops_the_whole_job_and_fg_brings_it_back(run):
    shell = await run(require_program("bash"), "--norc", "--noediting", "-i", PS1="ready> ")
    await shell.see("ready>")
    modes = termios.tcgetattr(shell._master)
    shell.type(f"/bin/sh -c {shlex.quote(shlex.join(PARLOUR) + '; exit $?')}\r")
    await shell.see(LOGIN)
    shell.type("kept")
    await shell.see("kept")
    shell.type("\x1a")
    await shell.see(re.compile(r"(?s)Stopped.*ready>"))
    assert LOGIN not in shell.text
    shell.type("fg\r")
    await shell.see("kept")
    shell.type("on")
    await shell.see("kepton")
    shell.type("\x11")
    await shell.until(lambda: LOGIN not in shell.text and "ready>" in shell.text, "the prompt")
    assert termios.tcgetattr(shell._master) == modes


async def test_a_new_size_is_followed_and_the_old_title_comes_back(run):
    script = (
        "from parlour_tui.app import ParlourApp as App\n"
        "App.on_ready = lambda app: app.set_terminal_title('Mine')\n"
        "import parlour_tui.__main__"
    )
    player = await run(PARLOUR[0], "-c", script)
    await player.until(lambda: player.screen.title == "Mine" and LOGIN in player.text)
    player.screen.resize(24, 160)
    termios.tcsetwinsize(player._master, (24, 160))
    player.process.send_signal(signal.SIGWINCH)
    await player.see(re.compile(rf" {{45}}╭─ {LOGIN}"))
    player.process.terminate()
    await ends_well(player)
    commands = re.findall(rb"\x1b\[(2[23]);2t|\x1b\]2;(\w*)\a", player.received)
    assert [b"".join(each) for each in commands] == [b"22", b"Mine", b"", b"23"]
