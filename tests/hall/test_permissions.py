import pytest

from parlour.core.errors import IllegalMove
from parlour.core.player import Level
from parlour.hall.errors import Refused
from tests.hall.room import (
    FIRST_SEAT_WINS,
    PASSWORD,
    close,
    host,
    leave,
    log_of,
    rematch,
    take_turns,
    until,
)


async def test_a_spectator_sees_everything_and_can_do_nothing(room):
    alice, bob = await room.pair()
    carol = await (await room.enter("carol", await room.hall())).tables.join(alice.code)
    await take_turns([alice, bob], ["a1", "b2"])
    await until(lambda: carol.view.ply == 2)
    before = alice.view
    for command in (
        carol.play(0, "c3", before.revision),
        carol.pause(),
        carol.resume(),
        carol.undo(),
        carol.accept(before.revision),
        carol.hint(),
        carol.set_autopilot(0, Level.BASIC),
        carol.add_bot(Level.BASIC),
        carol.start(),
        carol.invite("alice"),
        carol.propose("classic"),
        rematch(carol),
    ):
        with pytest.raises(Refused):
            await command
    with pytest.raises(Refused, match="only watching"):
        carol.steer(0, "c3")
    await leave(carol)
    assert carol.view.state == alice.view.state
    assert (carol.view.status, carol.view.ply) == (before.status, 2)


async def test_nobody_moves_for_another_seat_or_out_of_turn(room):
    alice, bob = await room.pair()
    mark = bob.view.revision
    for seat, answer in [(0, "not your turn"), (-1, "not your turn"), (1, "not your turn")]:
        with pytest.raises(Refused, match=answer):
            await bob.play(seat, "a1", mark)
    with pytest.raises(Refused, match="not your seat"):
        await alice.play(1, "a1", mark)
    for entry in ("leave 2", "out of time 2", "draw agreed"):
        with pytest.raises(IllegalMove):
            await alice.play(0, entry, mark)
    assert await log_of(alice) == []


async def test_nobody_chooses_a_roll(room):
    alice, _ = await room.pair("ladders", rules={"board": "classic"})
    with pytest.raises(IllegalMove):
        await alice.play(0, "6", alice.view.revision)
    await alice.play(0, "roll", alice.view.revision)
    roll, face = await log_of(alice)
    assert (roll, len(alice.view.steps)) == ("roll", 2)
    assert face in "123456"


async def test_a_game_is_exported_by_its_code_without_going_there(room):
    tabs = await room.pair()
    await take_turns(tabs, FIRST_SEAT_WINS)
    await close(tabs[0])
    alice, carol = await room.enter("alice"), await room.enter("carol")
    assert (await alice.tables.match_at(tabs[0].code)).moves == FIRST_SEAT_WINS
    assert (await carol.tables.match_at(tabs[0].code)).moves == FIRST_SEAT_WINS
    assert not carol.tables.all
    public = await host(alice, "gomoku", Level.BASIC, is_public=True)
    assert (await carol.tables.match_at(public.code)).names == ("alice", "Basic bot")


async def test_a_guest_plays_at_a_keyboard_only_while_logged_in_there(room):
    alice = await room.enter("alice")
    with pytest.raises(Refused, match="That is you"):
        await alice.account.add_guest("ALICE", PASSWORD)
    bob = await alice.account.add_guest("bob", PASSWORD, is_new=True)
    tab = await host(alice, "tic-tac-toe", bob)
    await take_turns([tab], ["a1", "a2", "b1"])

    alice = await room.enter("alice")
    (tab,) = await alice.tables.restore()
    for command in (tab.play(1, "b2", tab.view.revision), tab.seat_guest(bob)):
        with pytest.raises(Refused):
            await command
    with pytest.raises(Refused, match="not the password"):
        await alice.account.add_guest("bob", "a good guess")
    await alice.account.add_guest("bob", PASSWORD)
    await take_turns([tab], ["b2", "c1"])
    assert tab.view.result == "alice wins"

    await close(tab)
    assert not (await room.enter("bob")).tables.all  # Else a regular guest would run out of tabs.


async def test_a_guest_takes_an_open_seat_or_brings_their_own_to_this_keyboard(room):
    alice = await room.enter("alice")
    bob = await alice.account.add_guest("bob", PASSWORD, is_new=True)
    waiting, begun = [await host(alice, "tic-tac-toe", None) for _ in range(2)]
    await (await room.enter("bob")).tables.join(begun.code)
    assert begun.view.own_seats == (0,)
    for tab in (waiting, begun):
        await tab.seat_guest(bob)
        assert tab.view.own_seats == (0, 1)


async def test_someone_who_has_resigned_can_neither_pause_nor_resume_the_others(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    tab = await host(alice, "gomoku", None, Level.BASIC)
    other = await bob.tables.join(tab.code)
    await take_turns([tab, other], ["a1", "o15"])
    await until(lambda: tab.view.ply == 3)
    await other.resign()
    with pytest.raises(Refused, match="still playing"):
        await other.pause()
    await tab.pause()
    with pytest.raises(Refused, match="still playing"):
        await other.resume()
