"""Partners at a table: seating, results, ratings, leaving, and secrets that last for a deal."""

from collections import Counter

import pytest

from parlour.core.player import Level
from parlour.core.time_control import TimeControl
from parlour.hall import Action, First, PlayerOutcome, Refused, Status
from parlour.hall.ratings import levels
from parlour.store import results
from tests.hall.room import RATED, hall_of, host, leave, rematch, session_of, stored, until

NAMES = "alice", "bob", "carol", "dave"


async def four(room, **plan):
    alice, *others = [await room.enter(name) for name in NAMES]
    first = await host(alice, "spades", None, None, None, **plan)
    tabs = [first, *[await each.tables.join(first.code) for each in others]]
    return sorted(tabs, key=lambda tab: tab.view.own_seats)


async def play(tabs, moves):
    """Bid 3, and play the lowest card."""
    for _ in range(moves):
        tab = await until(lambda: next((each for each in tabs if each.view.to_play), None))
        view, (seat,) = tab.view, tab.view.to_play
        move = "3" if view.state.deal.is_bidding else view.game.moves(view.state, seat)[0]
        await tab.play(seat, move, view.revision)


def sides(tab):
    return {frozenset(tab.view.names[seat] for seat in team) for team in tab.view.teams}


async def outcomes(tabs):
    database = hall_of(session_of(tabs[0])).database
    found = [await database.read(results.history, session_of(tab).user.id, 1) for tab in tabs]
    return [(each[0].outcome, each[0].place) if each else None for each in found]


async def test_partners_win_together_and_stay_together_for_the_rematch(room):
    tabs = await four(room, rules={"target": 1})
    while not tabs[0].view.is_ended:
        await play(tabs, 1)
    won = tabs[0].view.ranks.index(1)
    assert tabs[0].view.result == f"{NAMES[won]} and {NAMES[won + 2]} win"
    pair = [(PlayerOutcome.WON, 1), (PlayerOutcome.LOST, 2)][:: 1 - 2 * won]
    assert await outcomes(tabs) == pair * 2
    database, ids = hall_of(session_of(tabs[0])).database, [s.user for s in stored(tabs[0]).seats]
    scores = [await database.read(results.tally_against, ids[0], ids[n]) for n in (1, 2)]
    assert scores == [Counter([pair[0][0]]), Counter()]
    again = await rematch(tabs[0])
    assert (again.view.names[0], sides(again)) == ("bob", sides(tabs[0]))
    assert [seat.series for seat in again.view.seats] == [won, 1 - won] * 2


@pytest.mark.parametrize("way", ["resigning", "time"])
async def test_in_a_rated_game_only_whoever_left_loses_rating(room, way):
    tabs = await four(room, **RATED)
    await play(tabs, 4)
    await (tabs[0].resign() if way == "resigning" else room.pass_time(4 * 86_400))
    await until(lambda: tabs[0].view.is_ended)
    leaver, winner, partner, other = (seat.rating_change for seat in tabs[0].view.seats)
    assert (leaver < 0, partner, winner > 0, other) == (True, 0, True, winner)
    assert [outcome for outcome, _ in await outcomes(tabs)] == ["lost", "won"] * 2


async def test_in_a_casual_game_a_bot_takes_each_seat_that_is_left_but_the_last(room):
    alice, bob, carol, dave = await four(room, clock=TimeControl.parse("3d"))
    await alice.resign()
    assert (bob.view.news, bob.view.is_host) == ("A bot takes over from alice", True)
    assert (alice.view.own_seats, alice.view.state.deal.hands) == ((), (0, 0, 0, 0))
    await until(lambda: bob.view.to_play)
    await room.pass_time(4 * 86_400)
    await until(lambda: carol.view.to_play)
    await leave(carol)
    await play([dave], 2)
    assert dave.view.names == ("Smart bot", "Smart bot 2", "Smart bot 3", "dave")
    await dave.resign()
    assert dave.view.verdict == "Smart bot and Smart bot 3 win by resignation"
    assert await outcomes([alice, dave]) == [None, (PlayerOutcome.LOST, 2)]


