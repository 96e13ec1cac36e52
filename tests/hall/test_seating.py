import asyncio
import math

import pytest

from parlour.core.errors import RuleError
from parlour.core.player import Level
from parlour.games.ladders.board import Board
from parlour.hall import Action, Host
from parlour.hall.errors import Refused, Stale
from parlour.store.records import Status
from parlour.store.throttles import Rate
from tests.hall.room import (
    FIRST_SEAT_WINS,
    PASSWORD,
    RATED,
    host,
    leave,
    play,
    rematch,
    stored,
    take_turns,
    until,
)

HOUR = 3600.0


async def test_a_public_table_moves_through_the_lobby_and_a_private_one_never_shows(room):
    alice, lobby = await room.enter("alice"), (await room.enter("eve", await room.hall())).lobby
    await host(alice, "gomoku", None)
    tab = await host(alice, "tic-tac-toe", None, is_public=True)

    async def shows(waiting, playing):
        board = await lobby.view()
        codes = [[record.code for record in each] for each in (board.open, board.playing)]
        return codes == [waiting, playing]

    await until(lambda: shows([tab.code], []))
    other = await (await room.enter("bob")).tables.join(f" {tab.code[:4]}-{tab.code[4:]} ".lower())
    await until(lambda: shows([], [tab.code]))
    await leave(other)
    await until(lambda: shows([], []))


async def test_of_two_who_want_the_last_seat_one_sits_and_one_watches(room):
    tab = await host(await room.enter("alice"), "tic-tac-toe", None)
    visits = [await room.enter(name, await room.hall()) for name in ("bob", "carol")]
    tabs = await asyncio.gather(*(session.tables.join(tab.code) for session in visits))
    assert sorted(each.view.own_seats for each in tabs) == [(), (1,)]


async def test_wrong_codes_are_slowed_but_not_the_way_back_to_your_own_table(room):
    await room.hall(wrong_codes=Rate(2, HOUR))
    alice, bob = await room.enter("alice"), await room.enter("bob")
    theirs, own = await host(alice, "gomoku", None), await host(bob, "gomoku", None)
    for code in ("AAAAAAAA", "\x00[/x]"):
        with pytest.raises(Refused, match="No table has the code"):
            await bob.tables.join(code)
    with pytest.raises(Refused, match="Too many wrong codes"):
        await bob.tables.join(theirs.code)
    await bob.refresh()
    assert await bob.tables.join(own.code) is own


async def test_a_kept_seat_is_only_for_the_one_invited(room):
    alice, carol = await room.enter("alice"), await room.enter("carol")
    bob = await room.enter("bob", await room.hall())
    tab = await host(alice, "tic-tac-toe", bob.user)
    assert (await carol.tables.join(tab.code)).view.own_seats == ()
    (invitation,) = await until(lambda: bob.tables.all)
    assert (invitation.is_invited, invitation.own_seats) == (True, ())
    assert (await bob.tables.join(tab.code)).view.own_seats == (1,)
    await until(lambda: tab.view.status is Status.PLAYING)


async def test_turning_an_invitation_down_tells_the_host_and_opens_the_seat(room):
    alice, bob, carol = [await room.enter(name) for name in ("alice", "bob", "carol")]
    tab = await host(alice, "tic-tac-toe", bob.user)
    await bob.tables.dismiss(tab.code)
    assert tab.view.news == "bob turns the invitation down"
    assert (await carol.tables.join(tab.code)).view.own_seats == (1,)
    await until(lambda: not bob.tables.all)


async def test_invitations_are_limited_muted_and_withdrawn(room):
    await room.hall(invitations=Rate(2, HOUR))
    alice, bob, carol = [await room.enter(name) for name in ("alice", "bob", "carol")]
    await carol.account.set_muted("alice", True)
    tab = await host(alice, "tic-tac-toe", None)
    await tab.invite("BOB")
    await tab.invite("carol")
    with pytest.raises(Refused, match="Too many invitations"):
        await tab.invite("bob")
    await asyncio.gather(bob.refresh(), carol.refresh())
    assert (len(bob.tables.all), len(carol.tables.all)) == (1, 0)
    await leave(tab)
    assert tab.view.status is Status.CANCELLED
    await until(lambda: not bob.tables.all)


