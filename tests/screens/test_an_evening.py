"""From registering to the last place, by keys alone, across a restart."""

import pytest

from parlour import load_match
from parlour.hall.hall import Hall
from parlour_tui.screens.client import Client
from tests.pictures.luck import fix_luck
from tests.screens.steps import PASSWORD, register, table_of, take_turns
from tests.screens.terminal import (
    DOWN,
    ENTER,
    ESCAPE,
    LARGE,
    LEFT,
    QUIT,
    RIGHT,
    SMALL,
    command,
    running,
)


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x40"])
async def test_three_games_outlast_a_restart(size, tmp_path, monkeypatch, looks_right):
    fix_luck(monkeypatch)
    database, client = tmp_path / "parlour.db", Client(saves_folder=tmp_path / "saves")

    async with Hall.open(database) as hall, running(hall, client, size) as terminal:
        await looks_right(terminal, "login")
        await register(terminal, "alice")
        await terminal.see("Play a bot", "1 online")
        await looks_right(terminal, "lobby")
        terminal.type("e", DOWN * 3, RIGHT, ENTER)
        await terminal.see("Your settings are kept")

        terminal.type("n", DOWN * 2, LEFT, DOWN * 3, RIGHT)
        await terminal.see("friend at this keyboard", "classic")
        await looks_right(terminal, "new-game")
        terminal.type(ENTER)
        await terminal.see("Another player at this keyboard")
        await register(terminal, "bob")
        await terminal.see("Your turn, alice")
        terminal.type(" " * 8)
        (race,) = terminal.app.session.tables.handles.values()
        await terminal.until(lambda: race.view.ply == 16)
        await looks_right(terminal, "two-at-one-keyboard")

        terminal.type(ESCAPE, DOWN * 2, "-", ENTER)
        await terminal.see("Basic bot")
        terminal.type(ESCAPE, DOWN, "-", ENTER, "4")
        await terminal.until(lambda: table_of(terminal).ply == 2)
        terminal.type(ESCAPE)
        await terminal.see("Your games")
        await looks_right(terminal, "three-games")

        terminal.type("]", command("save"), "race", ENTER)
        await terminal.see("Saved as")
        before = await race.match()
        terminal.type(QUIT)
        await terminal.until(lambda: not terminal.app.is_running)

    assert load_match(tmp_path / "saves" / "race.toml").moves == before.moves

    async with Hall.open(database) as hall, running(hall, client, size) as terminal:
        terminal.type("alice", ENTER, PASSWORD, ENTER)
        await terminal.see("2 games are waiting for you")
        tabs = list(terminal.app.session.tables.handles.values())
        assert [tab.view.preset for tab in tabs] == [
            "ladders",
            "tic-tac-toe",
            "connect-four",
        ]
        assert (await tabs[0].match()).moves == before.moves

        await terminal.see("Space roll")
        while (record := tabs[0].view).to_move == (0,):
            terminal.type(" ")
            await terminal.until(lambda ply=record.ply: tabs[0].view.ply > ply)
        await terminal.see("bob has to log in again")
        terminal.type(command("guest"), PASSWORD, ENTER)
        await terminal.see("Your turn, bob")
        await take_turns(terminal, tabs[0], " ")
        await terminal.see("bob wins", "won", "rematch")
        await looks_right(terminal, "result")
