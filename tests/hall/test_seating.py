import asyncio
import math

import pytest

from parlour.core.errors import RuleError
from parlour.core.player import Level
from parlour.games.ladders.board import Board
from parlour.hall.errors import Refused, Stale
from parlour.store.members import TableRole
from parlour.store.records import Status
from parlour.store.throttles import Rate
from tests.hall.room import FIRST_SEAT_WINS, host, take_turns, until

HOUR = 3600.0


async def test_a_public_table_moves_through_the_lobby_and_a_private_one_never_shows(room):
    alice, lobby = await room.enter("alice"), (await room.hall()).lobby
    await host(alice, "gomoku", None)
    tab = await host(alice, "tic-tac-toe", None, is_public=True)

    async def shows(waiting, playing):
        board = await lobby.noticeboard()
        codes = [[record.code for record in each] for each in (board.waiting, board.playing)]
        return codes == [waiting, playing]

    await until(lambda: shows([tab.code], []))
    other = await (await room.enter("bob")).join(f" {tab.code[:4]}-{tab.code[4:]} ".lower())
    await until(lambda: shows([], [tab.code]))
    await other.leave()
    await until(lambda: shows([], []))


async def test_of_two_who_want_the_last_seat_one_sits_and_one_watches(room):
    tab = await host(await room.enter("alice"), "tic-tac-toe", None)
    visits = [await room.enter(name, await room.hall()) for name in ("bob", "carol")]
    tabs = await asyncio.gather(*(session.join(tab.code) for session in visits))
    assert sorted(each.seats for each in tabs) == [(), (1,)]


async def test_wrong_codes_are_slowed_but_not_the_way_back_to_your_own_table(room):
    await room.hall(wrong_codes=Rate(2, HOUR))
    alice, bob = await room.enter("alice"), await room.enter("bob")
    theirs, own = await host(alice, "gomoku", None), await host(bob, "gomoku", None)
    for code in ("AAAAAAAA", "\x00[/x]"):
        with pytest.raises(Refused, match="No table has the code"):
            await bob.join(code)
    with pytest.raises(Refused, match="Too many wrong codes"):
        await bob.join(theirs.code)
    await bob.refresh()
    assert await bob.join(own.code) is own


async def test_a_kept_seat_is_only_for_the_one_invited(room):
    alice, carol = await room.enter("alice"), await room.enter("carol")
    bob = await room.enter("bob", await room.hall())
    tab = await host(alice, "tic-tac-toe", bob.user)
    assert (await carol.join(tab.code)).seats == ()
    (invitation,) = await until(lambda: bob.tables)
    assert (invitation.role, invitation.has_tab) == (TableRole.INVITED, False)
    assert (await bob.join(tab.code)).seats == (1,)
    await until(lambda: tab.snapshot.record.status is Status.PLAYING)


async def test_turning_an_invitation_down_tells_the_host_and_opens_the_seat(room):
    alice, bob, carol = [await room.enter(name) for name in ("alice", "bob", "carol")]
    tab = await host(alice, "tic-tac-toe", bob.user)
    await bob.dismiss(tab.code)
    assert tab.snapshot.record.news == "bob turns the invitation down"
    assert (await carol.join(tab.code)).seats == (1,)
    await until(lambda: not bob.tables)


async def test_invitations_are_limited_muted_and_withdrawn(room):
    await room.hall(invitations=Rate(2, HOUR))
    alice, bob, carol = [await room.enter(name) for name in ("alice", "bob", "carol")]
    await carol.set_muted("alice", True)
    tab = await host(alice, "tic-tac-toe", None)
    await tab.invite("BOB")
    await tab.invite("carol")
    with pytest.raises(Refused, match="Too many invitations"):
        await tab.invite("bob")
    await asyncio.gather(bob.refresh(), carol.refresh())
    assert (len(bob.tables), len(carol.tables)) == (1, 0)
    await tab.leave()
    assert tab.snapshot.record.status is Status.CANCELLED
    await until(lambda: not bob.tables)


