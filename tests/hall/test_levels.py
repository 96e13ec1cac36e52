"""Levels beaten, the opponent that is suggested, and going on to the next level."""

import pytest

from parlour import Level
from parlour.bots.strategy import Advice
from parlour.games.catalog import find_preset
from parlour.hall import Action, PlayerOutcome, Progress, Refused
from parlour.hall.ratings import levels
from tests.hall.room import host, play, until

OUTCOMES = {"w": PlayerOutcome.WON, "d": PlayerOutcome.DREW, "l": PlayerOutcome.LOST}


@pytest.mark.parametrize(
    ("preset", "games", "suggested", "beaten"),
    [
        ("chess", "2w", 2, 2),
        ("chess", "2w 2w", 3, 2),
        ("chess", "2w 2d 2w", 2, 2),
        ("chess", "2w 2l 2w 2l", 2, 2),
        ("chess", "2l 2l 1l 1l", 1, None),
        ("chess", "1w 1w 8l 8l", 2, 1),
        ("chess", "6w", 6, 6),
        ("chess", "6w 6w 7l 7l 3w", 6, 6),
        ("chess", "8w 8w 8w", 8, 8),
        ("battleship", "1w 1w", 4, 1),
    ],
)
def test_the_suggestion_follows_runs_of_two(preset, games, suggested, beaten):
    preset = find_preset(preset)
    progress = levels.at_first(preset)
    for level, outcome in games.split():
        progress = levels.after(progress, preset, Level(level), OUTCOMES[outcome])
    assert progress.suggested is Level(suggested)
    assert progress.beaten is (beaten and Level(beaten))


async def beat(room, session, level, *, hint=False, **plan):
    """Win at Tic-Tac-Toe against a bot that is made to play along the bottom row."""

    async def advise(game, state, seat, *_, **__):
        return Advice(next(m for m in ("a3", "b3") if m in game.moves(state, seat)), "")

    room.halls[0].compute.advise = advise
    table = await host(session, "tic-tac-toe", level, **plan)
    if hint:
        await table.hint()
    for move in ("a1", "b1", "c1"):
        await play(table, move)
    await until(lambda: table.view.ranks == (1, 2))
    return table


async def test_only_an_unaided_win_by_the_usual_rules_earns_a_level(room):
    alice = await room.enter("alice")
    await beat(room, alice, Level.SMART, hint=True)
    await beat(room, alice, Level.SMART, rules={"width": 4, "k": 3})
    assert (await alice.records.progress())["tic-tac-toe"] == Progress(Level.TWO)
    await beat(room, alice, Level.FIVE)  # The game has no level 5, and seats the nearest.
    progress = await alice.records.progress()
    assert progress["tic-tac-toe"] == Progress(Level.SMART, Level.SMART, 1)
    assert progress["reversi"] == Progress(Level.TWO)


async def test_the_next_level_is_offered_until_there_is_none(room):
    alice = await room.enter("alice")
    harder = await alice.start.next_level(await beat(room, alice, Level.TWO))
    assert harder.view.names == ("alice", "Smart bot")
    assert Action.NEXT_LEVEL not in harder.view.actions
    with pytest.raises(Refused, match="no harder bot"):
        await alice.start.next_level(await beat(room, alice, Level.EXPERT))
