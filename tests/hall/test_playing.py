import asyncio
import time

import pytest

from parlour.bots.bot import find_strategy
from parlour.bots.in_a_row import STRATEGIES
from parlour.core.errors import IllegalMove
from parlour.core.player import Level
from parlour.hall import Action, Aid
from parlour.hall.compute import pools as compute
from parlour.hall.compute.pools import Compute
from parlour.hall.errors import Refused, Stale
from parlour.store import tables
from parlour.store.records import Status
from tests.hall.room import (
    FIRST_SEAT_WINS,
    close,
    host,
    leave,
    log_of,
    play,
    session_of,
    stored,
    take_turns,
    until,
)

CLASSIC = {"board": "classic"}


async def test_two_processes_play_one_game_and_tell_the_same_story(room):
    alice, bob = tabs = await room.pair(apart=True)
    await take_turns(tabs, FIRST_SEAT_WINS)
    assert bob.view.result == "alice wins"
    assert bob.view.ranks == (1, 2)
    (restored,) = await (await room.enter("bob", await room.hall())).tables.restore()
    assert restored.view.story == alice.view.story == bob.view.story != ()
    with pytest.raises(Refused, match="over"):
        await bob.play(1, "c3", bob.view.revision)


async def test_a_move_is_stored_before_it_is_shown(room, monkeypatch):
    alice, _ = await room.pair()
    update = tables.update

    def fail_late(*args):
        update(*args)
        raise Refused("The commit failed.")

    with monkeypatch.context() as patch:
        patch.setattr(tables, "update", fail_late)
        with pytest.raises(Refused):
            await play(alice, "a1")
    assert (alice.view.ply, await log_of(alice)) == (0, [])
    await play(alice, "b2")
    assert await (await room.hall()).database.read(tables.moves, alice.code) == ["b2"]


async def test_a_move_sent_from_two_terminals_at_once_is_made_once(room):
    alice, _ = await room.pair("ladders", rules=CLASSIC)
    (twin,) = await (await room.enter("alice", await room.hall())).tables.restore()
    mark = alice.view.revision
    rolls = (tab.play(0, "roll", mark) for tab in (alice, twin, alice, twin))
    outcomes = await asyncio.gather(*rolls, return_exceptions=True)
    assert sorted(type(each).__name__ for each in outcomes) == ["NoneType", *["Stale"] * 3]
    assert await log_of(alice) == await log_of(twin)
    assert alice.view.ply == 2


async def test_an_illegal_move_changes_nothing(room):
    alice, bob = await room.pair()
    await play(alice, "a1")
    before = stored(bob)
    for move in ("a1", "z9", "", "\x00"):
        with pytest.raises(IllegalMove):
            await play(bob, move)
    assert (stored(bob), await log_of(bob)) == (before, ["a1"])


async def test_a_move_whose_sender_has_dropped_is_still_shown_to_the_others(room):
    alice, bob = await room.pair()
    sending = asyncio.create_task(alice.play(0, "a1", alice.view.revision))
    await asyncio.sleep(0)
    sending.cancel()
    await play(bob, "b2")
    assert await log_of(bob) == ["a1", "b2"]


async def test_bots_play_on_with_the_tab_closed_and_the_lobby_says_whose_turn(room, metronome):
    alice = await room.enter("alice")
    tab = await host(alice, "gomoku", Level.BASIC)
    await play(tab, "h8")
    await close(tab)
    del tab
    await metronome.release()
    await until(lambda: [each for each in alice.tables.calling if each.ply == 2])
    assert not alice.tables.handles
    assert await (await room.enter("alice")).tables.restore() == []


async def test_bots_play_to_the_last_place_while_the_person_who_resigned_watches(room):
    rules = {"board": {10: 100, 11: 99, 12: 98}, "extra_turn": False}
    tab = await host(await room.enter("alice"), "ladders", Level.BASIC, Level.EXPERT, rules=rules)
    await play(tab, "roll")
    await until(lambda: Action.ABORT not in tab.view.actions)
    await tab.pause()
    await tab.resign()
    await until(lambda: tab.view.ranks)
    assert tab.view.ranks in [(3, 1, 2), (3, 2, 1)]


async def test_a_table_of_bots_closes_when_its_host_leaves(room, metronome):
    alice = await room.enter("alice")
    tab = await host(alice, "gomoku", seats=[Level.BASIC] * 2)
    await metronome.beat(tab, 2)
    await leave(await (await room.enter("bob")).tables.join(tab.code))
    assert tab.view.status is Status.PLAYING
    await leave(tab)
    assert (tab.view.status, stored(tab).runner) == (Status.CANCELLED, None)


async def test_a_bot_that_crashes_does_not_hold_up_the_table(room, monkeypatch, caplog):
    monkeypatch.setattr(STRATEGIES[Level.BASIC], "advise", lambda *_: 1 / 0)
    tab = await host(await room.enter("alice"), "tic-tac-toe", Level.BASIC)
    await take_turns([tab], ["b2", "c3"])
    assert "ZeroDivisionError" in caplog.text
    await until(
        lambda: tab.view.news == "Basic bot could not think, and made a simple move instead"
    )
    await leave(tab)
    caplog.clear()


async def test_a_fault_in_running_a_table_is_logged_and_play_goes_on(room, monkeypatch, caplog):
    def fail_once(*_):
        monkeypatch.setattr(compute, "find_strategy", find_strategy)
        raise ImportError

    monkeypatch.setattr(compute, "find_strategy", fail_once)
    tab = await host(await room.enter("alice"), "gomoku", Level.BASIC)
    await play(tab, "h8")
    await until(lambda: tab.view.ply == 2)
    assert "ImportError" in caplog.text
    caplog.clear()


