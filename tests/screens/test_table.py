import pytest

from parlour.core.player import Level
from parlour.store.records import Pace, Status
from parlour_tui.launch import Join, Play
from tests.screens.steps import PASSWORD, against_bot, register, seat_two, table_of, take_turns
from tests.screens.terminal import DOWN, ENTER, ESCAPE, LARGE, LEFT, PAGE_DOWN, SMALL, command


async def test_thirty_by_thirty_with_fifteen_players_plays_at_80_by_24(arrive, looks_right):
    launch = Play(preset="ladders", bots=[Level.BASIC] * 14, rules={"size": 30})
    terminal = await arrive("alice", launch=launch)
    for _ in range(6):
        await terminal.see("Your turn, alice")
        ply = table_of(terminal).ply
        terminal.type(" ")
        await terminal.until(
            lambda ply=ply: (now := table_of(terminal)).ply > ply and now.to_move == (0,)
        )
    assert all(table_of(terminal).state.cells)
    await terminal.see("▸A◂", "%", "more")
    await looks_right(terminal, "crowded")


async def test_ordered_dice_are_previewed_and_hinted(arrive, looks_right):
    terminal = await arrive("alice", launch=against_bot("ladders-choice", board="starter"))
    await terminal.see("Your turn")
    while "compare" not in terminal.text:
        record = table_of(terminal)
        terminal.type(" ")
        await terminal.until(
            lambda old=record: (now := table_of(terminal)).ply > old.ply and now.to_move == (0,)
        )
        await terminal.see("compare" if table_of(terminal).state.phase.name == "PICK" else "roll")
    terminal.type("!")
    await terminal.see("Hint:", "%")
    await looks_right(terminal, "picks")
    assert table_of(terminal).aids


async def test_a_key_skips_an_animation_and_the_story_waits_for_it(arrive, monkeypatch):
    monkeypatch.setattr("parlour_tui.boards.ladders.view.motion.duration", lambda state: 600.0)
    launch = Play(preset="ladders", bots=[Level.BASIC], rules={"board": "classic"})
    terminal = await arrive("alice", launch=launch, settings={"pace": Pace.NORMAL})
    await terminal.see("Your turn")
    terminal.type(" ")
    await terminal.lose("Your turn")
    assert table_of(terminal).ply >= 2
    assert "alice rolls" not in terminal.text
    terminal.type(LEFT)
    await terminal.see("alice rolls")


async def test_any_seated_player_resumes_a_paused_game(arrive):
    alice, bob = await seat_two(arrive, "connect-four")
    alice.type(command("pause"), "4")
    await bob.see("Paused", "alice paused the game")
    bob.type(ENTER)
    await alice.see("Your turn, alice")
    assert table_of(alice).ply == 0


async def test_undo_between_people_asks_first(arrive):
    alice, bob = await seat_two(arrive, "connect-four")
    alice.type("4", "<")
    await bob.see("alice asks to take back a move")
    bob.type(command("decline"))
    await alice.see("bob says no")
    alice.type("<")
    await alice.see("Too many refused undos")
    bob.type("3", "<")
    await alice.see("bob asks")
    alice.type(command("accept"))
    await bob.see("Your turn, bob", "bob takes back a move")
    assert table_of(bob).ply == 1


async def test_undo_against_a_bot_takes_back_even_the_last_move(arrive):
    terminal = await arrive("alice", launch=against_bot("tic-tac-toe"))
    await terminal.see("Your turn")
    terminal.type("5")
    await terminal.until(lambda: table_of(terminal).ply == 2)
    terminal.type("<")
    await terminal.see("takes back a move")
    assert table_of(terminal).ply == 0
    (tab,) = terminal.app.session.tables.handles.values()
    await take_turns(terminal, tab, "123456789")
    terminal.type("<")
    await terminal.see("The first result stands")
    assert 0 < table_of(terminal).ply < tab.view.ply


async def test_leaving_asks_first_and_a_rematch_is_one_command_each(arrive, looks_right):
    alice, bob = await seat_two(arrive, "tic-tac-toe", "3d")
    alice.type(command("abort"))
    await alice.see("Abort?")
    await looks_right(alice, "leaving")
    alice.type(ENTER)
    for player, key in zip([alice, bob] * 3, "74859", strict=False):
        await player.see("Your turn")
        player.type(key)
        await player.lose("Your turn")
    await bob.see("alice wins · your rating -")
    await alice.see("your rating +")
    carol = await arrive("carol", launch=Join(table_of(alice).code))
    alice.type(command("rematch"))
    await bob.see("alice wants a rematch")
    bob.type(command("rematch"))
    await bob.see("Your turn, bob")
    await carol.see("/rematch")
    carol.type(command("rematch"))
    await carol.see("Waiting for bob")
    await bob.see("Series 0–1", "carol watching")
    await bob.until(lambda: len(bob.app.session.tables.handles) == 1)


