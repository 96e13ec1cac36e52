import pytest

from parlour import new_match
from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import Difficulty
from parlour.hall import Refused
from parlour.hall.compute.pools import ProcessPool
from parlour.hall.study import puzzles
from tests.hall.room import FIRST_SEAT_WINS


async def solve(session, puzzle):
    attempt = Attempt(puzzle)
    for move in puzzle.solution[::2]:
        assert attempt.play(move)
        attempt.go_on()
    await session.puzzles.hand_in(attempt)


async def test_a_streak_counts_days_in_a_row_and_waits_for_today(room, monkeypatch):
    alice, bob, streaks = await room.enter("alice"), await room.enter("bob"), []
    for day, solves in enumerate([True, True, False, False, True]):
        monkeypatch.setattr(puzzles, "today", lambda day=day: day)
        daily = await alice.puzzles.daily()
        assert (daily.puzzle, daily.is_solved) == ((await bob.puzzles.daily()).puzzle, False)
        await solve(alice, await alice.puzzles.another("reversi", Difficulty.EASY))
        if solves:
            await solve(alice, daily.puzzle)
        streaks.append((await alice.puzzles.daily()).streak)
    assert streaks == [1, 2, 2, 0, 1]


def test_no_puzzle_comes_twice_in_three_years():
    assert len({puzzles.of_day(day).id for day in range(20_000, 21_095)}) == 1095


async def test_a_review_is_worked_out_once_and_only_after_the_end(room, monkeypatch):
    alice, match = await room.enter("alice"), new_match("tic-tac-toe")
    for move in FIRST_SEAT_WINS:
        with pytest.raises(Refused, match="only once it has ended"):
            await anext(alice.reviews.follow(match))
        match.play(move)
    grown = [review async for review in alice.reviews.follow(match)]
    assert [review.progress for review in grown] == [0, 0.2, 0.4, 0.6, 0.8, 1]
    monkeypatch.delattr(ProcessPool, "run")
    bob = await room.enter("bob", await room.hall())
    assert [review.moves async for review in bob.reviews.follow(match)] == [grown[-1].moves]
