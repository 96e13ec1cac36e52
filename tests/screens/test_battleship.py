"""Battleship in the real app: a hidden fleet reaches nobody else, on screen or in a file."""

from contextlib import AsyncExitStack

import pytest

from parlour.core.story import tell
from parlour.hall import Hall, Pace, Refused
from parlour_tui.launch import Join, Play
from parlour_tui.screens.client import Client
from parlour_tui.ssh.commands import Export
from tests.games.battleship.twins import FLEET, twins
from tests.pictures.luck import fix_luck
from tests.screens.steps import PASSWORD, against_bot, table_of
from tests.screens.terminal import ENTER, RIGHT, running

REPAINT = "\x0c"


async def move(terminal, text):
    view = table_of(terminal)
    handle = terminal.app.session.tables.handles[view.code]
    await handle.play(view.own_seats[0], text, view.revision)


async def gather(arrive):
    """Return alice and bob, who play, and carol, who watches."""
    alice = await arrive("alice", launch=Play(preset="battleship"))
    await alice.see("Waiting for 1 player")
    bob = await arrive("bob", launch=Join(table_of(alice).code))
    await bob.see("Shuffle")
    carol = await arrive("carol", launch=Join(table_of(alice).code))
    for terminal in (alice, bob, carol):
        await terminal.see("carol watching")
    return alice, bob, carol


async def bytes_sent(match, folder):
    """Play a match in a new hall, and return what each terminal is sent after every move."""

    async def arrive(name, launch):
        user = await hall.accounts.register(name, PASSWORD)
        session = await hall.enter(user)
        await session.account.remember({"pace": Pace.INSTANT})
        await session.close()
        return await stack.enter_async_context(running(hall, Client(), user=user, launch=launch))

    folder.mkdir()
    async with Hall.open(folder / "parlour.db") as hall, AsyncExitStack() as stack:
        terminals = await gather(arrive)
        sent = ["", "", ""]
        for step in tell(match, match.names, None):
            await move(terminals[step.seat], match.moves[step.ply - 1])
            for number, terminal in enumerate(terminals):
                is_next = number == 1 - step.seat
                status = "Your turn" if is_next else f"Waiting for {match.names[1 - step.seat]}"
                await terminal.see(status, step.remarks[0].text if step.ply > 2 else "")
                sent[number] += await repaint(terminal)
        return sent


async def repaint(terminal):
    """Return the bytes of a whole screen. How changes are split into frames depends on timing."""
    await terminal.app.screen.wait_for_refresh()
    start = len(terminal.sent)
    terminal.type(REPAINT)
    await terminal.until(lambda: "Lobby" in terminal.sent[start:], "a repaint")
    await terminal.app.screen.wait_for_refresh()
    return terminal.sent[start:]


async def test_an_unhit_fleet_changes_no_byte_for_the_opponent_or_a_watcher(tmp_path, monkeypatch):
    runs = []
    for number, match in enumerate(twins(1, owner=0, rounds=5)):
        fix_luck(monkeypatch)
        runs.append(await bytes_sent(match, tmp_path / str(number)))
    owner, opponent, watcher = zip(*runs, strict=True)
    assert owner[0] != owner[1]
    assert opponent[0] == opponent[1]
    assert watcher[0] == watcher[1]


async def test_a_game_between_people_is_saved_or_exported_only_once_it_is_over(arrive):
    alice, bob, carol = await gather(arrive)
    code = table_of(alice).code
    for terminal, text in ((alice, FLEET), (bob, FLEET), (alice, "b2"), (bob, "b2")):
        await move(terminal, text)
    for terminal in (alice, bob, carol):
        await terminal.see("bob misses at b2")
        session = terminal.app.session
        for attempt in (session.tables.handles[code].match(), Export(code).run(session)):
            with pytest.raises(Refused, match="secrets until it is over"):
                await attempt
    await bob.app.session.tables.handles[code].resign()
    assert FLEET in (await Export(code).run(carol.app.session)).text


async def test_keys_place_a_fleet_and_fire_at_a_bot(arrive):
    alice = await arrive("alice", launch=against_bot("battleship"))
    await alice.see("Shuffle")
    alice.type(ENTER)
    await alice.see("aim", "Your turn")
    alice.type(RIGHT, ENTER)
    await alice.until(lambda: table_of(alice).ply == 4)
    assert [shot.cell for shot in table_of(alice).state.seas[1].shots] == [45]
