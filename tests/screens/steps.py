"""Things that players do in many tests."""

from parlour.core.player import Level
from parlour_tui.launch import Join, Play
from tests.screens.terminal import ENTER

PASSWORD = "correct horse"


def against_bot(preset, level=Level.BASIC, **rules):
    return Play(preset=preset, bots=[level], rules=rules)


def table_of(terminal):
    """Return the hall's own view of the newest table that a terminal has open."""
    return list(terminal.app.session.tables.handles.values())[-1].view


async def register(terminal, name):
    terminal.type(name, ENTER, PASSWORD, ENTER)
    await terminal.see("repeat the")
    terminal.type(PASSWORD, ENTER)


async def seat_two(arrive, preset, clock=None, **rules):
    """Return the terminals of alice and bob, at one table whose game has begun.

    With a `clock`, it is rated.
    """
    terms = {"clock": clock, "rated": True} if clock else {}
    alice = await arrive("alice", launch=Play(preset=preset, rules=rules, **terms))
    await alice.see("Waiting for 1 player")
    bob = await arrive("bob", launch=Join(table_of(alice).code))
    await alice.see("Your turn, alice")
    await bob.see("Waiting for alice")
    return alice, bob


async def take_turns(terminal, tab, key):
    """Press `key` on each of this keyboard's turns until the game is over."""
    while not (record := tab.view).result:
        if set(record.to_move) & set(tab.view.own_seats):
            terminal.type(key)
        await terminal.until(lambda record=record: tab.view is not record, "a move")
    await terminal.see(record.result)


async def move_once_each(alice, bob):
    """Get a game of Tic-Tac-Toe past the point at which leaving would abort it."""
    for terminal, key in ((alice, "7"), (bob, "5")):
        await terminal.see("Your turn")
        terminal.type(key)
    await alice.until(lambda: table_of(alice).ply == 2)
