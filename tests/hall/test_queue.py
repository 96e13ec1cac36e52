"""Whose turn it is to think, and for how long."""

import asyncio
from time import monotonic

import pytest

from parlour.hall.compute import queue
from parlour.hall.compute.queue import PROMISED_SECONDS, FairQueue


@pytest.fixture
def clock(monkeypatch):
    now = [monotonic()]

    def read():
        now[0] += 1e-6
        return now[0]

    monkeypatch.setattr(queue, "monotonic", read)
    return now


async def served(line, *callers):
    """Return the order in which callers get in, who all come while somebody else is inside."""
    order = []

    async def call(owner, delay=0.0):
        await line.enter(owner, delay)
        order.append(owner)
        await asyncio.sleep(0)
        line.leave(owner)

    await line.enter("first")
    tasks = [asyncio.create_task(call(*each)) for each in callers]
    await asyncio.sleep(0)
    line.leave("first")
    await asyncio.gather(*tasks)
    return "".join(order)


async def test_a_player_with_many_tables_takes_turns_with_the_others(clock):
    assert await served(FairQueue(1), *"aaaabcb") == "abcabaa"


async def test_a_player_gets_only_one_of_several_processes():
    line = FairQueue(2)
    await line.enter("a")
    second = asyncio.create_task(line.enter("a"))
    await asyncio.sleep(0)
    await line.enter("b")
    assert not second.done()
    line.leave("a")
    await second


async def test_a_hint_lets_moves_pass_but_not_for_ever(clock):
    assert await served(FairQueue(1), ("h", 1.0), "a", "b") == "abh"
    line = FairQueue(1)
    await line.enter("first")
    hint = asyncio.create_task(line.enter("h", 1.0))
    await asyncio.sleep(0)
    clock[0] += 1.1
    move = asyncio.create_task(line.enter("a"))
    await asyncio.sleep(0)
    line.leave("first")
    await hint
    assert not move.done()
    move.cancel()


@pytest.mark.parametrize("is_admitted", [False, True])
async def test_giving_up_a_place_loses_no_turn(is_admitted):
    line = FairQueue(1)
    await line.enter("a")
    quitter = asyncio.create_task(line.enter("b"))
    await asyncio.sleep(0)
    steps = [quitter.cancel, lambda: line.leave("a")]
    for step in reversed(steps) if is_admitted else steps:
        step()
    await asyncio.wait_for(line.enter("c"), 5)
    await asyncio.wait([quitter])
    assert quitter.cancelled()


@pytest.mark.parametrize("players", [1, 2, 10, 30])
async def test_searches_shorten_just_enough_for_all_to_be_answered_in_time(players, clock):
    line, start, spans = FairQueue(1), clock[0], []

    async def search(owner):
        await line.enter(owner)
        await asyncio.sleep(0)
        spans.append(line.allowance(1.0, start))
        clock[0] += spans[-1]
        line.leave(owner)

    await asyncio.gather(*map(search, range(players)))
    assert spans == pytest.approx([min(1.0, PROMISED_SECONDS / players)] * players, abs=0.01)
