"""Puzzles and reviews, by keys."""

from parlour import new_match
from parlour.bots.puzzles.puzzle import built_in
from parlour.core.player import Player
from parlour_tui.launch import Load
from tests.screens.steps import register, seat_two
from tests.screens.terminal import ENTER, ESCAPE, LARGE, UP, command


async def test_the_days_puzzle_is_played_out_and_a_wrong_try_costs_the_streak(arrive, looks_right):
    puzzle, alice = built_in("connect-four")[0], await arrive("alice")
    await alice.see("Connect Four puzzle")
    alice.type("p")
    await alice.see("Connect Four: find the move that forces a win")
    await looks_right(alice, "puzzle")
    alice.type(next(each for each in "1234567" if each != puzzle.solution[0]))
    await alice.see("not the winning move")
    for move in (*puzzle.solution, *puzzle.finish)[::2]:
        await alice.until(lambda: alice.app.screen.is_asking)
        made = alice.app.screen.match.ply
        alice.type(move)
        await alice.until(lambda made=made: alice.app.screen.match.ply > made)
        alice.type(command("more"))  # A look at the others loses nothing.
        await alice.see("More puzzles")
        alice.type(ESCAPE)
        await alice.lose("More puzzles")
    await alice.see("Solved, but only a first try counts for a streak.", "makes 4")
    alice.type(command("more"), ENTER)
    await alice.see("Easy puzzle")
    alice.type(ESCAPE)
    await alice.see("solved")
    assert "…" not in alice.text


async def test_a_puzzle_whose_answer_was_shown_does_not_count(arrive):
    puzzle, alice = built_in("connect-four")[0], await arrive("alice")
    alice.type("p")
    await alice.see("find the move")
    for move in (*puzzle.solution, *puzzle.finish)[::2]:
        await alice.until(lambda: alice.app.screen.is_asking)
        alice.type("!")
        await alice.see(f"The move is {move}")
        alice.type(move)
        await alice.lose("The move is")
    await alice.see("That wins.")
    assert not (await alice.app.session.puzzles.daily()).is_solved


async def test_a_game_is_reviewed_and_a_fault_is_tried_again(arrive, looks_right):
    alice, bob = await seat_two(arrive, "tic-tac-toe")
    for number, key in enumerate("5213468"):
        player = (alice, bob)[number % 2]
        await player.see("Your turn")
        player.type(key)
        await player.lose("Your turn")
    bob.type("9")
    await alice.see("bob wins", "/review")
    alice.type(command("review"))
    await alice.see("Accuracy", "b1??")
    alice.type(ENTER, ENTER)
    await alice.see("b3 is a blunder (proven). Better: c3, wins now")
    await looks_right(alice, "review")
    alice.type(command("try"))
    await alice.see("Try a move for alice")
    alice.type("8")
    await alice.see("b3 is a blunder (proven)")
    alice.type("<", "9")
    await alice.see("c3 is good (proven)")
    alice.type(ESCAPE, ESCAPE, ESCAPE, "p", command("more"))
    await alice.see("A win that you missed")
    alice.type(UP, ENTER)
    await alice.see("Your own puzzle")
    alice.type("9")
    await alice.see("Solved!")


async def test_a_saved_game_is_reviewed_from_its_replay(arrive):
    match = new_match("chess")
    match.players = (Player(0, "carol"), Player(1, "dave"))
    for move in ("f3", "e5", "g4", "Qh4"):
        match.play(move)
    alice = await arrive(size=LARGE, launch=Load(match))
    await register(alice, "alice")
    await alice.see("/review")
    alice.type(command("review"))
    await alice.see("Reviewing", "g4??")