async def test_the_mouse_plays_and_presses_the_keys_in_the_footer(arrive):
    terminal = await arrive("alice", launch=against_bot("connect-four"))
    await terminal.see("Your turn", "Practice")
    terminal.click_at(7, 10)
    await terminal.see(" 1. 1", "Your turn")  # The footer's keys shift until the bot has replied.
    terminal.click("undo")
    await terminal.see("takes back a move")
    terminal.click("Lobby")
    await terminal.see("Play a bot")


async def test_help_teaches_this_tables_rules_and_keys(arrive, looks_right):
    launch = against_bot("ladders", board="classic", entry=[1, 6])
    terminal = await arrive("alice", launch=launch)
    await terminal.see("Your turn", "%")
    terminal.type("?")
    await terminal.see("Roll", "Talk to this table")
    await looks_right(terminal, "help")
    terminal.type(PAGE_DOWN * 3)
    await terminal.see("1 or 6")


@pytest.mark.parametrize("preset", ["ladders", "gomoku", "snake-duel"])
async def test_any_size_of_terminal_is_survived(arrive, preset):
    terminal = await arrive("alice", launch=against_bot(preset))
    await terminal.see("? help")
    terminal.type(command("pause"))
    await terminal.see("Paused")
    for size in [(1, 1), (7, 3), (400, 150), LARGE]:
        sent = len(terminal.sent)
        terminal.resize(size)
        await terminal.until(lambda size=size, sent=sent: len(terminal.sent) > sent)
        await terminal.until(lambda size=size: terminal.app.screen.size == size)
    terminal.resize((38, 16))
    await terminal.see("More room, please")
    terminal.resize(SMALL)
    await terminal.lose("More room")
    await terminal.see("Paused", "? help")
    assert table_of(terminal).status is Status.PAUSED


async def test_snake_counts_down_and_pauses_when_its_player_looks_away(arrive, monkeypatch):
    monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 600)
    terminal = await arrive("alice", launch=Play(preset="snake"))
    await terminal.see("Ready in")
    terminal.type(ESCAPE)
    await terminal.see("paused")
    monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 0)
    terminal.type("]", command("autopilot"), " ")
    await terminal.see("expert autopilot is steering")
    await terminal.until(lambda: table_of(terminal).ply > 3)
    terminal.type(DOWN)
    await terminal.until(lambda: table_of(terminal).seats[0].bot is None)


async def test_two_at_one_keyboard_steer_a_snake_each(arrive, monkeypatch):
    monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 1)
    terminal = await arrive("alice", launch=Play(preset="snake-duel"))
    await terminal.see("Waiting for 1 player")
    terminal.type(command("guest"))
    await register(terminal, "bob")
    terminal.type(DOWN, "w", LEFT)
    await terminal.see("alice steers with the arrows, bob with WASD")
    await terminal.until(lambda: table_of(terminal).status is Status.OVER)
    moves = (await next(iter(terminal.app.session.tables.handles.values())).match()).moves
    assert "down up" in moves


async def test_a_duel_waits_for_a_guest_to_log_in_again(arrive, monkeypatch, looks_right):
    monkeypatch.setattr("parlour.hall.tables.draft.COUNTDOWN_SECONDS", 600)
    before = await arrive("alice", launch=Play(preset="snake-duel"))
    before.type(command("guest"))
    await register(before, "bob")
    before.type(" ")
    await before.see("Paused")
    after = await arrive("alice")
    await after.see("Paused")
    after.type(ENTER, ESCAPE, ENTER)
    await after.see("Another player at this keyboard")
    await looks_right(after, "guest")
    assert table_of(after).status is Status.PAUSED
    after.type(PASSWORD, ENTER)
    await after.see("Ready in", "bob with WASD")


async def test_the_narrowest_key_line_offers_chat_in_a_game_with_someone_afar(arrive):
    alice, bob = await seat_two(arrive, "connect-four")
    await alice.see("@ talk")
    await bob.see("@ talk")
    carol = await arrive("carol", launch=against_bot("connect-four"))
    await carol.see("! hint")
    assert "@ talk" not in carol.text