async def test_any_seated_player_resumes_and_the_timer_keeps_what_it_had_left(room):
    alice, bob = await room.pair(turn_seconds=600)
    due_at = stored(alice).due_at
    await alice.pause()
    paused = stored(bob)
    assert (paused.to_move, paused.runner, bob.view.news) == ((), None, "alice paused the game")
    with pytest.raises(Refused, match="paused"):
        await alice.play(0, "a1", paused.revision)
    before = time.time()
    await bob.resume()
    resumed_at = stored(bob).due_at - (due_at - paused.paused_at)
    assert before - 0.001 <= resumed_at <= time.time() + 0.001


async def test_the_turn_timer_moves_for_an_absent_player(room, monkeypatch):
    monkeypatch.setattr("parlour.hall.tables.request.SHORTEST_TURN", 0)
    alice, _ = await room.pair(turn_seconds=0.01, apart=True)
    await until(lambda: alice.view.is_ended)
    assert alice.view.news.startswith("Time ran out, so a bot moved for")


async def test_an_undo_between_people_needs_consent(room):
    alice, bob = tabs = await room.pair(apart=True)
    with pytest.raises(Refused, match="no move to take back"):
        await alice.undo()
    await take_turns(tabs, ["a1", "b2"])
    mark = alice.view.revision

    async def ask():
        await alice.undo()
        await until(lambda: stored(bob) == stored(alice))

    await ask()
    with pytest.raises(Refused, match="Nobody is asking you"):
        await alice.accept(mark)
    with pytest.raises(Refused, match="already waiting"):
        await bob.draw()
    await bob.decline()
    await until(lambda: alice.view.news == "bob says no to the undo")
    await room.pass_time(10)
    await ask()
    await bob.accept(mark)
    await until(lambda: alice.view.ply == 0)
    await take_turns(tabs, ["c3", "a1"])
    with pytest.raises(Stale):  # The same ply again, but another position.
        await alice.play(0, "b1", mark)
    assert await log_of(alice) == await log_of(bob) == ["c3", "a1"]
    assert bob.view.aids == {Aid.UNDO}


async def test_a_move_answers_a_request_for_an_undo(room):
    alice, bob = await room.pair()
    await play(alice, "a1")
    await alice.undo()
    await play(bob, "b2")
    with pytest.raises(Refused, match="Nobody is asking you"):
        await bob.accept(bob.view.revision)


async def test_an_undo_drops_the_reply_that_a_bot_is_thinking_of(room, monkeypatch):
    thinking, may_answer, advise = asyncio.Event(), asyncio.Event(), Compute.advise

    async def slowly(*args):
        thinking.set()
        await may_answer.wait()
        return await advise(*args)

    monkeypatch.setattr(Compute, "advise", slowly)
    tab = await host(await room.enter("alice"), "tic-tac-toe", Level.BASIC)
    await play(tab, "a1")
    await thinking.wait()
    await tab.undo()
    may_answer.set()
    await play(tab, "c3")
    await until(lambda: tab.view.ply == 2)
    assert (await log_of(tab))[0] == "c3"
    await tab.undo()
    assert await log_of(tab) == []


async def test_an_undo_never_crosses_a_roll(room):
    alice, _ = await room.pair("ladders-choice", rules=CLASSIC)
    await play(alice, "roll")
    with pytest.raises(Refused, match="past a roll"):
        await alice.undo()


async def test_a_result_between_people_stands_and_one_against_bots_can_be_replayed(room):
    tabs = await room.pair()
    await take_turns(tabs, FIRST_SEAT_WINS)
    with pytest.raises(Refused, match="result stands"):
        await tabs[1].before_last_move()
    tab = await host(await room.enter("alice"), "tic-tac-toe", Level.BASIC)
    while await until(lambda: tab.view.to_move != (1,)) and not tab.view.ranks:
        ply = tab.view.ply
        await play(tab, (await tab.match()).legal_moves()[0])
    match = await tab.before_last_move()
    assert (match.ply, match.seat) == (ply, 0)
    assert match.id != stored(tab).match_id


async def test_a_hint_is_searched_for_once_and_is_announced(room):
    alice, bob = tabs = await room.pair()
    await take_turns(tabs, FIRST_SEAT_WINS[:-1])
    with pytest.raises(Refused, match="not your turn"):
        await bob.hint()
    first, second = await asyncio.gather(alice.hint(), alice.hint())
    assert first is second
    assert first.move == "c1"
    record = bob.view
    assert (record.aids, record.news) == ({Aid.HINT}, "alice takes a hint")


async def test_the_chances_are_those_of_the_latest_position(room):
    alice, bob = tabs = await room.pair("ladders", rules={**CLASSIC, "extra_turn": False})
    await take_turns(tabs, ["roll", "roll"])
    early = asyncio.create_task(alice.forecast())
    await leave(bob)
    assert (await bob.forecast()).chances == (await early).chances == (1.0, 0.0)


async def test_a_table_that_is_let_go_is_listed_as_it_stands_and_still_followed(room):
    alice, bob = await room.pair()
    session = session_of(alice)
    await session.refresh()
    await play(alice, "a1")
    session.tables.release(alice.code)
    assert session.tables.calling == []
    await play(bob, "b2")
    await until(lambda: session.tables.calling)
