from itertools import count
from types import SimpleNamespace

import pytest

from parlour import load_match
from parlour.hall import Action, Aid, TableRequest
from parlour.store.records import Pace
from parlour_tui.drawing.look import Depth
from parlour_tui.screens.records.history import PAGE
from tests.hall.room import FIRST_SEAT_WINS, RATED, Room, host, take_turns, until
from tests.screens.steps import seat_two, table_of
from tests.screens.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, SAVE, UP, command

NOON = 1_780_315_200  # 1 June 2026, which is one date in nearly every time zone.
DRAWN = ("b2", "a1", "c3", "a3", "a2", "c2", "b1", "b3", "c1")


@pytest.fixture(autouse=True)
def _a_second_between_results(monkeypatch):
    monkeypatch.setattr(
        "parlour.hall.ratings.scoring.time", SimpleNamespace(time=count(NOON).__next__)
    )
    monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 0)
    monkeypatch.setattr("parlour.store.results.PROVISIONAL_GAMES", 1)


async def rival(hall, name):
    return await Room(None).enter(name, hall)


async def duel(first, second, preset="tic-tac-toe", moves=FIRST_SEAT_WINS, **rules):
    """Play a game between two visits, away from their screens."""
    tab = await host(first, preset, None, rules=rules, **({} if rules else RATED))
    tabs = [tab, await second.tables.join(tab.code)]
    await take_turns(tabs, moves)
    for session in (first, second):
        await session.tables.close(tab.code)


async def snake_alone(session, **rules):
    tab = await session.start.table(
        TableRequest(
            preset="snake", seats=[session.user], rules={**rules, "food": []}, pace=Pace.INSTANT
        )
    )
    await until(lambda: Action.ABORT not in tab.view.actions)
    await session.tables.leave(tab.code)


async def a_season(arrive, hall):
    """Return alice's terminal, after games of each kind of result."""
    terminal = await arrive("alice")
    alice = terminal.app.session
    bob, carol = await rival(hall, "bob"), await rival(hall, "carol")
    await duel(alice, bob)
    await duel(carol, alice)
    await duel(alice, carol, moves=DRAWN)
    await duel(alice, bob, "connect-four", "1212121")
    await snake_alone(alice)
    await snake_alone(bob)
    await snake_alone(bob, speed="fast")
    await duel(bob, alice, "connect-four", "12121", k=3)
    return terminal


async def test_empty_lists_say_what_to_do(arrive):
    terminal = await arrive("alice")
    terminal.type(command("history"))
    await terminal.see("You have not finished a game yet", "Pick one in the lobby")
    terminal.type(ENTER, SAVE, RIGHT, ESCAPE, "r")
    await terminal.see("Nobody is on the board yet", "Five rated games")
    terminal.type(UP, UP)
    await terminal.see("There is no high score yet")


async def test_a_game_played_at_the_keyboard_is_rated_listed_replayed_and_saved(arrive, tmp_path):
    alice, bob = await seat_two(arrive, "connect-four", "3d")
    for number, key in enumerate("1212121"):
        terminal = (alice, bob)[number % 2]
        await terminal.until(lambda t=terminal, ply=number: table_of(t).ply == ply)
        terminal.type(key)
    await bob.see("alice wins")
    (result,) = await bob.app.session.records.history(5)
    bob.type(ESCAPE, "r", DOWN * 3)
    await bob.see("1st alice", "▸ 2nd bob", f"Your rating is {1000 + result.rating_change}")
    bob.type(ESCAPE, command("history"))
    await bob.see("Finished games", f"Lost       {result.rating_change:+}")
    bob.type(SAVE, "lesson", ENTER)
    await bob.see("Saved as")
    assert load_match(tmp_path / "saves" / "lesson.toml").moves == tuple("1212121")
    bob.type(ENTER, ESCAPE, ENTER, "5", ENTER, command("continue"))
    await bob.see("Waiting for alice")
    assert (table_of(bob).ply, table_of(bob).aids) == (5, {Aid.LOADED})


async def test_history_and_leaderboard_after_a_season(arrive, hall, looks_right):
    terminal = await a_season(arrive, hall)
    terminal.type(command("history"))
    await terminal.see("Your record", "(casual)", "Scores 0")
    await looks_right(terminal, "history")
    terminal.type(ESCAPE, "r", DOWN, DOWN)
    await terminal.see("You won 1, drew 1, lost 1", "1st carol")
    await looks_right(terminal, "leaderboard")
    terminal.type(UP * 4)
    await terminal.see("normal speed", "fast speed", "1st alice", "1st bob")


async def test_ascii_sends_no_byte_above_127(arrive, hall):
    terminal = await arrive("alice", ascii=True, depth=Depth.BASIC)
    alice, bob = terminal.app.session, await rival(hall, "bob")
    await duel(alice, bob)
    await duel(bob, alice)
    terminal.type(command("history"))
    await terminal.see("Your record", "Won", "Lost", "3 x 3")
    terminal.type(ESCAPE, "r", DOWN, DOWN)
    await terminal.see("1st", "2nd")
    assert {char for char in terminal.sent if not char.isascii()} == set()


async def test_a_long_history_comes_in_pages_newest_first(arrive, hall):
    terminal = await arrive("alice")
    alice = terminal.app.session
    await duel(alice, await rival(hall, "bob"))
    for _ in range(PAGE):
        await snake_alone(alice)
    terminal.type(command("history"))
    await terminal.see("page 1", "Older")
    assert "bob" not in terminal.text
    terminal.type(RIGHT, RIGHT)
    await terminal.see("page 2", "bob", "Newer")
    await terminal.lose("Scores 0")
    terminal.type(LEFT, LEFT)
    await terminal.see("page 1", "Scores 0")
