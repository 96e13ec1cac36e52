"""Typing a move never does anything else, tried through a real terminal as a regular would."""

import pytest

from tests.ssh.script import take_turns
from tests.ssh.steps import LOBBY

ESCAPE = "\x1b[27u"
ITALIAN = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5"


@pytest.fixture
async def seated(server, alice, bob, script, arrive):
    """Seat alice, in the app, first at a rated table with bob. She has a second tab too."""

    async def seated(preset, moves="", **fields):
        own, rival = await script(server, alice), await script(server, bob)
        await own.do("play", preset="tic-tac-toe")
        terms = {"clock": "10+0", "rated": True, "private": True}
        code = (await own.do("open", preset=preset, **terms, **fields))["code"]
        await rival.do("join", code=code)
        await take_turns([own, rival][:: -1 if fields else 1], code, moves.split())
        terminal = await arrive(server, alice, f"join {code}")
        await terminal.see(code)
        return terminal, rival, code

    return seated


@pytest.mark.parametrize(
    ("before", "typed", "reply", "played"),
    [
        ("e2e4 e7e5 g1f3 b8c6 f3e5", "Qh4", "", "d8h4"),
        ("e2e4 e7e5 g1f3 b8c6", "exd4", "d2d4", "e5d4"),
        ("e2e4 d7d6 d2d4 g8f6", "Bg4", "g1f3", "c8g4"),
        ("e2e4 e7e5 g1f3 b8c6", "Qh4", "b1c3", "d8h4"),
    ],
)
async def test_a_move_typed_in_turn_or_while_waiting_is_made(seated, before, typed, reply, played):
    terminal, rival, code = await seated("chess", before, first="other")
    terminal.type(f"{typed}\r")
    if reply:
        await terminal.see(f"Your premove is {typed}")
        assert (await rival.do("view", code=code))["premove"] is None
        await rival.move(code, reply)
    table = await rival.sees(code, ply=6)
    assert (table["moves"][-1], table["status"], table["offer"]) == (played, "playing", None)
    await terminal.see(code)


async def test_a_queens_move_in_small_letters_is_made(seated):
    terminal, rival, code = await seated("chess", "d2d4 d7d5")
    terminal.type("qd2\r")
    assert (await rival.sees(code, ply=3))["moves"][-1] == "d1d2"


async def test_escape_drops_a_refused_move_and_never_leaves_a_running_clock(seated):
    terminal, rival, code = await seated("chess", ITALIAN)
    terminal.type("Ke3\r")
    await terminal.see(' Ke3_  "Ke3" cannot be played: the king on e1 cannot reach e3.')
    terminal.type(ESCAPE * 2)
    await terminal.see("Your clock is running")
    terminal.type("0-0\r")
    assert (await rival.sees(code, ply=7))["moves"][-1] == "e1g1"
    await terminal.see("Waiting for")
    terminal.type(ESCAPE)
    await terminal.see(LOBBY)


@pytest.mark.parametrize(("preset", "move"), [("gomoku", "k10"), ("reversi", "f5")])
async def test_a_cell_is_typed(seated, preset, move):
    terminal, rival, code = await seated(preset)
    terminal.type(f"{move}\r")
    assert (await rival.sees(code, ply=1))["moves"] == [move]


async def test_a_line_of_chat_that_begins_with_a_slash_is_never_posted(
    server, alice, bob, arrive, script
):
    terminal = await arrive(server, alice)
    await terminal.see(LOBBY)
    terminal.type("t/whisper dave hi\r")
    await terminal.see('There is no command "whisper".')
    terminal.type(f"\x15 /mute {bob.name}\r")
    await terminal.see(f"{bob.name} is muted.")
    said = (await (await script(server, bob)).do("lobby"))["chat"]
    assert [line for line in said if line["name"] == alice.name] == []


@pytest.mark.parametrize("key", "g>")
async def test_the_key_for_the_next_game_leads_to_the_invitation_that_was_told(
    key, server, alice, bob, arrive, script
):
    terminal = await arrive(server, alice, "play gomoku --bot basic")
    await terminal.see("Your turn")
    terminal.type(ESCAPE)
    await terminal.see(LOBBY)
    await (await script(server, bob)).do("challenge", name=alice.name, preset="reversi")
    await terminal.see(f"{bob.name} invites you to Reversi. Press > to go there.")
    terminal.type(key)
    await terminal.see(f"{bob.name} asks you to play")


async def test_a_piece_is_dragged(seated):
    terminal, rival, code = await seated("chess")
    assert b"\x1b[?1002h" in terminal.received
    lines = terminal.text.split("\n")
    x = next(line for line in lines if " a " in line and " h" in line).index("e") + 1
    start, end = (
        next(y for y, line in enumerate(lines, 1) if line[:12].strip()[:1] == rank) for rank in "24"
    )
    terminal.type(f"\x1b[<0;{x};{start}M\x1b[<32;{x};{start - 1}M\x1b[<0;{x};{end}m")
    assert (await rival.sees(code, ply=1))["moves"] == ["e2e4"]
