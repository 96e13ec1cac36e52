"""Things that players do in many tests."""

from parlour.core.player import Level
from parlour_tui.screens.launch import Join, Play
from tests.screens.terminal import ENTER

PASSWORD = "correct horse"


def against_bot(preset, level=Level.BASIC, **rules):
    return Play(preset=preset, bots=[level], rules=rules)


def table_of(terminal):
    """Return the hall's own view of the newest table that a terminal has open."""
    return list(terminal.app.session.tabs.values())[-1].snapshot


async def register(terminal, name):
    terminal.type(name, ENTER, PASSWORD, ENTER)
    await terminal.see("repeat the")
    terminal.type(PASSWORD, ENTER)


async def seat_two(arrive, preset, **rules):
    """Return the terminals of alice and bob, at one table whose game has begun."""
    alice = await arrive("alice", launch=Play(preset=preset, rules=rules))
    await alice.see("Waiting for 1 player")
    bob = await arrive("bob", launch=Join(table_of(alice).record.code))
    await alice.see("Your turn, alice")
    await bob.see("Waiting for alice")
    return alice, bob


async def take_turns(terminal, tab, key):
    """Press `key` on each of this keyboard's turns until the game is over."""
    while not (record := tab.snapshot.record).result:
        if set(record.to_move) & set(tab.seats):
            terminal.type(key)
        await terminal.until(lambda record=record: tab.snapshot.record is not record, "a move")
    await terminal.see(record.result)
