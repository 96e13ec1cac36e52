import pytest

from parlour.core.errors import IllegalMove
from parlour.core.player import Level
from parlour.core.time_control import TimeControl
from parlour.hall import Action, Refused
from tests.hall.room import (
    PASSWORD,
    host,
    log_of,
    play,
    session_of,
    stored,
    take_turns,
    until,
)


async def test_a_premove_is_played_as_its_turn_comes_for_a_tenth_of_a_second(room):
    alice, bob = tabs = await room.pair("chess", apart=True, clock=TimeControl.parse("1+2"))
    await take_turns(tabs, ["f3", "e5"])
    await bob.premove("Qh4")
    assert bob.view.premove == "Qh4"
    await room.pass_time(5)
    await play(alice, "g4")
    await until(lambda: bob.view.is_ended)
    assert (await log_of(bob), bob.view.premove) == (["f2f3", "e7e5", "g2g4", "d8h4"], None)
    assert bob.view.seats[1].seconds == pytest.approx(60 - 0.1 + 2)


async def test_nobody_else_sees_or_hears_anything_of_a_premove(room):
    alice, bob = await room.pair(apart=True)
    watchers = [
        await (await room.enter(name, hall)).tables.watch(alice.code)
        for name, hall in zip(("carol", "dave"), room.halls, strict=True)
    ]
    others = [alice, *watchers]
    await until(lambda: all(len(tab.view.watchers) == 2 for tab in (bob, *others)))
    views, heard, own = [tab.view for tab in others], [], []
    for tab in others:
        tab.subscribe(heard.append)
    bob.subscribe(lambda view: own.append(view.premove))
    for text in ("b2", None, "c3"):
        await bob.premove(text)
        await until(lambda: stored(alice) == stored(bob))
    assert (heard, [tab.view for tab in others], own) == ([], views, ["b2", None, "c3"])
    await alice.say("Your go soon")
    await until(lambda: len(heard) >= 3)
    assert {view.premove for view in heard} == {None}


async def test_a_premove_outlasts_a_restart(room):
    alice, bob = await room.pair()
    await bob.premove("b2")
    await room.shut_down_for(5)
    alice = await (await room.enter("alice")).tables.join(alice.code)
    await play(alice, "a1")
    assert await log_of(alice) == ["a1", "b2"]


@pytest.mark.parametrize("text", ["a1", "leave 1", "draw agreed", "\x00\ud800"])
async def test_a_premove_that_is_not_legal_by_then_is_dropped(room, text):
    alice, bob = await room.pair()
    await bob.premove(text)
    await play(alice, "a1")
    assert (await log_of(bob), bob.view.premove, bob.view.to_play) == (["a1"], None, (1,))


async def test_a_premove_that_comes_in_turn_is_an_ordinary_move(room):
    alice, bob = await room.pair(apart=True)
    await play(alice, "a1")
    await bob.premove("b2")
    await until(lambda: alice.view.ply == 2)
    with pytest.raises(IllegalMove):
        await alice.premove("b2")
    assert (await log_of(alice), alice.view.premove) == (["a1", "b2"], None)


async def test_a_move_is_not_lost_for_coming_before_the_news_of_its_turn(room, monkeypatch):
    alice, bob = await room.pair(apart=True)
    monkeypatch.setattr(room.halls[1].database, "_on_signal", lambda _: None)
    await play(alice, "a1")
    assert (bob.view.ply, bob.view.to_play) == (0, ())
    await bob.premove("b2")
    assert (await log_of(bob), bob.view.premove) == (["a1", "b2"], None)


async def test_a_premove_answers_a_bot(room, metronome):
    tab = await host(await room.enter("alice"), "connect-four", Level.BASIC)
    await play(tab, "1")
    await tab.premove("7")
    await metronome.beat(tab, 2)
    assert ((await log_of(tab))[::2], tab.view.ply) == (["1", "7"], 4)


async def test_premoves_follow_one_another_round_the_table(room):
    first = await host(await room.enter("alice"), "gomoku", None, None)
    second, third = [await (await room.enter(n)).tables.join(first.code) for n in ("bob", "carol")]
    await third.premove("c3")
    await second.premove("b2")
    await play(first, "a1")
    assert await log_of(first) == ["a1", "b2", "c3"]


async def test_an_undo_or_the_end_drops_a_premove(room):
    alice, bob = tabs = await room.pair()
    await take_turns(tabs, ["a1", "b2", "c3", "a2"])
    await bob.premove("c1")
    await alice.undo()
    await bob.undo()
    assert (await log_of(bob), bob.view.premove) == (["a1", "b2"], None)
    await bob.premove("c1")
    await alice.resign()
    assert (bob.view.premove, stored(bob).premoves) == (None, {})


async def test_a_forced_pass_uses_up_the_turn_that_a_premove_was_for(room):
    alice, bob = tabs = await room.pair("reversi")
    await take_turns(tabs, ["d3", "c3", "b3", "b2", "f5", "a3", "a1"])
    await alice.premove("e3")
    await play(bob, "c1")
    assert ((await log_of(alice))[-1], alice.view.premove) == ("pass", None)


async def test_a_premove_needs_its_tenth_of_a_second(room):
    alice, bob = tabs = await room.pair("connect-four", clock=TimeControl.parse("1+0"))
    await take_turns(tabs, "12")
    await bob._table.change(lambda draft: draft.set_seat(1, seconds=0.05))
    await bob.premove("2")
    await play(alice, "1")
    assert (await log_of(alice))[:4] in (list("121"), [*"121", "out of time 2"])


async def test_only_a_player_who_waits_for_another_keyboard_may_premove(room):
    alice, bob = await room.pair()
    me = session_of(alice)
    watcher = await (await room.enter("carol")).tables.watch(alice.code)
    shared = await host(me, "gomoku", await me.account.add_guest("dave", PASSWORD, is_new=True))
    snake = await host(me, "snake")
    tabs = alice, bob, watcher, shared, snake
    assert [tab for tab in tabs if Action.PREMOVE in tab.view.actions] == [bob]
    with pytest.raises(Refused, match=r"^You are only watching this game\.$"):
        await watcher.premove("a1")
    with pytest.raises(Refused, match=r"^This game has no turns to wait for\.$"):
        await snake.premove("u")
    with pytest.raises(IllegalMove, match=r"^A premove has at most 200 characters\.$"):
        await bob.premove("a" * 201)
