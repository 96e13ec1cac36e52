import pytest

from parlour.core.errors import IllegalMove
from parlour.core.player import Level
from parlour.hall.errors import Refused
from tests.hall.room import FIRST_SEAT_WINS, PASSWORD, host, log_of, take_turns, until


async def test_a_spectator_sees_everything_and_can_do_nothing(room):
    alice, bob = await room.pair()
    carol = await (await room.enter("carol", await room.hall())).join(alice.code)
    await take_turns([alice, bob], ["a1", "b2"])
    await until(lambda: carol.snapshot.record.ply == 2)
    before = alice.snapshot.record
    for command in (
        carol.play(0, "c3", before.revision),
        carol.pause(),
        carol.resume(),
        carol.undo(),
        carol.answer_undo(True, before.revision),
        carol.hint(),
        carol.set_autopilot(0, Level.BASIC),
        carol.add_bot(Level.BASIC),
        carol.start(0),
        carol.invite("alice"),
        carol.propose("classic"),
        carol.rematch(),
    ):
        with pytest.raises(Refused):
            await command
    with pytest.raises(Refused, match="only watching"):
        carol.steer(0, "c3")
    await carol.leave()
    assert carol.snapshot.state == alice.snapshot.state
    assert (carol.snapshot.record.status, carol.snapshot.record.ply) == (before.status, 2)


async def test_nobody_moves_for_another_seat_or_out_of_turn(room):
    alice, bob = await room.pair()
    mark = bob.snapshot.record.revision
    for seat, answer in [(0, "not your seat"), (-1, "not your seat"), (1, "not your turn")]:
        with pytest.raises(Refused, match=answer):
            await bob.play(seat, "a1", mark)
    with pytest.raises(IllegalMove):
        await alice.play(0, "leave 2", mark)
    assert await log_of(alice) == []


async def test_nobody_chooses_a_roll(room):
    alice, _ = await room.pair("ladders", rules={"board": "classic"})
    with pytest.raises(IllegalMove):
        await alice.play(0, "6", alice.snapshot.record.revision)
    await alice.play(0, "roll", alice.snapshot.record.revision)
    roll, face = await log_of(alice)
    assert (roll, len(alice.snapshot.steps)) == ("roll", 2)
    assert face in "123456"


async def test_a_private_game_is_exported_only_by_its_own_people(room):
    tabs = await room.pair()
    await take_turns(tabs, FIRST_SEAT_WINS)
    await tabs[0].close()
    alice, carol = await room.enter("alice"), await room.enter("carol")
    assert (await alice.match_at(tabs[0].code)).moves == FIRST_SEAT_WINS
    with pytest.raises(Refused, match="private"):
        await carol.match_at(tabs[0].code)
    public = await host(alice, "gomoku", Level.BASIC, is_public=True)
    assert (await carol.match_at(public.code)).names == ("alice", "Basic bot")


async def test_a_guest_plays_at_a_keyboard_only_while_logged_in_there(room):
    alice = await room.enter("alice")
    with pytest.raises(Refused, match="That is you"):
        await alice.add_guest("ALICE", PASSWORD)
    bob = await alice.add_guest("bob", PASSWORD, is_new=True)
    tab = await host(alice, "tic-tac-toe", bob)
    await take_turns([tab], ["a1", "a2", "b1"])

    alice = await room.enter("alice")
    (tab,) = await alice.restore()
    for command in (tab.play(1, "b2", tab.snapshot.record.revision), tab.seat_guest(bob)):
        with pytest.raises(Refused):
            await command
    with pytest.raises(Refused, match="not the password"):
        await alice.add_guest("bob", "a good guess")
    await alice.add_guest("bob", PASSWORD)
    await take_turns([tab], ["b2", "c1"])
    assert tab.snapshot.record.result == "alice wins"

    await tab.close()
    assert not (await room.enter("bob")).tables  # Else a regular guest would run out of tabs.


async def test_a_guest_takes_an_open_seat_or_brings_their_own_to_this_keyboard(room):
    alice = await room.enter("alice")
    bob = await alice.add_guest("bob", PASSWORD, is_new=True)
    waiting, begun = [await host(alice, "tic-tac-toe", None) for _ in range(2)]
    await (await room.enter("bob")).join(begun.code)
    assert begun.seats == (0,)
    for tab in (waiting, begun):
        await tab.seat_guest(bob)
        assert tab.seats == (0, 1)


async def test_someone_who_has_left_cannot_pause_the_others(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    tab = await host(alice, "gomoku", None, Level.BASIC)
    await (await bob.join(tab.code)).leave()
    with pytest.raises(Refused, match="still playing"):
        await (await bob.join(tab.code)).pause()