async def test_the_host_fills_seats_with_bots_and_starts(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    tab = await host(alice, "gomoku", None, None, None, starts_when_full=False)
    other = await bob.join(tab.code)
    await until(lambda: alice.user.id in alice.hall.presence.online)
    for command in (other.add_bot(Level.BASIC), other.start(0)):
        with pytest.raises(Refused, match="Only the host"):
            await command
    with pytest.raises(Refused, match="still open"):
        await tab.start(0)
    for _ in range(2):
        await tab.add_bot(Level.BASIC)
    with pytest.raises(Refused, match="Every seat is taken"):
        await tab.add_bot(Level.BASIC)
    await alice.close()
    await until(lambda: other.may_start)  # An absent host holds nobody up.
    await other.start(0)
    assert other.snapshot.record.names == ("alice", "bob", "Basic bot", "Basic bot 2")


async def test_when_the_host_gets_up_the_next_person_is_host(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    tab = await host(alice, "gomoku", None, None)
    other = await bob.join(tab.code)
    await tab.leave()
    assert (other.snapshot.record.host, other.snapshot.record.names[0]) == (bob.user.id, "(open)")
    with pytest.raises(Refused):
        await tab.add_bot(Level.BASIC)


async def test_a_proposed_board_is_seen_by_all_and_never_started_unseen(room):
    rules = {"size": 12, "dice": 2}
    alice, bob = await room.pair("ladders", apart=True, rules=rules, starts_when_full=False)
    seen = alice.snapshot.record.epoch
    await bob.propose("random")
    assert bob.snapshot.game.board.size == 12
    await bob.propose(Board(100, ((10, 50), (90, 20)), "Mine"))
    with pytest.raises(Stale):
        await alice.start(seen)
    await until(lambda: alice.snapshot.game == bob.snapshot.game)
    assert alice.snapshot.record.rules["dice"] == 2
    assert "Mine" in alice.snapshot.record.summary
    with pytest.raises(RuleError):
        await bob.propose(Board(100, ((100, 1),)))
    await alice.start(alice.snapshot.record.epoch)
    with pytest.raises(Refused, match="under way"):
        await bob.propose("classic")


async def test_only_a_board_of_your_own_makes_a_proposal_unrated(room):
    tab = await host(await room.enter("alice"), "ladders", None, rules={"board": "classic"})
    await tab.propose(Board(100, ((10, 50),)))
    assert tab.snapshot.record.unrated == "custom rules"
    await tab.propose("starter")
    assert tab.snapshot.record.unrated is None


async def test_a_plan_that_makes_no_sense_is_refused(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    for preset, plan, answer in [
        ("gomoku", {"seats": [alice.user, alice.user]}, "two seats"),
        ("gomoku", {"seats": [bob.user, None]}, "host takes a seat"),
        ("gomoku", {"seats": [alice.user]}, "seats 2 to 6"),
        ("gomoku", {"seats": [alice.user, None], "turn_seconds": math.inf}, "timer"),
        ("snake", {"rules": {"width": 100_000}}, "5 to 60"),
        ("chess", {}, "no game"),
    ]:
        with pytest.raises((Refused, RuleError), match=answer):
            await host(alice, preset, **plan)
    await alice.refresh()
    assert not alice.tables


async def test_open_games_are_limited_and_a_refusal_takes_no_seat(room):
    await room.hall(open_games=1)
    alice, bob = await room.enter("alice"), await room.enter("bob")
    first, theirs = await host(alice, "gomoku", None), await host(bob, "gomoku", None)
    for command in (host(alice, "gomoku", None), alice.join(theirs.code)):
        with pytest.raises(Refused, match="alice has 1 game"):
            await command
    assert theirs.snapshot.record.status is Status.WAITING
    await first.leave()
    assert (await alice.join(theirs.code)).seats == (1,)


async def test_new_tables_are_limited(room):
    await room.hall(new_tables=Rate(1, HOUR))
    alice = await room.enter("alice")
    await (await host(alice, "gomoku", None)).leave()
    with pytest.raises(Refused, match="Too many new tables"):
        await host(alice, "gomoku", None)


async def test_a_rematch_asked_for_by_both_at_once_is_one_game_with_seats_swapped(room):
    tabs = await room.pair(apart=True)
    with pytest.raises(Refused, match="Finish this game"):
        await tabs[0].rematch()
    await take_turns(tabs, FIRST_SEAT_WINS)
    alice, bob = await asyncio.gather(*(tab.rematch() for tab in tabs))
    assert alice.code == bob.code != tabs[0].code
    await until(lambda: alice.snapshot.record.status is Status.PLAYING)
    assert alice.snapshot.record.names == ("bob", "alice")


@pytest.mark.parametrize(
    ("preset", "rules"),
    [("tic-tac-toe", {"size": 5, "k": 4}), ("ladders", {"board": Board(100, ((10, 50),))})],
)
async def test_a_rematch_keeps_the_rules(room, preset, rules):
    tab = await host(await room.enter("alice"), preset, Level.BASIC, rules=rules)
    await tab.leave()
    again = await tab.rematch()
    assert again.snapshot.game == tab.snapshot.game
    assert again.snapshot.record.unrated == "custom rules"
