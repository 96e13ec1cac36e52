"""Puzzles and reviews, by keys."""

from parlour import new_match
from parlour.bots.puzzles.puzzle import built_in
from parlour.core.player import Player
from parlour_tui.launch import Load
from tests.screens.steps import register, seat_two
from tests.screens.terminal import DOWN, ENTER, ESCAPE, LARGE, UP, command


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
    await alice.see("That wins. It does not count, since the answer was shown.")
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
    alice.type(command("analyse"))
    await alice.see("Best for alice is c3: wins now")
    alice.type("9")
    await alice.see("alice wins")
    alice.type("*")
    await alice.see("Best for bob is c3")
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


async def test_lessons_follow_one_another_and_keep_secrets(arrive):
    alice = await arrive("alice")
    alice.type(command("learn battleship"))
    await alice.see("Lesson 1 of 3", "You have hit a ship on c5.")
    screen = alice.app.screen
    assert screen.scene_for_input().state != screen.match.state
    alice.type("a9", ENTER)
    await alice.see("That is not what the lesson asks for.")
    alice.type("b5", ENTER)
    await alice.see("Solved!")
    alice.type(command("another"))
    await alice.see("Lesson 2 of 3")
    alice.type(ESCAPE, command("solve snake-lesson-2"))
    await alice.see("A wall is fatal")
    alice.type("s")
    await alice.see("Solved!")


async def test_a_position_is_pasted_changed_and_analysed_and_its_variations_are_kept(arrive):
    alice = await arrive("alice")
    alice.type(command("analyse chess e4 c5"))
    await alice.see("Analysis", "Sicilian Defence")
    alice.type(",", "e6", ENTER)
    await alice.see("French Defence")
    alice.type(ESCAPE, command("analyse chess e4 c5"))
    await alice.see("French Defence")
    alice.type("*")
    await alice.see("Sicilian Defence")
    alice.type("\x1b[200~6k1/5ppp/8/7r/8/8/8/4K3 w - - 0 1\x1b[201~", command("put Ra1"))
    await alice.see("is Ra8#", "won Ra8#", "100%")


async def test_the_lobby_offers_lessons_until_a_game_has_been_played(arrive):
    alice, bob = await seat_two(arrive, "tic-tac-toe")
    assert "tic-tac-toe" in await alice.app.session.puzzles.to_learn()
    for number, key in enumerate("14253"):
        player = (alice, bob)[number % 2]
        await player.see("Your turn")
        player.type(key)
        await player.lose("Your turn")
    assert "tic-tac-toe" not in await alice.app.session.puzzles.to_learn()
    carol = await arrive("carol")
    carol.type(DOWN)
    await carol.see("Learn the rules")
    carol.type("i")
    await carol.see("Lesson 1 of")
