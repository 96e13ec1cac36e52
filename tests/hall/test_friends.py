"""Following, and messages."""

import re

import pytest

from parlour.core.player import Level
from parlour.hall import ConfigFile, Host, Refused, Role, SignUp
from parlour.hall.config import Chat, Messaging
from tests.hall.room import host, until

on_sqlite = pytest.mark.parametrize("location", ["sqlite"], indirect=True)


def refusal(message):
    return pytest.raises(Refused, match=f"^{re.escape(message)}$")


def texts(lines):
    return [f"{line.user.name}: {line.text}" for line in lines]


async def test_a_message_waits_for_its_reader_reaches_nobody_else_and_is_told_once(room):
    alice, bob, carol = [await room.enter(name) for name in ("alice", "bob", "carol")]
    await bob.close()
    await alice.friends.send("Bob", "Chess\x1b at four?")
    bob = await room.enter("bob", await room.hall())
    assert texts(bob.agenda.take_messages()) == ["alice: Chess at four?"]
    assert (bob.agenda.take_messages(), carol.agenda.unread) == ([], [])

    await bob.friends.send("alice", "Yes")
    await until(lambda: alice.agenda.unread)
    await bob.friends.mark_read(bob.agenda.unread)
    assert texts(await alice.friends.conversation("bob")) == ["alice: Chess at four?", "bob: Yes"]
    await until(lambda: not (alice.agenda.unread or bob.agenda.unread))
    assert (await alice.friends.correspondents(), await carol.friends.conversation("bob")) == (
        [bob.user],
        [],
    )


async def test_messages_are_reported_and_purged_as_chat_is_and_later_ones_still_arrive(room):
    alice, bob, the_host = await room.enter("alice"), await room.enter("bob"), Host(room.halls[0])
    await alice.friends.send("bob", "Something rude")
    await bob.friends.conversation("alice")
    await bob.reports.send("alice", is_message=True)
    await the_host.moderation.purge("alice")
    assert [quote.text for quote in (await the_host.moderation.queue())[0].context] == [
        "Something rude"
    ]
    assert await bob.friends.conversation("alice") == []
    await alice.friends.send("bob", "Sorry")
    assert texts(await until(lambda: bob.agenda.unread)) == ["alice: Sorry"]


@on_sqlite
async def test_a_mute_a_silence_and_the_readers_setting_each_keep_messages_away(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    await bob.account.set_muted("alice", True)
    await alice.friends.send("bob", "Unheard")
    assert (await bob.friends.conversation("alice"), await bob.friends.correspondents()) == ([], [])
    with refusal("You have muted alice. Unmute them first."):
        await bob.friends.send("alice", "One way")
    await bob.account.set_muted("alice", False)
    await bob.account.remember({"writers": "friends"})
    with refusal("bob takes messages only from those whom they follow."):
        await alice.friends.send("bob", "Hello")
    await bob.friends.set_followed("alice", True)
    await alice.friends.send("bob", "Hello")
    assert texts(await until(lambda: bob.agenda.unread)) == ["alice: Hello"]
    await bob.account.remember({"writers": "nobody"})
    with refusal("bob takes no messages."):
        await alice.friends.send("bob", "Hello")
    await Host(room.halls[0]).moderation.silence("bob")
    with refusal("You are silenced for good."):
        await bob.friends.send("alice", "Hello")


@on_sqlite
async def test_in_a_hall_that_is_not_open_to_all_players_write_only_if_the_host_allows(room):
    closed = await room.hall(ConfigFile(sign_up=SignUp.CLOSED))
    alice, _, maud = [await room.enter(name, closed) for name in ("alice", "bob", "maud")]
    await Host(closed).set_role("maud", Role.MODERATOR)
    with refusal("Messages between players are off in this hall."):
        await alice.friends.send("bob", "Hello")
    await alice.friends.send("maud", "Help")
    await maud.friends.send("alice", "Coming")

    allowed = await room.hall(ConfigFile(sign_up=SignUp.CLOSED, messages=Messaging.ON))
    await (await room.enter("alice", allowed)).friends.send("bob", "Hello")
    quiet = await room.hall(ConfigFile(chat=Chat.OFF))
    with refusal("The host has turned chat off."):
        await (await room.enter("alice", quiet)).friends.send("bob", "Hello")


@on_sqlite
async def test_following_shows_who_is_here_and_only_their_public_games(room):
    alice, bob, carol = [await room.enter(name) for name in ("alice", "bob", "carol")]
    for name in ("bob", "carol"):
        await alice.friends.set_followed(name, True)
    await host(carol, "gomoku", Level.BASIC)
    public = await host(carol, "reversi", Level.BASIC, is_public=True)
    await bob.close()
    await until(lambda: sorted(alice.lobby.online) == ["alice", "carol"])
    found = alice.friends.in_view_of(await alice.lobby.view())
    assert [(f.name, f.is_online, [table.code for table in f.games]) for f in found] == [
        ("carol", True, [public.code]),
        ("bob", False, []),
    ]
