import pytest

from parlour import new_match
from parlour.hall import ConfigFile
from parlour.hall.config import Chat
from parlour.hall.errors import Refused
from parlour.store.chat import LINES_SHOWN, ChatLine
from parlour.store.throttles import Rate
from tests.hall.room import host, play, session_of, stored, until


def said(tab):
    return [line.text for line in tab.view.story if isinstance(line, ChatLine)]


async def test_a_tables_chat_reaches_other_processes_and_outlasts_an_undo(room):
    alice, bob = await room.pair(apart=True)
    await play(alice, "a1")
    await alice.say("  100% [/x] ?\x1b[2J\x00\u202e ")
    await alice.say(" \t ")
    await alice.undo()
    await until(lambda: bob.view.offer and said(bob))
    await bob.accept(bob.view.revision)
    assert said(bob) == ["100% [/x] ?[2J"]
    assert (await session_of(bob).lobby.view()).chat == ()


async def test_someone_who_comes_later_finds_the_chat_among_the_moves(room):
    alice, bob = await room.pair()
    await bob.say("Good luck")
    await play(alice, "a1")
    await bob.say("A corner!")
    await play(bob, "b2")
    late = await (await room.enter("carol", await room.hall())).tables.join(alice.code)
    story = [line.text if isinstance(line, ChatLine) else line.move for line in late.view.story]
    assert story == ["Good luck", "a1", "A corner!", "b2"]


async def test_the_lobbys_chat_is_live_and_keeps_its_latest_lines(room):
    await room.hall(chat=Rate(1000, 1.0))
    alice, other = await room.enter("alice"), (await room.enter("bob", await room.hall())).lobby
    assert (await other.view()).chat == ()
    for number in range(LINES_SHOWN + 1):
        await alice.lobby.say(f"line {number}")

    async def heard():
        lines = [each.text for each in (await other.view()).chat]
        return lines[-1:] == [f"line {LINES_SHOWN}"] and lines

    assert (await until(heard))[0] == "line 1"


async def test_chat_is_limited_in_length_and_in_rate_across_rooms(room):
    await room.hall(chat=Rate(1, 3600.0))
    alice = await room.enter("alice")
    tab, other = await room.pair()
    with pytest.raises(Refused, match="at most 300"):
        await tab.say("x" * 301)
    await tab.say("x" * 300)
    with pytest.raises(Refused, match="Too many lines"):
        await alice.lobby.say("again")
    await other.say("I may still speak")


async def test_a_mute_holds_in_every_terminal_until_it_is_lifted(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    elsewhere = await room.enter("alice", await room.hall())
    with pytest.raises(Refused, match="yourself"):
        await alice.account.set_muted("Alice", True)
    await alice.account.set_muted("Bob", True)
    await until(lambda: elsewhere.account.muted == {bob.user})
    await elsewhere.account.set_muted("bob", False)
    await until(lambda: not alice.account.muted)


async def test_the_hall_itself_withholds_a_muted_players_words_and_tables(room):
    alice, bob = await room.pair()
    carol = await (await room.enter("carol")).tables.join(alice.code)
    await host(session_of(bob), "gomoku", None, is_public=True)
    await session_of(alice).account.set_muted("bob", True)
    await bob.say("at the table")
    await session_of(bob).lobby.say("in the lobby")

    async def lobby_shows_both(tab):
        view = await session_of(tab).lobby.view()
        return view.chat and view.open

    await until(lambda: said(carol) and lobby_shows_both(carol))
    lobby = await session_of(alice).lobby.view()
    assert (said(alice), lobby.chat, lobby.open) == ([], (), ())


async def test_a_closed_session_follows_the_lobby_no_more_whenever_it_subscribed(room):
    alice = await room.enter("alice")
    noticeboard = room.halls[0].noticeboard
    for step in range(2):
        alice.lobby.subscribe(print)
        alice.lobby.subscribe_to_chat(print)
        assert bool(noticeboard.changed) == bool(noticeboard.spoken) == (step == 0)
        await alice.close()
        assert not noticeboard.changed
        assert not noticeboard.spoken


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
async def test_with_chat_off_a_players_board_is_shown_without_its_name(room):
    await room.hall(ConfigFile(chat=Chat.OFF))
    alice = await room.enter("alice")
    board = {"name": "Psst", "size": 10, "snakes": {"90": 20}, "ladders": {"10": 50}}
    opened = await host(alice, "ladders", None, rules={"board": board})
    proposed = await host(alice, "ladders", None)
    await proposed.propose(board)
    loaded, classic = [
        await alice.start.from_save(new_match("ladders", ["alice", "bob"], board=each))
        for each in (board, "classic")
    ]
    for tab in (opened, proposed, loaded):
        assert (tab.view.summary, tab.view.game.board.ends) == ("Custom 10 × 10", {10: 50, 90: 20})
        assert "Psst" not in repr(stored(tab))
    assert classic.view.summary == "Classic 10 × 10"
