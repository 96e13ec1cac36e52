"""A card game from its own package plays in the app and over SSH, and keeps its secrets."""

import asyncio
import json
import os
import re
from contextlib import AsyncExitStack
from itertools import count

import pytest

from parlour import load_match, new_match
from parlour.files.saves import parse_match
from parlour.hall import Refused
from parlour_tui.launch import Join, Play
from parlour_tui.screens.replay.steps import Steps
from tests.screens.steps import against_bot, table_of
from tests.screens.terminal import ENTER, ESCAPE, command
from tests.ssh.rig import PATIENCE, ServerProcess, connect, enrol, run

pytestmark = pytest.mark.usefixtures("menagerie")


def cards_in(*things):
    """Return every card that is named anywhere in `things`."""
    from parlour_menagerie.rules import BEASTS

    return {card for card in BEASTS if card in repr(things)}


def handle_of(terminal):
    (handle,) = terminal.app.session.tables.handles.values()
    return handle


async def lay_first_card(terminal):
    view = table_of(terminal)
    backs = len(view.state.hands[0]) * 9 * 5
    await terminal.until(lambda: terminal.text.count("▒") == backs and "1-4" in terminal.text)
    terminal.type("1", ENTER)
    await terminal.until(lambda: table_of(terminal).sealed or table_of(terminal).ply > view.ply)
    return view.state.hands[view.own_seats[0]][0]


async def test_no_screen_or_view_shows_a_hidden_card_until_the_end(arrive, tmp_path):
    alice = await arrive("alice", launch=Play(preset="menagerie"))
    await alice.see("Waiting for 1 player")
    bob = await arrive("bob", launch=Join(table_of(alice).code))
    await bob.see("Your turn")
    carol = await arrive("carol", launch=Join(table_of(alice).code))
    await carol.see("alice", "bob", "▒")
    hands = {who: set(table_of(who).state.hands[seat]) for seat, who in enumerate((alice, bob))}
    views = {who: [table_of(who)] for who in (alice, bob, carol)}
    for who, seen in views.items():
        handle_of(who).subscribe(seen.append)
    shown = set()

    async def check():
        for who, seen in views.items():
            known = cards_in(who.sent, seen, handle_of(who).moves)
            assert known == shown | hands.get(who, set())
            with pytest.raises(Refused, match="secrets"):
                await handle_of(who).match()

    for trick, (first, second) in enumerate([(alice, bob), (bob, alice), (alice, bob)], 1):
        card = await lay_first_card(first)
        await first.see("laid")
        second.type(command("save"), command("replay"), "!")  # Only the hint may be had.
        await second.see("against ?")
        await check()
        shown |= {card, await lay_first_card(second)}
        for who in views:
            await who.until(lambda who=who, n=trick: len(table_of(who).state.tricks) == n)
    assert not (tmp_path / "saves").exists()

    dealt = hands[alice] | hands[bob]
    for who in views:
        await who.see(*(dealt - shown))
        assert cards_in(handle_of(who).moves) == cards_in(table_of(who).story) == dealt
    carol.type(command("save cards"))
    await carol.see("Saved as")
    assert cards_in(load_match(tmp_path / "saves" / "cards.toml").moves) == dealt
    carol.type(command("replay"))
    await carol.see("Replay of Menagerie", *dealt)


async def test_its_bot_thinks_elsewhere_without_peeking_and_escape_drops_a_card(arrive):
    alice = await arrive("alice", launch=against_bot("menagerie"))
    await alice.see("Your turn")
    advice = await handle_of(alice).hint()
    assert not cards_in(advice.reason)
    assert int(re.search(r"#(\d+)", advice.reason)[1]) != os.getpid()

    alice.type("2")
    await alice.see("picked")
    alice.type(ESCAPE)
    await alice.lose("picked")
    for trick in (1, 2, 3):
        await lay_first_card(alice)
        await alice.until(lambda n=trick: len(table_of(alice).state.tricks) == n)
    await alice.see(table_of(alice).result)
    alice.type(ESCAPE)
    await alice.see("Menagerie", "Gomoku")


