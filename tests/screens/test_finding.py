"""Finding an opponent from the lobby, looking people up, and talking."""

import base64
import time

import pytest

from parlour.core.time_control import TimeControl
from parlour.hall import TableRequest, User
from parlour.store import chat, presence, users
from parlour_tui.launch import Play
from tests.screens.steps import against_bot, move_once_each, seat_two, table_of
from tests.screens.terminal import DOWN, ENTER, ESCAPE, LARGE, RIGHT, SMALL, TAB, UP, command

PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"


async def test_a_seeker_plays_a_bot_meanwhile_and_is_called(arrive, looks_right):
    alice, bob = await arrive("alice"), await arrive("bob")
    alice.type(DOWN * 3, "f", "7+2", ENTER)
    await alice.see("Your offer stands while you are here")
    offer = table_of(alice)
    alice.type(ESCAPE, UP, "+", ENTER)
    await alice.see("Smart bot")
    bob.type(DOWN * 3)
    await bob.see("Find someone: 1 waiting", "alice 1000 (new)")
    bob.type("f")
    await bob.see("Find a person for Connect Four")
    await looks_right(bob, "seek")
    bob.type(ENTER)
    await alice.see("Connect Four", "Press > to go there")
    await bob.see(offer.code)
    table = table_of(bob)
    assert (table.code, table.is_rated, str(table.clock)) == (offer.code, True, "7+2")


async def test_somebody_who_is_away_is_challenged_by_the_day(arrive, looks_right):
    bob = await arrive("bob")
    await bob.see("1 online")
    bob.app.exit()
    alice = await arrive("alice")
    # The list of who is online lags, so "1 online" alone could still be bob.
    await alice.until(lambda: alice.app.session.lobby.online == ["alice"])
    await alice.see("1 online")
    alice.type(DOWN * 5, "v", "bob", ENTER)
    await alice.see("Challenge bob", "3 days a move")
    await looks_right(alice, "challenge")
    alice.type(ENTER)
    await alice.see("bob is challenged")
    bob = await arrive("bob")
    await bob.see("Chess: alice", "invites you")
    bob.type("g")
    await bob.see("alice asks you to play")
    alice.type(ESCAPE)
    await alice.see("no answer yet")
    alice.type("p")
    await alice.see("find the move")
    bob.type(ENTER)
    await alice.see("Your turn in Chess")
    alice.type(">")
    await alice.see("Your turn, alice")
    alice.type("!")
    await bob.see("Hints were taken")


async def test_a_profile_has_ratings_the_score_and_games_to_replay(
    arrive, looks_right, monkeypatch
):
    monkeypatch.setattr("parlour_tui.wording.times.date", lambda *_, **__: "01 Jun")
    alice, bob = await seat_two(arrive, "tic-tac-toe", "3d")
    await move_once_each(alice, bob)
    bob.type(command("resign"), "y")
    await alice.see("alice wins")
    bob.type(ESCAPE)
    await bob.see("2 online")
    bob.type("m", ENTER, ENTER)
    await bob.see("Here now", "Against alice, you lost 1", "1058 (new)")
    await looks_right(bob, "profile")
    bob.type(ENTER)
    await bob.see("Replay of Tic-Tac-Toe")


async def test_the_code_and_the_ssh_line_are_copied_and_shown(arrive):
    alice = await arrive("alice", launch=Play(preset="gomoku"), hall_address="-p 2222 hall.example")
    await alice.see("/share")
    line = f"ssh -t -p 2222 hall.example join {table_of(alice).code}"
    alice.type(command("share"))
    await alice.see(line)
    alice.type(ENTER)
    await alice.see("Copied")
    assert f"\x1b]52;c;{base64.b64encode(line.encode()).decode()}\a" in alice.sent


async def test_coming_back_lands_on_the_tab_that_was_left(arrive, hall):
    alice = await arrive("alice", launch=against_bot("gomoku"))
    await alice.see("Your turn")
    alice.type(ESCAPE, DOWN * 3, ENTER, "[")
    settings = alice.app.session.account
    first = next(iter(alice.app.session.tables.handles))
    await alice.see("Connect Four ●", "type a move")
    await alice.until(lambda: settings.settings.get("tab") == first)
    again = await arrive("alice")
    await again.see("type a move", "Connect Four ●")


async def test_chat_stays_open_keeps_pasted_lines_and_joiners_and_marks_a_name(arrive, hall):
    alice, bob = await arrive("alice"), await arrive("bob")
    persian, family = "می\u200cخواهم", "👩\u200d👧"
    alice.type("t", "one", ENTER, "nbob?", ENTER, f"\x1b[200~{persian}\n{family}\x1b[201~", ENTER)
    await bob.see("3 unread")
    alice.type("hi, Bob", ENTER)
    await bob.see("4 unread", "▌alice: hi, Bob")
    said = [line.text for line in bob.app.session.lobby.latest.chat]
    assert said == ["one", "nbob?", f"{persian} {family}", "hi, Bob"]
    bob.type("t")
    await bob.see(" new ")
    bob.type(ESCAPE)
    await bob.see("Play a bot")
    await bob.lose("unread")


async def test_chat_scrolls_back_in_the_players_own_time(arrive, hall):
    def fill(tx):
        for number in range(60):
            chat.add(tx, chat.LOBBY_ROOM, User("x", "bob"), f"line {number}.", 0)
        tx.run("UPDATE chat SET said_at = ?", noon)

    noon = (time.time() - 12 * 3600) // 86_400 * 86_400 + 12 * 3600
    await hall.database.write(fill)
    alice = await arrive("alice", settings={"zone": "Kolkata"})
    alice.type("t")
    await alice.see("17:30 bob: line 59.")
    assert "line 5." not in alice.text
    alice.type(PAGE_UP * 6)
    await alice.see("line 0.", "more below")


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x40"])
async def test_a_thousand_online_and_five_hundred_offers(size, arrive, hall, looks_right):
    def come(tx):
        for user in crowd:
            users.add(tx, user, "no hash")
            presence.add(tx, user.id, hall.database.origin, presence.Kind.VISIT, user.id)

    crowd = [User(f"id{number}", f"player{number}") for number in range(999)]
    await hall.database.write(come)
    games = ("chess", "reversi", "connect-four", "gomoku", "checkers")
    for number, user in enumerate(crowd[:25]):
        session = await hall.enter(user, is_seen=False)
        for each in range(20):
            clock = TimeControl.parse(("5+3", "3d", "1d")[(number + each) % 3])
            request = TableRequest(
                preset=games[number % 5],
                seats=[user, None],
                clock=clock,
                is_rated=True,
                is_public=True,
            )
            await session.start.table(request)
    alice = await arrive("alice", size)
    alice.type(DOWN * 5)
    await alice.see("1,000 online", "more ↓", "100 waiting")
    await looks_right(alice, "crowded")
    alice.type(RIGHT, PAGE_DOWN)
    await alice.see("Chess with player")
    alice.type("m", "r987")
    await alice.see("player987")
    assert "player986" not in alice.text
    alice.type(ESCAPE, "f", ENTER)
    await alice.see("Chess: player")
    assert table_of(alice).status == "playing"


async def test_tab_lists_the_commands_and_typing_narrows_them(arrive, looks_right):
    alice = await arrive("alice")
    alice.type(TAB)
    await alice.see("/challenge NAME GAME", "/puzzle")
    await looks_right(alice, "commands")
    alice.type("saved", ENTER)
    await alice.see("Nothing is saved yet")
