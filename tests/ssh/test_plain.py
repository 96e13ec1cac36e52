"""Plain mode, through a real pseudo-terminal, pipes and the real `ssh`."""

import asyncio
import re
import subprocess

import pytest

from parlour.games.catalog import presets
from tests.ssh.rig import HOST, PARLOUR, PASSWORD, Program, openssh_options, require_program, run

TURN_GAMES = [preset.name for preset in presets() if not preset.keeps_own_time]


class Listener:
    """Hears each line once, as a screen reader's user does."""

    def __init__(self, terminal):
        self.terminal, self._heard = terminal, 0

    async def hear(self, pattern):
        def find():
            return re.compile(pattern.encode()).search(self.terminal.received, self._heard)

        found = await self.terminal.until(find, pattern)
        self._heard = found.end()
        return found[found.lastindex or 0].decode()

    async def say(self, line, pattern):
        self.terminal.type(f"{line}\r")
        return await self.hear(pattern)


@pytest.fixture(params=["local", "ssh"])
async def alices(request, server, alice):
    command = (*PARLOUR, "--data", server.data, "--plain")
    if request.param == "ssh":
        command = (require_program("ssh"), *openssh_options(server.port), "-t", HOST, "plain")
    async with await Program.start(*command, TERM="dumb", LANG="C.UTF-8") as terminal:
        listener = Listener(terminal)
        await listener.hear("Your name")
        await listener.say(alice.name, "Password")
        await listener.say(PASSWORD, f"Hello, {alice.name}")
        yield listener
        await listener.say("quit", "Goodbye")
    assert b"\x1b" not in terminal.received
    assert PASSWORD.encode() not in terminal.received


async def test_connect_four_is_played_to_its_end(alices, alice, bob, server, script):
    rival = await script(server, bob)
    code = await alices.say(f"challenge {bob.name} connect four 5+3 rated", r"Code (\w{8})")
    await rival.do("join", code=code)
    await alices.hear("Your turn")
    for _ in range(3):
        await alices.say("4", "column 4")
        await rival.move(code, "5")
        await alices.hear(f"(?s){bob.name} .*column 5.*Your turn")
    await alices.say("9", "no column 9")
    await alices.say("column 4", "Column 4, from the bottom: ")
    await alices.say("row 1", "in column 4, .* in column 5")
    await alices.say("clock", r"You have \d minutes")
    await rival.do("say", code=code, text="\x1b[2Joh no")
    await alices.hear(f"{bob.name} says: .*oh no")
    await alices.say("4", f"(?s)Game over. {alice.name} wins.*Your rating goes up")
    await alices.say("results", f"Connect Four against {bob.name}")


async def test_chess_is_played_to_mate(alices, alice, bob, server, script):
    rival = await script(server, bob)
    code = (await rival.do("challenge", name=alice.name, preset="chess", first="other"))["code"]
    await alices.hear("You are invited")
    await alices.say("join 1", "Your turn")
    for own, other in (("e4", "e7e5"), ("Bc4", "b8c6"), ("qh5", "g8f6")):
        await alices.say(own, f"{alice.name} moves")
        await rival.move(code, other)
        await alices.hear(f"(?s){other[:2]} to {other[2:]}.*Your turn")
    await alices.say("cell f7", "(?i)f7: black pawn")
    await alices.say("board queen", "(?i)white queen on h5")
    await alices.say("Qxf7", "(?s)queen h5 to f7, takes pawn.*wins by checkmate")


@pytest.mark.parametrize("preset", TURN_GAMES)
async def test_every_game_in_turns_can_be_begun_and_asked_about(preset, server, alice):
    # In backgammon the dice say who starts, unless a position does.
    rules = " position=4HPwATDgc/ABMA" if preset == "backgammon" else ""
    lines = f"play {preset}{rules}\nboard\nmoves\nrules\ndiagram\nrow 1\nstatus\nabort\nquit\n"
    status, output, _ = await run(server.port, "plain", alice.key, lines.encode())
    assert (status, "Your turn" in output, "\x1b" in output) == (0, True, False)
    assert re.search(r"\d+ moves?[:.]", output)
    assert "Game over" in output


async def test_a_turn_at_spades_says_what_the_player_holds(server, alice):
    _, output, _ = await run(server.port, "plain", alice.key, b"play spades 4\n14\nquit\n")
    assert f"{alice.name} and Smart bot 2 play against Smart bot and Smart bot 3." in output
    assert re.search(r"Your turn\. You hold .* of \w+\. Bid 1 to 13, or nil\.", output)
    assert '"14" is not a bid.' in output


async def test_mistakes_are_answered_in_words(server, alice):
    answers = {
        "palay chess": "Did you mean play?",
        "play snake": "needs the full-screen app",
        "play chess 9": "no bot level",
        "play go": 'no game "go"',
        "board": "not at a table",
        "challenge": "challenge, then name and game",
        "help looking": "say what is in a row",
        "x" * 5000: "There is no command",
    }
    _, output, _ = await run(server.port, "plain", alice.key, "\r\n".join(answers).encode())
    assert [answer for answer in answers.values() if answer not in output] == []


async def test_a_newcomer_registers_through_pipes(tmp_path):
    lines = f"zoë\n{PASSWORD}\n{PASSWORD}\nwho\n"
    command = [*PARLOUR, "--data", tmp_path, "--plain"]
    done = await asyncio.to_thread(
        subprocess.run, command, input=lines, capture_output=True, encoding="utf-8", timeout=60
    )
    assert (done.returncode, "Hello, zoë" in done.stdout) == (0, True), done.stderr


async def test_no_password_is_asked_for_where_it_would_show(server, alice):
    told = "Your password would show as you type it. Add -t, as in: ssh -t HOST plain"
    assert await run(server.port, "plain", data=b"alice\n") == (1, "", f"{told}\n")
    _, output, _ = await run(server.port, "plain", alice.key, b"password\ndelete_account\n")
    assert (output.count(told), "Password?" in output) == (2, False)