def test_the_replay_of_an_unfinished_match_shows_what_a_watcher_saw():
    match = new_match("menagerie", seed=1)
    for _ in range(3):
        match.play(match.legal_moves()[0])
    steps = Steps(match)
    states = [steps.state_at(ply) for ply in range(match.ply + 1)]
    assert cards_in(states, steps.story(steps.last)) == set(match.state.tricks[0])


class Client:
    """`ssh HOST api`, keeping every line that it is sent."""

    def __init__(self, process):
        self.lines = []
        self._process, self._ids = process, count()

    async def ask(self, do, **fields):
        number = next(self._ids)
        self._process.stdin.write(json.dumps({"id": number, "do": do, **fields}) + "\n")
        async with asyncio.timeout(PATIENCE):
            while not self.lines or self.lines[-1].get("id") != number:
                self.lines.append(json.loads(await self._process.stdout.readline()))
        return self.lines[-1]


async def test_nothing_sent_over_ssh_holds_a_hidden_card_until_the_end(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with AsyncExitStack() as stack:
            members, clients = await enrol(server.database, "alice", "bob", "carol"), []
            for member in members:
                connection = await stack.enter_async_context(await connect(server.port, member.key))
                clients.append(Client(await connection.create_process("api")))
            await play_over_ssh(server, members, clients)
    assert "Traceback" not in server.log


async def play_over_ssh(server, members, clients):
    alice, bob, carol = clients
    code = (await alice.ask("open", preset="menagerie"))["table"]["code"]
    assert (await bob.ask("join", code=code))["ok"]
    assert (await carol.ask("watch", code=code))["ok"]
    hands = {who: (await who.ask("view", code=code))["table"]["legal"] for who in (alice, bob)}
    dealt, shown = {*hands[alice], *hands[bob]}, set()
    assert len(dealt) == 8

    for trick, (first, second) in enumerate([(alice, bob), (bob, alice), (alice, bob)]):
        move = {"code": code, "ply": 8 + 2 * trick}
        assert (await first.ask("move", move=hands[first][trick], **move))["ok"]
        assert (await second.ask("hint", code=code))["ok"]
        for member, who in zip(members, clients, strict=True):
            for request in (who.ask("view", code=code), who.ask("tables"), who.ask("lobby")):
                assert (await request)["ok"]
            commands = (f"export {code}", "games --json") if trick == 2 else ()
            printed = [await run(server.port, command, member.key) for command in commands]
            assert [bool(status) for status, *_ in printed] in ([], [True, False])
            assert cards_in(who.lines, printed) == shown | {*hands.get(who, ())}
        assert (await second.ask("move", move=hands[second][trick], **move))["ok"]
        shown |= {hands[alice][trick], hands[bob][trick]}

    for member, who in zip(members, clients, strict=True):
        table = (await who.ask("view", code=code))["table"]
        assert (table["status"], cards_in(table["moves"])) == ("over", dealt)
        assert cards_in(table["board"]) == dealt
        assert any(line.get("event") == "table" for line in who.lines)
        _, save, _ = await run(server.port, f"export {code}", member.key)
        assert cards_in(parse_match(save.encode(), "export").moves) == dealt


async def test_its_page_is_painted_by_its_own_board_and_shows_no_hand(site):
    alice, bob = await site.game("menagerie", [])
    laid = alice.view.state.hands[0][0]
    await alice.play(0, laid, alice.view.revision)
    paths = (f"/game/{alice.code}{rest}" for rest in ("", ".svg", "?move=0", ".toml"))
    answers = [await site.fetch(path) for path in paths]
    assert [each.status for each in answers] == [200, 200, 200, 403]
    assert 'opacity="0.5"' in answers[1].content_text  # The backs of cards.
    assert cards_in(*(each.content_text for each in answers)) == set()
    await bob.play(1, other := bob.view.state.hands[1][0], bob.view.revision)
    assert cards_in((await site.fetch(f"/game/{alice.code}")).content_text) == {laid, other}
