from copy import copy
from io import StringIO

import pytest

from parlour import new_match
from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.lichess import read_rows
from parlour.bots.puzzles.puzzle import Difficulty, built_in
from parlour.hall import Host, Refused
from parlour.hall.compute.pools import ProcessPool
from parlour.hall.study import puzzles
from parlour_tui.commands import COMMANDS
from parlour_tui.commands.command import find
from parlour_tui.commands.context import Context
from tests.bots.test_review import worth
from tests.cli.test_puzzles import ILLEGAL, MATE
from tests.hall.room import FIRST_SEAT_WINS


async def solve(session, puzzle):
    attempt = Attempt(puzzle)
    while not attempt.is_done:
        assert attempt.go_on() or await session.puzzles.play(attempt, attempt.answer)


async def slip(session, puzzle):
    attempt = Attempt(puzzle)
    wrong = next(move for move in attempt.match.legal_moves() if move != attempt.answer)
    assert not await session.puzzles.play(attempt, wrong)


async def peek(session, puzzle):
    assert await session.puzzles.show(Attempt(puzzle)) == puzzle.solution[0]


@pytest.mark.parametrize("spoil", [slip, peek])
async def test_only_a_first_try_counts_for_a_streak_even_from_another_session(
    room, monkeypatch, spoil
):
    alice, streaks = await room.enter("alice"), []
    for day in range(3):
        monkeypatch.setattr(puzzles, "today", lambda day=day: day)
        puzzle = (await alice.puzzles.daily()).puzzle
        if day == 1:
            await spoil(await room.enter("alice"), puzzle)
        await solve(alice, puzzle)
        await slip(alice, puzzle)
        daily = await alice.puzzles.daily()
        streaks.append((daily.is_solved, daily.streak))
    assert streaks == [(True, 1), (True, 0), (True, 1)]


async def test_a_rating_moves_with_each_first_result_and_picks_the_next_puzzle(room):
    alice, (easy, medium, hard, *rest) = await room.enter("alice"), built_in("reversi")
    assert (await alice.puzzles.another("reversi")).difficulty is Difficulty.EASY
    ratings = []
    for act, puzzle in (slip, easy), (solve, easy), (solve, hard), (solve, hard), (solve, medium):
        await act(alice, puzzle)
        ratings.append((await alice.puzzles.ratings())["reversi"])
    assert ratings == [898, 898, 1025, 1025, 1113]
    following = await alice.puzzles.another("reversi")
    assert (following.difficulty, following in rest) == (Difficulty.MEDIUM, True)
    assert await alice.puzzles.find(following.name) == following


async def test_near_the_end_any_move_that_wins_is_right_and_any_other_is_wrong(room):
    alice, verdicts = await room.enter("alice"), set()
    for puzzle in [each for each in built_in("reversi") if len(each.finish) > 4][:4]:
        before = Attempt(puzzle)
        while before.go_on() or (before.has_one_answer and before.play(before.answer)):
            pass
        for move in before.match.legal_moves() if before.is_asking else ():
            attempt = copy(before)
            attempt.match = before.match.branch()
            wins = (
                worth(
                    attempt.match.game,
                    attempt.match.game.play(attempt.match.state, move),
                    attempt.seat,
                    {},
                )
                > 0
            )
            assert await alice.puzzles.play(attempt, move) == wins
            verdicts.add((wins, move == before.answer))
    assert verdicts == {(True, True), (True, False), (False, False)}


async def test_a_streak_counts_days_in_a_row_and_waits_for_today(room, monkeypatch):
    alice, bob, streaks = await room.enter("alice"), await room.enter("bob"), []
    for day, solves in enumerate([True, True, False, False, True]):
        monkeypatch.setattr(puzzles, "today", lambda day=day: day)
        daily = await alice.puzzles.daily()
        assert (daily.puzzle, daily.is_solved) == ((await bob.puzzles.daily()).puzzle, False)
        await solve(alice, await alice.puzzles.another("reversi"))
        if solves:
            await solve(alice, daily.puzzle)
        streaks.append((await alice.puzzles.daily()).streak)
    assert streaks == [1, 2, 2, 0, 1]


async def test_an_imported_puzzle_is_offered_unless_a_move_of_it_is_illegal(room, monkeypatch):
    hall = await room.hall()
    alice = await room.enter("alice", hall)
    await Host(hall).import_puzzles([*read_rows(StringIO(f"{MATE}\n{ILLEGAL}"), "rows")])
    monkeypatch.setattr(puzzles, "_CHOICES", 2)
    monkeypatch.setattr(puzzles, "built_in", lambda preset: ())
    monkeypatch.setattr(puzzles, "of_day", lambda day: built_in("reversi")[0])
    puzzle = await alice.puzzles.another("chess")
    assert (puzzle.name, puzzle.themes) == ("lichess-aB3xZ", ("mate in 2", "back rank mate"))
    await solve(alice, await alice.puzzles.find(puzzle.name))
    assert (await alice.puzzles.ratings())["chess"] == 1080
    with pytest.raises(Refused, match="no puzzle called"):
        await alice.puzzles.find("lichess-wrong")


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


async def test_a_wrong_try_by_command_costs_the_streak_though_the_puzzle_is_begun_again(
    room, monkeypatch
):
    monkeypatch.setattr(puzzles, "today", lambda: 0)
    context, daily = Context(await room.enter("alice")), puzzles.of_day(0)
    command = find("puzzle", COMMANDS)
    with pytest.raises(Refused, match="not the winning move"):
        await command.run(context, {"move": next(m for m in "1234567" if m != daily.solution[0])})
    await command.run(context, {})
    moves = (*daily.solution, *daily.finish)[::2]
    *early, last = [await command.run(context, {"move": move}) for move in moves]
    assert {reply.fields["solved"] for reply in early} == {False}
    assert last.lines[-1] == "Solved, but only a first try counts for a streak."
