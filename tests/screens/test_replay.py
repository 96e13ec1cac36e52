import re
from pathlib import Path

import pytest

from parlour import load_match
from parlour.hall.compute.pools import ComputeFailed
from parlour_tui.drawing.look import Depth
from tests.screens.steps import table_of
from tests.screens.terminal import BACKSPACE, ENTER, ESCAPE, LARGE, LEFT, RIGHT, SMALL, UP, command

RECORDED = Path(__file__).parents[1] / "fixtures" / "recorded"
HOME, END, PAGE_DOWN = "\x1b[H", "\x1b[F", "\x1b[6~"
MOMENTS = {
    "ladders": (LARGE, 25),
    "ladders-choice": (SMALL, 9),
    "tic-tac-toe": (SMALL, 5),
    "connect-four": (SMALL, 9),
    "gomoku": (SMALL, 14),
    "snake": (SMALL, 150),
    "snake-duel": (SMALL, 100),
}


def recorded(preset):
    return load_match(RECORDED / f"{preset}.toml")


async def watch(arrive, preset, **client):
    terminal = await arrive("alice", **client)
    room = terminal.app.screen
    room.do(room.open_match(recorded(preset)))
    await terminal.see("Space play")
    return terminal


def counter(terminal):
    """Return the number of the move in view, and of the last."""
    found = re.search(r"(\d+) / (\d+)", terminal.text)
    return found and (int(found[1]), int(found[2]))


async def reach(terminal, move):
    await terminal.until(lambda: (counter(terminal) or [None])[0] == move, f"move {move}")


async def chart_is_whole(terminal):
    chances = terminal.app.screen._chances
    await terminal.until(lambda: all(chances.across(200)), "the chart")


@pytest.mark.parametrize("preset", MOMENTS)
async def test_each_game_jumps_to_a_typed_move_and_plays_to_its_result(arrive, looks_right, preset):
    size, move = MOMENTS[preset]
    terminal = await watch(arrive, preset, size=size)
    terminal.type(str(move), "7", BACKSPACE)
    await terminal.see(f" {move}_ ", "Go to a move")
    terminal.type(ENTER)
    await reach(terminal, move)
    if preset.startswith("ladders"):
        await chart_is_whole(terminal)
        await terminal.see("Estimates by move" if preset == "ladders-choice" else "Chances by move")
    await looks_right(terminal, "midway")
    _, last = counter(terminal)
    terminal.type(str(last - 3), ENTER, UP * 4, " ")
    await terminal.see(f"{last} / {last}", recorded(preset).result, "Space play", "16×")


async def test_without_colour_or_unicode_the_chart_still_reads(arrive, looks_right):
    terminal = await watch(arrive, "ladders", ascii=True, depth=Depth.NONE)
    terminal.type("25", ENTER)
    await reach(terminal, 25)
    await chart_is_whole(terminal)
    await looks_right(terminal, "plain")
    terminal.type(" ")
    await reach(terminal, 26)
    terminal.type("?")
    await terminal.see("Go on from this move")
    assert {char for char in terminal.sent if not char.isascii()} == set()


async def test_a_step_is_a_whole_throw_and_the_story_follows_it_back(arrive):
    terminal = await watch(arrive, "ladders", size=LARGE)
    terminal.type(RIGHT, RIGHT)
    await terminal.see("alice rolls", "bob rolls")
    assert counter(terminal) == (2, sum(not move.isdigit() for move in recorded("ladders").moves))
    terminal.type(LEFT)
    await terminal.lose("bob rolls")
    assert "alice rolls" in terminal.text


async def test_keys_and_clicks_stay_within_the_game(arrive):
    terminal = await watch(arrive, "gomoku")
    for keys, move in [(END + RIGHT, 14), (HOME + LEFT, 0), (PAGE_DOWN, 1), ("999\r", 14)]:
        terminal.type(keys)
        await reach(terminal, move)
    await terminal.see("The game has only 14 moves.")
    terminal.type("3", ESCAPE)
    await terminal.see("bob wins", "Replay of Gomoku")
    terminal.click("‹")
    await reach(terminal, 13)
    terminal.click("━")
    await reach(terminal, 0)
    terminal.type("\x1b[<0;20;22M\x1b[<32;37;22M\x1b[<0;37;22m")  # A drag to the middle.
    await reach(terminal, 7)
    terminal.click("+ ")
    await terminal.see("2×")
    terminal.type(ESCAPE)
    await terminal.see("Play a bot")


async def test_continuing_opens_a_new_game_from_the_move_in_view(arrive):
    original = recorded("tic-tac-toe")
    terminal = await watch(arrive, "tic-tac-toe")
    terminal.type(END, command("continue"))
    await terminal.see("The game is over here")
    terminal.type("4", ENTER, command("continue"))
    await terminal.see("Waiting for 1 player")
    terminal.type(command("bot"), ENTER)
    await terminal.see("Your turn, alice", "practice")
    table = table_of(terminal)
    assert (table.ply, table.state) == (4, original.state_at(4))
    (handle,) = terminal.app.session.tables.handles.values()
    assert (await handle.match()).id != original.id


async def test_saving_keeps_the_whole_game_wherever_the_replay_stands(arrive, tmp_path):
    terminal = await watch(arrive, "snake")
    terminal.type(RIGHT, command("save"), "kept", ENTER)
    await terminal.see("Saved as")
    assert load_match(tmp_path / "saves" / "kept.toml").moves == recorded("snake").moves


async def test_the_replay_goes_on_when_the_chances_cannot_be_worked_out(arrive, hall, monkeypatch):
    async def fail(*_):
        raise ComputeFailed

    monkeypatch.setattr(hall.compute, "forecast", fail)
    terminal = await watch(arrive, "ladders")
    await terminal.see("could not be worked out")
    terminal.type(RIGHT)
    await terminal.see("alice rolls", "Not worked out")
