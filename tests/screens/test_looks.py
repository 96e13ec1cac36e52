"""Themes, colour depths and ASCII, on the real screens."""

import re

import pytest

from parlour import make_bot, new_match
from parlour_tui.drawing.look import Depth
from parlour_tui.drawing.themes import load_themes
from parlour_tui.launch import Load
from tests.screens.steps import PASSWORD, against_bot, register, table_of
from tests.screens.terminal import DOWN, ENTER, ESCAPE, LARGE, RIGHT, TAB, command

MOVES = {"ladders": 14, "connect-four": 6, "gomoku": 12, "tic-tac-toe": 4, "snake": 160}


def part_played(preset):
    """Return a match that basic bots have begun, and whose next move is alice's."""
    rules = {"board": "classic"} if preset == "ladders" else {}
    names = ["alice"] if preset == "snake" else ["alice", "bob"]
    match, bot = new_match(preset, names, seed=3, **rules), make_bot("basic", seed=3)
    for _ in range(MOVES[preset]):
        match.play(bot.choose(match))
    return match


async def show(arrive, hall, preset, **client):
    """Return alice's terminal, at a table that stands still."""
    await hall.accounts.register("bob", PASSWORD)
    alice = await arrive("alice", launch=Load(part_played(preset)), **client)
    if preset == "snake":
        await alice.see("Ready in 3")
        return alice
    await alice.see("Waiting for bob")
    bob = await hall.enter(await hall.accounts.find("bob"))
    await bob.tables.join(table_of(alice).code)
    await alice.see("casual", "%" if preset == "ladders" else "undo")
    return alice


@pytest.mark.parametrize("preset", MOVES)
@pytest.mark.parametrize("client", [{"ascii": True}, {"depth": Depth.NONE}], ids=["ascii", "mono"])
async def test_each_board_reads_on_a_plain_terminal(
    arrive, hall, looks_right, monkeypatch, preset, client
):
    monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 600)
    monkeypatch.setattr("parlour_tui.screens.table.status.ceil", lambda _: 3)
    await looks_right(await show(arrive, hall, preset, **client), "board")


@pytest.mark.parametrize("theme", load_themes(None).palettes)
async def test_every_theme_colours_the_board(arrive, hall, looks_right, theme):
    terminal = await show(arrive, hall, "ladders", settings={"theme": theme})
    await looks_right(terminal, "board")


async def test_settings_are_previewed_and_escape_puts_them_back(arrive, looks_right):
    terminal = await arrive("alice")
    before = terminal.app.look
    terminal.type("e", DOWN, RIGHT * 3)
    await terminal.until(lambda: terminal.app.look.depth is Depth.BASIC)
    await looks_right(terminal, "sixteen-colours")
    terminal.type(ESCAPE)
    await terminal.until(lambda: terminal.app.look == before)
    terminal.type("e", RIGHT, DOWN * 2, RIGHT * 2, ENTER)
    await terminal.see("Your settings are kept")
    assert terminal.text.isascii()
    again = (await arrive("alice")).app.look
    assert (again.ascii, again.palette.title) == (True, "Arcade")
    assert (await arrive("bob")).app.look == before


async def test_a_broken_theme_is_reported_and_skipped(arrive, tmp_path):
    (tmp_path / "broken.toml").write_text('accent = "puce"')
    (tmp_path / "mine.toml").write_text('accent = "#123456"')
    terminal = await arrive("alice", themes_folder=tmp_path, settings={"theme": "mine"})
    await terminal.see("A theme was skipped")
    assert terminal.app.look.palette.accent == "#123456"


async def tour(terminal):
    """Visit every screen that the lobby leads to, and a table with its dialogs."""
    await register(terminal, "alice")
    await terminal.see("Your turn")
    terminal.type(" ", RIGHT)
    await terminal.see("alice rolls")
    at_table = "?", "@", TAB, *map(command, ("save", "resign", "mute", "rules"))
    for keys in (*at_table, ESCAPE, "?", command("history"), *"fvptncmobreu"):
        terminal.type(keys)
        if keys != ESCAPE:
            await terminal.until(lambda: not is_home(terminal))
            terminal.type(ESCAPE)
            await terminal.until(lambda: is_home(terminal))


def is_home(terminal):
    return not re.search("Esc (back|close|undo)", terminal.text)


async def test_ascii_mode_sends_no_byte_above_127(arrive):
    terminal = await arrive(size=LARGE, ascii=True, launch=against_bot("ladders-choice"))
    await tour(terminal)
    assert {char for char in terminal.sent if not char.isascii()} == set()


async def test_each_terminal_gets_only_the_colours_that_it_has(arrive):
    rich = await arrive("bob")
    plain = await arrive(depth=Depth.NONE, launch=against_bot("ladders"))
    await tour(plain)
    basic = await arrive("carol", depth=Depth.BASIC, launch=against_bot("connect-four"))
    extended = await arrive("dave", depth=Depth.EXTENDED, launch=against_bot("connect-four"))
    for terminal in (basic, extended):
        await terminal.see("Your turn")
        terminal.type("4")
        await terminal.see(" 1. 4")

    def codes(terminal):
        return set(re.findall(r"\x1b\[([\d;]*)m", terminal.sent))

    assert {code for each in codes(plain) for code in each.split(";")} <= {
        *"0147",
        "",
        "27",
        "39",
        "49",
    }
    assert not any(re.search(r"[34]8;", each) for each in codes(basic))
    assert not any(re.search(r"(^|;)[34]8;2;\d+;\d+;\d+", each) for each in codes(extended))
    assert any("38;5;" in each for each in codes(extended))
    assert any("38;2;" in each for each in codes(rich))
