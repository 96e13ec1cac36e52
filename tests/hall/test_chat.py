import pytest

from parlour.hall.errors import Refused
from parlour.store.chat import LINES_KEPT, ChatLine
from parlour.store.throttles import Rate
from tests.hall.room import play, until


def said(tab):
    return [line.content.text for line in tab.snapshot.story if isinstance(line.content, ChatLine)]


async def test_a_tables_chat_reaches_other_processes_and_outlasts_an_undo(room):
    alice, bob = await room.pair(apart=True)
    await play(alice, "a1")
    await alice.say("  100% [/x] ?\x1b[2J\x00\u202e ")
    await alice.say(" \t ")
    await alice.undo()
    await until(lambda: bob.snapshot.record.undo and said(bob))
    await bob.answer_undo(True, bob.snapshot.record.revision)
    assert said(bob) == ["100% [/x] ?[2J"]
    assert (await room.halls[0].lobby.noticeboard()).chat == []


async def test_someone_who_comes_later_finds_the_chat_among_the_moves(room):
    alice, bob = await room.pair()
    await bob.say("Good luck")
    await play(alice, "a1")
    await bob.say("A corner!")
    await play(bob, "b2")
    late = await (await room.enter("carol", await room.hall())).join(alice.code)
    story = [line.content.text for line in late.snapshot.story]
    assert story == ["Good luck", "alice plays a1", "A corner!", "bob plays b2"]


async def test_the_lobbys_chat_is_live_and_keeps_its_latest_lines(room):
    lobby = (await room.hall(chat=Rate(1000, 1.0))).lobby
    alice, other = await room.enter("alice"), (await room.hall()).lobby
    assert (await other.noticeboard()).chat == []
    for number in range(LINES_KEPT + 1):
        await lobby.say(alice.user, f"line {number}")

    async def heard():
        lines = [each.text for each in (await other.noticeboard()).chat]
        return lines[-1:] == [f"line {LINES_KEPT}"] and lines

    assert (await until(heard))[0] == "line 1"


async def test_chat_is_limited_in_length_and_in_rate_across_rooms(room):
    lobby = (await room.hall(chat=Rate(1, 3600.0))).lobby
    alice = await room.enter("alice")
    tab, other = await room.pair()
    with pytest.raises(Refused, match="at most 300"):
        await tab.say("x" * 301)
    await tab.say("x" * 300)
    with pytest.raises(Refused, match="Too many lines"):
        await lobby.say(alice.user, "again")
    await other.say("I may still speak")


async def test_a_mute_holds_in_every_terminal_until_it_is_lifted(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    elsewhere = await room.enter("alice", await room.hall())
    with pytest.raises(Refused, match="yourself"):
        await alice.set_muted("Alice", True)
    await alice.set_muted("Bob", True)
    await until(lambda: elsewhere.muted == {bob.user})
    await elsewhere.set_muted("bob", False)
    await until(lambda: not alice.muted)
