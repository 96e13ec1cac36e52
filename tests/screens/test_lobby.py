from parlour.hall import Unavailable
from parlour_tui.launch import Join, Play
from tests.screens.steps import against_bot, move_once_each, seat_two, table_of
from tests.screens.terminal import DOWN, ENTER, ESCAPE, RIGHT, TAB, UP, command


async def test_one_key_starts_a_game_against_a_bot(arrive):
    terminal = await arrive("alice")
    terminal.type(ENTER)
    await terminal.see("Your turn, alice", "Space roll")
    assert table_of(terminal).names == ("alice", "Basic bot")


async def test_an_open_table_appears_and_is_joined_and_watched(arrive, looks_right):
    bob = await arrive("bob")
    alice = await arrive("alice", launch=Play(preset="tic-tac-toe"))
    await alice.see("Waiting for 1 player")
    await looks_right(alice, "waiting")
    await bob.see("alice 1000 (new)", "2 online")
    bob.type(RIGHT, ENTER)
    await alice.see("Your turn, alice")

    carol = await arrive("美雪")
    await carol.see("Watch alice v bob")
    carol.click("Watch alice")
    await carol.see("Waiting for alice")
    carol.type(ENTER, command("pause"), "<", "@", "hello", ENTER)
    await alice.see("美雪: hello")
    assert table_of(alice).revision == (0, 0)
    assert "pause" not in carol.text


async def test_a_table_whose_people_have_gone_is_not_offered(arrive):
    bob = await arrive("bob")
    alice = await arrive("alice", launch=Play(preset="gomoku"))
    await bob.see("alice 1000 (new)")
    alice.app.exit()
    await bob.see("None yet")
    await arrive("alice")
    await bob.see("alice 1000 (new)")


async def test_a_private_table_needs_its_code_or_an_invitation(arrive, looks_right):
    bob, carol = await arrive("bob", settings={"bell": True}), await arrive("carol")
    alice = await arrive("alice", launch=Play(preset="gomoku", players=3, private=True))
    await alice.see("Private")
    alice.type(command("invite"), "nobody", ENTER)
    await alice.see("Nobody here is called nobody")
    alice.type("BOB", ENTER)
    await bob.see("alice invites you to Gomoku", "Gomoku: alice")
    assert bob.bells
    bob.type(UP, ENTER, ENTER)
    await alice.see("bob sits down")

    carol.type("c", "22222222", ENTER)
    await carol.see("No table has the code")
    await looks_right(carol, "wrong-code")
    assert "alice 1000" not in carol.text
    carol.type(table_of(alice).code.lower(), ENTER)
    await alice.see("Your turn, alice", "carol")


async def test_the_host_gives_open_seats_to_bots(arrive):
    alice = await arrive("alice", launch=Play(preset="connect-four", players=3))
    await alice.see("Waiting for 2 players")
    alice.type(command("bot"), DOWN, ENTER)
    await alice.see("Your turn, alice")
    assert table_of(alice).names == ("alice", "Level 3 bot", "Level 3 bot 2")


async def test_chat_is_plain_text_and_can_be_muted(arrive, looks_right):
    alice, bob = await arrive("alice"), await arrive("bob")
    bob.type("t", "[/x] [b]hi", ENTER, "\x1b[200~a\x1b]0;b\x07\u202ec\x1b[201~", ENTER)
    await alice.see("bob: [/x] [b]hi", "]0;b")
    assert "\x1b]0;b" not in alice.sent + bob.sent
    assert "\u202e" not in alice.sent
    alice.type("t", "good evening")
    await alice.see("good evening", "Enter send")
    await looks_right(alice, "talking")
    alice.type(ESCAPE, "m", "bob", ENTER, TAB, ENTER)
    await alice.lose("bob: ")
    alice.type("m")
    await alice.see("bob (muted)")
    await looks_right(alice, "who-is-here")
    alice.type(DOWN, ENTER, TAB, ENTER)
    await alice.see("bob: [/x]")


async def test_another_tab_calls_when_it_is_your_turn(arrive):
    alice, bob = await seat_two(arrive, "tic-tac-toe")
    bob.type(ESCAPE)
    await bob.see("Play a bot")
    assert "●" not in bob.text
    alice.type(ENTER)
    await bob.see("Your turn in Tic-Tac-Toe", "Tic-Tac-Toe: alice ●", "your turn")
    assert not bob.bells
    bob.type("g")
    await bob.see("Your turn, bob")


async def test_a_result_stays_in_the_lobby_until_it_is_seen(arrive):
    alice, bob = await seat_two(arrive, "tic-tac-toe")
    await move_once_each(alice, bob)
    bob.type(command("close"))
    await bob.see("You are still in that game", "Your games")
    alice.type(command("resign"), "y")
    await bob.see("bob wins", "finished")
    bob.type(UP, ENTER)
    await bob.see("rematch")
    bob.type(command("close"))
    await bob.see("Nothing waits for you")


async def test_a_wrong_code_on_the_command_line_is_told_in_the_lobby(arrive):
    terminal = await arrive("alice", launch=Join("[/x]"))
    await terminal.see('No table has the code "[/x]"')


async def test_many_tabs_keep_the_one_in_view_in_sight(arrive):
    terminal = await arrive("alice", launch=against_bot("gomoku"))
    await terminal.see("Your turn")
    terminal.type(ESCAPE, DOWN * 2, *[ENTER + ESCAPE] * 9, "[", "5")
    # A click would overtake keys that still wait, so the move shows that none does.
    await terminal.see("Lobby", "Tic-Tac-Toe #9", " more", "1. b2", "Your turn")
    terminal.click(" more")
    await terminal.until(lambda: terminal.text.split("\n")[0].count(" more") == 2)


async def test_letters_do_not_overtake_a_backspace(arrive):
    terminal = await arrive("alice")
    terminal.type("t")
    await terminal.see("Enter send")
    terminal.type("a")
    await terminal.until(lambda: terminal.app.focused.value == "a")
    terminal.type("b\x7fc\x7fd", ENTER)
    await terminal.see("alice: a")
    assert "alice: ad " in terminal.text


async def test_whoever_comes_to_a_table_during_an_outage_gets_the_lobby(arrive, monkeypatch):
    async def fail(*_):
        raise Unavailable("The database is away.")

    for name in ("restore", "look"):
        monkeypatch.setattr(f"parlour.hall.session.own_tables.OwnTables.{name}", fail)
    terminal = await arrive("alice", launch=Join("ABCDEFGH"))
    await terminal.see("The hall cannot be reached", "Your games", "Play a bot")


async def test_a_line_that_is_longer_than_its_box_scrolls_to_either_end(arrive):
    alice = await arrive("alice")
    alice.type("t", "first ", "and so on " * 9, "last")
    await alice.see("on last")
    assert "first" not in alice.text
    alice.type("\x1b[H")
    await alice.see("first and")