async def test_a_partner_is_chosen_from_the_table_or_invited_to_it(room):
    alice, bob, carol, _ = [await room.enter(name) for name in NAMES]
    hers = await host(alice, "spades", None, None, None, first=First.RANDOM)
    his = await bob.tables.join(hers.code)
    await his.partner("Alice")
    assert his.view.names == ("alice", "(open)", "bob", "(open)")
    third = await carol.tables.join(hers.code)
    for name, refusal in {
        "alice": "bob has that seat, and only the host can move them.",
        "carol": "That is you. Name another player.",
    }.items():
        with pytest.raises(Refused) as refused:
            await third.partner(name)
        assert str(refused.value) == refusal
    await hers.partner("dave")
    assert hers.view.names == ("alice", "carol", "dave", "bob")
    await hers.partner("carol")
    await hers.add_bot(Level.BASIC)
    assert hers.view.status is Status.PLAYING
    assert sides(hers) == {frozenset({"alice", "carol"}), frozenset({"bob", "Basic bot"})}
    assert Action.PARTNER not in hers.view.actions


async def test_bots_leave_an_invited_partners_seat_until_last(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    table = await host(alice, "spades", None, None, None)
    await table.partner("bob")
    for _ in range(2):
        await table.add_bot(Level.BASIC)
    await until(lambda: [each for each in bob.tables.calling if each.is_invited])
    assert (await bob.tables.join(table.code)).view.own_seats == (2,)


async def test_the_level_to_beat_is_the_opponents_and_not_the_partners(room):
    table = await host(await room.enter("alice"), "spades", Level.SMART, Level.BASIC, Level.THREE)
    assert levels.opposition(stored(table)) is Level.THREE


async def test_four_who_seek_a_game_get_one_table(room):
    sessions = [await room.enter(name) for name in NAMES]
    order = [*sessions[:2], sessions[1], *sessions[2:]]
    tabs = [await each.start.seek("spades", TimeControl.parse("3d"), True) for each in order]
    assert ({tab.code for tab in tabs}, tabs[0].view.status) == ({tabs[0].code}, Status.PLAYING)


async def test_a_hand_reaches_nobody_else_until_its_deal_ends(room):
    tabs = await four(room)
    watcher = await (await room.enter("erin")).tables.watch(tabs[0].code)
    for tab in (*tabs, watcher):
        with pytest.raises(Refused, match=r"^That game holds secrets until its first deal ends\.$"):
            await tab.match()
    await play(tabs, 56)
    first, second = (move for move in tabs[0]._table._match.moves if " " in move)
    elsewhere = await (await room.enter("fay", await room.hall())).tables.watch(watcher.code)
    for seat, tab in enumerate((*tabs, watcher, elsewhere)):
        view, own = tab.view, second.split()[13 * seat : 13 * seat + 13]
        assert (tab.moves[0], tab.moves[-1].replace("?", "").split()) == (first, own)
        for state in (view.state, view.story[-1].state, *view.steps[-1:]):
            counts = [hand.bit_count() for hand in state.deal.hands]
            assert counts == [13 * (each == seat) for each in range(4)]
        assert (await tab.match()).moves == tuple(tab.moves[:57])
    saved = await tabs[0].match()
    saved.settle()
    assert (await session_of(tabs[0]).start.from_save(saved)).code == watcher.code


async def test_a_seeker_passes_over_an_offer_at_which_somebody_has_muted_them(room):
    alice, bob, carol = [await room.enter(name) for name in NAMES[:3]]
    first, second = [await each.start.seek("spades", None, False) for each in (alice, bob)]
    await bob.account.set_muted("carol", True)
    own = await carol.start.seek("spades", None, False)
    assert first.code == second.code != own.code
    assert own.view.own_seats


async def test_standing_up_a_moment_too_late_does_not_end_the_others_game(room):
    tabs = await four(room)
    with pytest.raises(Refused, match=r"^The game is under way\.$"):
        await tabs[1].stand_up()
    assert stored(tabs[0]).status is Status.PLAYING