async def test_the_host_fills_seats_with_bots_and_starts(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    tab = await host(alice, "gomoku", None, None, None, starts_when_full=False)
    other = await bob.tables.join(tab.code)
    await until(lambda: Action.ADD_BOT not in other.view.actions)
    for command in (other.add_bot(Level.BASIC), other.start()):
        with pytest.raises(Refused, match="Only the host"):
            await command
    with pytest.raises(Refused, match="still open"):
        await tab.start()
    for _ in range(2):
        await tab.add_bot(Level.BASIC)
    with pytest.raises(Refused, match="Every seat is taken"):
        await tab.add_bot(Level.BASIC)
    await alice.close()
    await until(lambda: Action.START in other.view.actions)  # An absent host holds nobody up.
    await other.start()
    assert other.view.names == ("alice", "bob", "Basic bot", "Basic bot 2")


async def test_when_the_host_gets_up_the_next_person_is_host(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    tab = await host(alice, "gomoku", None, None)
    other = await bob.tables.join(tab.code)
    await leave(tab)
    assert (stored(other).host, other.view.names[0]) == (bob.user.id, "(open)")
    with pytest.raises(Refused):
        await tab.add_bot(Level.BASIC)


async def test_a_proposed_board_is_seen_by_all_and_never_started_unseen(room):
    rules = {"size": 12, "dice": 2}
    alice, bob = await room.pair("ladders", apart=True, rules=rules, starts_when_full=False)
    seen = alice.view.revision
    await bob.propose("random")
    assert bob.view.game.board.size == 12
    await bob.propose(Board(100, ((10, 50), (90, 20)), "Mine"))
    with pytest.raises(Stale):
        await alice.start(seen)
    await until(lambda: alice.view.game == bob.view.game)
    assert stored(alice).rules["dice"] == 2
    assert "Mine" in alice.view.summary
    with pytest.raises(RuleError):
        await bob.propose(Board(100, ((100, 1),)))
    await alice.start(alice.view.revision)
    with pytest.raises(Refused, match="under way"):
        await bob.propose("classic")


async def test_a_rated_table_takes_no_board_of_your_own(room):
    tab = await host(await room.enter("alice"), "ladders", None, **RATED)
    with pytest.raises(Refused, match="built-in or random"):
        await tab.propose(Board(100, ((10, 50),)))
    await tab.propose("starter")
    assert tab.view.is_rated


async def test_a_plan_that_makes_no_sense_is_refused(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    for preset, plan, answer in [
        ("gomoku", {"seats": [alice.user, alice.user]}, "two seats"),
        ("gomoku", {"seats": [bob.user, None]}, "host takes a seat"),
        ("gomoku", {"seats": [alice.user]}, "seats 2 to 6"),
        ("gomoku", {"seats": [alice.user, None], "turn_seconds": math.inf}, "timer"),
        ("gomoku", {"seats": [alice.user, None], "turn_seconds": 0.5}, "one second to one day"),
        ("gomoku", {"seats": [alice.user, None], "turn_seconds": 1e300}, "one second to one day"),
        ("snake", {"rules": {"width": 100_000}}, "5 to 60"),
        ("go", {}, "no game"),
    ]:
        with pytest.raises((Refused, RuleError), match=answer):
            await host(alice, preset, **plan)
    await alice.refresh()
    assert not alice.tables.all


async def test_open_games_are_limited_and_a_refusal_takes_no_seat(room):
    await room.hall(open_games=1)
    alice, bob = await room.enter("alice"), await room.enter("bob")
    first, theirs = await host(alice, "gomoku", None), await host(bob, "gomoku", None)
    for command in (host(alice, "gomoku", None), alice.tables.join(theirs.code)):
        with pytest.raises(Refused, match="alice has 1 game"):
            await command
    assert theirs.view.status is Status.WAITING
    await leave(first)
    assert (await alice.tables.join(theirs.code)).view.own_seats == (1,)


async def test_new_tables_are_limited(room):
    await room.hall(new_tables=Rate(1, HOUR))
    alice = await room.enter("alice")
    await leave(await host(alice, "gomoku", None))
    with pytest.raises(Refused, match="Too many new tables"):
        await host(alice, "gomoku", None)


async def test_a_rematch_asked_for_by_both_at_once_is_one_game_with_seats_swapped(room):
    tabs = await room.pair(apart=True)
    with pytest.raises(Refused, match="Finish this game"):
        await rematch(tabs[0])
    await take_turns(tabs, FIRST_SEAT_WINS)
    alice, bob = await asyncio.gather(*(rematch(tab) for tab in tabs))
    assert alice.code == bob.code != tabs[0].code
    await until(lambda: alice.view.status is Status.PLAYING)
    assert alice.view.names == ("bob", "alice")


@pytest.mark.parametrize(
    ("preset", "rules"),
    [("tic-tac-toe", {"size": 5, "k": 4}), ("ladders", {"board": Board(100, ((10, 50),))})],
)
async def test_a_rematch_keeps_the_rules(room, preset, rules):
    tab = await host(await room.enter("alice"), preset, Level.BASIC, rules=rules)
    await play(tab, tab.view.game.moves(tab.view.state, 0)[0])
    while Action.ABORT in (await until(lambda: tab.view.to_play and tab.view)).actions:
        await play(tab, "roll")  # A six gives another go.
    await tab.resign()
    again = await rematch(tab)
    assert again.view.game == tab.view.game


async def test_the_lobby_follows_a_game_loosely_but_its_status_at_once(room, monkeypatch):
    monkeypatch.setattr("parlour.hall.noticeboard.MOST_PLIES_BEHIND", 3)
    tabs, carol = await room.pair(is_public=True), await room.enter("carol")

    async def listed():
        await until(lambda: len(carol.lobby.online) == 3)
        await carol.lobby.say("Anything new?")
        (table,) = (await carol.lobby.view()).playing
        return table.status, table.ply

    assert await listed() == (Status.PLAYING, 0)
    await take_turns(tabs, ["a1", "b1"])
    assert await listed() == (Status.PLAYING, 0)
    await take_turns(tabs, ["a2", "b2"])
    assert await listed() == (Status.PLAYING, 4)
    await play(tabs[0], "c3")
    await tabs[0].pause()
    assert await listed() == (Status.PAUSED, 5)


async def test_whoever_stands_up_takes_their_guests_along(room):
    alice, carol = await room.enter("alice"), await room.enter("carol")
    tab = await host(alice, "ladders", None, None, None)
    await tab.seat_guest(await alice.account.add_guest("bob", PASSWORD, is_new=True))
    await carol.tables.join(tab.code)
    await tab.stand_up()
    record = stored(tab)
    assert ([seat.name for seat in record.seats if seat.user], record.host) == (
        ["carol"],
        carol.user.id,
    )


async def test_there_is_no_rematch_with_a_deleted_account(room):
    alice, _ = tabs = await room.pair()
    await take_turns(tabs, FIRST_SEAT_WINS)
    await Host(room.halls[0]).remove("bob")
    await until(lambda: Action.REMATCH not in alice.view.actions)
    with pytest.raises(Refused, match=r"^A player's account has been deleted\.$"):
        await rematch(alice)
