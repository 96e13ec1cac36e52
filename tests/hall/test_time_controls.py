import asyncio

import pytest

from parlour.core.player import Level
from parlour.core.time_control import DAY, TimeControl
from parlour.hall import Action, Ending, First, Refused, Status, TableRequest, Unavailable
from parlour.hall.clock import Moment
from parlour.hall.session import link
from parlour.hall.tables import playing
from parlour.hall.tables.draft import Draft
from tests.hall.room import close, hall_of, host, leave, play, session_of, stored, take_turns, until


def rated(clock):
    return {"clock": TimeControl.parse(clock), "is_rated": True}


async def test_a_move_is_charged_its_time_less_the_lag_and_gains_the_increment(room):
    tabs = await room.pair("connect-four", **rated("3+2"))
    await take_turns(tabs, "12")
    record = stored(tabs[0])
    for took, lag, left in [
        (10, 0, 172),
        (10, 0.3, 172.3),
        (10, 5, 173),
        (0.1, 0.3, 182),
        (180.2, 0.3, 2.1),
        (180.4, 0.3, 0),
    ]:
        moment = Moment(record.turn_began_at + took, record.outages)
        draft = Draft(record, await tabs[0].match(), moment)
        assert playing.move(draft, 0, "1", lag=lag) == bool(left)
        draft.finish("here")
        assert draft.record.seats[0].seconds == pytest.approx(left, abs=1e-3)


async def test_a_line_that_goes_silent_shows_its_player_gone_until_it_answers(room, monkeypatch):
    monkeypatch.setattr(link, "SILENT_AFTER_SECONDS", 0.05)
    monkeypatch.setattr(link, "PING_EVERY_SECONDS", 0.01)
    alice, first = await room.enter("alice"), await room.enter("bob")
    await first.close()
    line = asyncio.Event()
    bob = await room.halls[0].enter(first.user, ping=line.wait)
    tab = await host(alice, "connect-four", None, **rated("5+3"))
    await bob.tables.join(tab.code)
    await until(lambda: tab.view.away == (1,))
    line.set()
    await until(lambda: not tab.view.away)


async def test_no_first_move_aborts_and_a_habit_of_it_means_waiting(room):
    for _ in range(3):
        alice, bob = await room.pair("connect-four", **rated("5+3"))
        await room.pass_time(32)
        await until(lambda alice=alice: alice.view.ending is Ending.ABORTED)
    with pytest.raises(Refused, match="Try again in") as refusal:
        await host(session_of(alice), "connect-four", None, is_public=True, **rated("5+3"))
    assert 200 < refusal.value.retry_after <= 300
    await host(session_of(bob), "connect-four", None, is_public=True, **rated("5+3"))


async def test_a_game_with_no_clock_is_lost_after_three_weeks(room):
    tabs = await room.pair("connect-four")
    await take_turns(tabs, "12")
    await room.pass_time(20 * DAY)
    await play(tabs[0], "1")
    await room.pass_time(21 * DAY)
    await until(lambda: tabs[0].view.ranks == (1, 2))


async def test_time_out_against_a_lone_king_is_a_draw(room):
    rules = {"fen": "4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1"}
    tabs = await room.pair("chess", rules=rules, clock=TimeControl.parse("1d"))
    await take_turns(tabs, ["e1e2", "e8e7"])
    await room.pass_time(DAY)
    await until(lambda: tabs[0].view.ranks == (1, 1))
    assert tabs[0].view.verdict == "Draw on time, with too little material to mate"


async def test_a_draw_offer_lapses_with_the_other_sides_move_or_is_taken(room):
    alice, bob = await room.pair("connect-four", **rated("3d"))
    await take_turns([alice, bob], "12")
    await bob.draw()
    await play(alice, "1")
    assert (alice.view.offer, Action.DRAW in bob.view.actions) == (None, False)
    await alice.draw()
    await bob.draw()
    assert (alice.view.ending, alice.view.ranks) == (Ending.AGREED, (1, 1))


