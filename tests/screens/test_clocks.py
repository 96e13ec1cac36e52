import asyncio
import re

from parlour.core.time_control import TimeControl
from parlour.hall import First, TableRequest
from tests.screens.steps import against_bot, move_once_each, seat_two, take_turns
from tests.screens.terminal import command


async def offer(session, clock, preset="connect-four"):
    """Open a table by the day at which whoever comes moves first."""
    request = TableRequest(
        preset=preset, seats=[session.user, None], clock=TimeControl.parse(clock), first=First.OTHER
    )
    return await session.start.table(request)


async def test_the_key_for_the_next_game_tours_the_games_by_the_day_in_order_of_time_left(
    arrive, hall
):
    bob = (await arrive("bob")).app.session
    away = await hall.enter(await hall.accounts.register("alice", "correct horse"))
    await away.account.remember({"pace": "instant"})
    tables = {clock: await offer(bob, clock) for clock in ("7d", "1d", "3d")}
    for table in tables.values():
        await away.tables.join(table.code)
        await away.tables.close(table.code)
    await away.close()

    alice = await arrive("alice")
    await alice.until(lambda: "\x1b]2;(3) Parlour\a" in alice.sent, "the title")
    alice.type("g")
    for column, clock in enumerate(("1d", "3d", "7d"), 1):
        await alice.see(tables[clock].code, "Your turn")
        alice.type(str(column))
    await alice.until(lambda: tables["7d"].view.ply)
    assert [tables[clock].moves for clock in ("1d", "3d", "7d")] == [("1",), ("2",), ("3",)]
    await alice.until(lambda: re.findall(r"\x1b]2;(.*?)\a", alice.sent)[-1] == "Parlour")


async def test_the_bell_the_notice_and_the_title_reach_a_player_in_a_replay(arrive):
    settings = {"bell": True, "notice": True}
    alice = await arrive("alice", launch=against_bot("tic-tac-toe"), settings=settings)
    await alice.see("Your turn")
    session = alice.app.session
    await take_turns(alice, *session.tables.handles.values(), "123456789")
    request = TableRequest(
        preset="gomoku", seats=[None, session.user], clock=TimeControl.parse("3d")
    )
    code = (await session.start.table(request)).code
    session.tables.release(code)  # The app holds only the tables that it has tabs for.
    await session.refresh()
    theirs = await (await arrive("bob")).app.session.tables.join(code)
    alice.type(command("replay"))
    await alice.see("Replay of")
    alice.sent += (mark := "\x1b]mark\a")
    rung = alice.bells
    await theirs.play(0, "h8", theirs.view.revision)
    await alice.until(lambda: alice.bells > rung, "the bell")
    for wanted in ("\x1b]9;Parlour: Your turn in Gomoku", "\x1b]2;(1) Parlour"):
        await alice.until(lambda wanted=wanted: wanted in alice.sent.partition(mark)[2], wanted)


async def test_a_ticking_clock_sends_only_its_digits(arrive):
    alice, bob = await seat_two(arrive, "tic-tac-toe", "5+3")
    await move_once_each(alice, bob)
    await alice.lose("for a first move")
    await alice.see("Your turn")
    start, before = len(alice.sent), alice.text
    await alice.until(lambda: alice.text != before, "a tick")
    await asyncio.sleep(0.05)
    drawn = re.sub(r"\x1b\[[^A-Za-z]*[A-Za-z]", "", alice.sent[start:])
    assert re.fullmatch(r"[█▀▄ ]+", drawn)


async def test_a_player_who_has_gone_is_marked_and_the_game_can_be_claimed(arrive, monkeypatch):
    monkeypatch.setattr("parlour.hall.tables.clocks.claim_seconds", lambda _: 0.3)
    alice, bob = await seat_two(arrive, "tic-tac-toe", "5+3")
    await move_once_each(alice, bob)
    await bob.app.session.close()
    await alice.see("gone", "/claim")
    alice.type(command("claim"))
    await alice.see("alice wins", "your rating +")


async def test_a_draw_is_offered_on_a_line_that_takes_no_key_from_the_board(arrive, looks_right):
    alice, bob = await seat_two(arrive, "tic-tac-toe", "3d")
    await move_once_each(alice, bob)
    bob.type(command("draw"))
    await alice.see("bob offers a draw", "/accept")
    await looks_right(alice, "offer")
    alice.type("1")
    await bob.see("Your turn, bob")
    alice.type(command("draw"))
    await bob.see("alice offers a draw")
    bob.type(command("accept"))
    await alice.see("Draw", "/rematch")
