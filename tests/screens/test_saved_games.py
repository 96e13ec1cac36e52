import errno
import shutil
from pathlib import Path

import pytest

from parlour import load_match, new_match, save_match
from parlour_tui.launch import Load
from tests.screens.steps import against_bot, table_of
from tests.screens.terminal import DOWN, ENTER, ESCAPE, command

WALKTHROUGH = Path(__file__).parents[2] / "saves" / "walkthrough.toml"


@pytest.fixture
def saves(tmp_path):
    (tmp_path / "saves").mkdir()
    return tmp_path / "saves"


async def after_a_move(arrive, **client):
    terminal = await arrive("alice", launch=against_bot("connect-four"), **client)
    await terminal.see("Your turn")
    terminal.type("4")
    await terminal.see("1. 4      5")
    return terminal


async def test_another_game_is_replaced_only_after_a_warning(arrive, saves, looks_right):
    shutil.copy(WALKTHROUGH, saves / "mine.toml")
    terminal = await after_a_move(arrive)
    terminal.type(command("save"), "mine", ENTER)
    await terminal.see("holds another game")
    await looks_right(terminal, "clash")
    assert (saves / "mine.toml").read_bytes() == WALKTHROUGH.read_bytes()
    terminal.type(ENTER)
    await terminal.see("Saved as")
    assert load_match(saves / "mine.toml").ply == 2


async def test_a_full_disk_is_told_and_the_game_goes_on(arrive, saves, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    terminal = await after_a_move(arrive)
    monkeypatch.setattr("parlour.files.disk.os.fsync", fail)
    terminal.type(command("save"), ENTER)
    await terminal.see("full")
    terminal.type(ESCAPE, "4")
    await terminal.until(lambda: table_of(terminal).ply == 4)
    assert list(saves.iterdir()) == []


async def test_a_damaged_save_is_explained_and_a_sound_one_loads(
    arrive, saves, looks_right, monkeypatch
):
    match = new_match("tic-tac-toe", ["carol", "dave"])
    match.play("b2")
    save_match(match, saves / "sound.toml")
    damaged = (saves / "sound.toml").read_bytes()[:-10]
    (saves / "cut.toml").write_bytes(damaged)
    monkeypatch.setattr("parlour_tui.wording.times.date", lambda *_: "01 Jan")
    terminal = await arrive("alice")
    terminal.type("o")
    await terminal.see("cannot be read", "carol and dave: 1 move")
    await looks_right(terminal, "list")
    terminal.type(ENTER)
    await terminal.see("! ", "cut.toml")
    terminal.type(DOWN, ENTER)
    await terminal.see("Waiting for 1 player")
    terminal.type(command("bot"), ENTER)
    await terminal.see("Your turn, alice", "practice")
    assert table_of(terminal).ply == 2
    assert (saves / "cut.toml").read_bytes() == damaged


async def test_a_remote_players_saves_reach_no_path(arrive, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    terminal = await after_a_move(arrive, saves_folder=None)
    terminal.type(command("save ./escape"))
    await terminal.see("Saved as ./escape")
    terminal.type(ESCAPE, "o")
    await terminal.see("alice and Basic")
    assert "Open a file" not in terminal.text
    assert not list(tmp_path.rglob("escape*"))
    terminal.type("x", "y")
    await terminal.see("Nothing is saved yet")


async def test_loading_from_the_command_line_goes_on_against_the_same_bot(arrive):
    first = await after_a_move(arrive)
    match = await next(iter(first.app.session.tables.handles.values())).match()
    second = await arrive("bob", launch=Load(match))
    await second.see("Your turn, bob", "Basic bot")
    assert table_of(second).ply == 2