async def test_a_roll_by_the_day_can_be_left_to_happen(room):
    alice, bob = await room.pair("ladders", rules={"board": "classic"}, **rated("3d"))
    await bob.switch_auto_move()
    while not alice.view.state.cells[1]:
        ply = alice.view.ply
        await play(alice, "roll")
        await until(lambda ply=ply: alice.view.ply > ply and alice.view.to_play)


async def test_the_host_may_let_the_other_start(room):
    alice = await room.enter("alice")
    request = TableRequest(preset="gomoku", seats=[alice.user, None], first=First.OTHER)
    assert (await alice.start.table(request)).view.own_seats == (1,)


async def test_bots_alone_play_only_while_watched_and_are_limited(room, metronome):
    alice = await room.enter("alice")
    plan = {"seats": [Level.BASIC] * 2, "rules": {"tick_limit": 1_000_000}}
    tabs = [await host(alice, "snake-duel", **plan) for _ in range(3)]
    with pytest.raises(Refused, match="bots"):
        await host(alice, "snake-duel", **plan)
    await leave(tabs.pop())
    await close(tabs.pop())
    presence = hall_of(alice).presence
    await until(lambda: presence.online)
    await alice.close()
    # Until the hall has noticed, each tick let through could end a game between these bots.
    await until(lambda: not presence.online)

    async def are_all_still():
        for waiter in metronome._waiting:
            waiter.done() or waiter.set_result(None)
        sql = "SELECT COUNT(*) FROM tables WHERE runner IS NOT NULL"
        return not await room.halls[0].database.read(lambda tx: tx.value(sql))

    await until(are_all_still)
    again = await (await room.enter("carol")).tables.watch(tabs[0].code)
    await until(lambda: again.view.status is Status.PLAYING)
    await metronome.beat(again)


@pytest.mark.parametrize("days", [2, 30])
async def test_pausing_neither_stalls_a_game_with_no_clock_nor_loses_it(room, days):
    alice, bob = tabs = await room.pair("connect-four")
    await take_turns(tabs, "12")
    await alice.pause()
    await room.pass_time(days * DAY)
    await bob.resume()
    assert stored(bob).deadline - session_of(bob).now() == pytest.approx(20 * DAY, abs=600)
    await bob.abort()
    assert stored(bob).ending is Ending.ABORTED


async def deserted(room, *, offers_draw=False):
    """Return alice's tab at a live game which bob has been gone from for long enough to claim."""
    alice, bob = tabs = await room.pair("connect-four", clock=TimeControl.parse("5+0"))
    await take_turns(tabs, "12")
    if offers_draw:
        await bob.draw()
    await session_of(bob).close()
    await until(lambda: alice.view.away)
    await room.pass_time(41)
    alice.require(Action.CLAIM)
    return alice


async def test_a_claim_with_a_lone_king_is_a_draw(room):
    rules = {"fen": "qq2k3/8/8/8/8/8/8/4K3 w - - 0 1"}
    alice, bob = await room.pair("chess", rules=rules, clock=TimeControl.parse("5+0"))
    await take_turns([alice, bob], ["e1e2", "e8e7"])
    await session_of(bob).close()
    await until(lambda: alice.view.away)
    await room.pass_time(41)
    await alice.claim()
    assert alice.view.verdict == "Draw after a player had gone"


async def test_undo_does_not_take_the_draw_that_a_player_offered_before_going(room):
    alice = await deserted(room, offers_draw=True)
    with pytest.raises(Refused, match="already waiting"):
        await alice.undo()


@pytest.mark.parametrize("command", ["claim", "draw"])
async def test_nothing_is_called_against_an_absent_player_just_after_an_outage(room, command):
    alice = await deserted(room)
    hall = room.halls[0]
    moment = hall.clock.moment()
    hall.clock.moment = lambda: Moment(moment.now, moment.outages - 1)
    with pytest.raises(Unavailable, match="only just come back"):
        await getattr(alice, command)()
