"""What the checkers bots see, and how they explain it."""

from random import Random

import pytest

from parlour import Level, make_bot, new_match
from parlour.bots.checkers.evaluation import evaluate
from parlour.bots.checkers.strategy import CheckersStrategy
from parlour.bots.search import Effort
from parlour.games.checkers.position import Position, bits, squares_in


def bot_for(match, **effort):
    """Return the expert's search, held to a depth so that the clock decides nothing."""
    return CheckersStrategy.levels({Level.EXPERT: Effort(**effort)})[Level.EXPERT](
        match.game, Random(1)
    )


def judged(fen, depth=5):
    match = new_match("checkers", fen=fen)
    return bot_for(match, depth=depth).judge(match.state, match.seat, 1)


def test_the_evaluation_favours_neither_colour():
    def turned(squares):
        return bits(33 - square for square in squares_in(squares))

    state, rng = new_match("checkers").state, Random(2)
    while not state.ending:
        *sets, seat = state.position
        assert evaluate(state.position) == evaluate(Position(*map(turned, sets), 1 - seat))
        state = state.after(rng.choice(state.position.moves()))


def test_it_gives_a_man_to_take_two():
    best = judged("B:W17,19,29,30:B3,4,7,11")[0]
    assert (best.move, best.reason) == ("11-15", "gives 1 to take 2")


def test_every_move_is_judged_and_the_best_comes_first():
    judgements = judged(None, depth=3)
    assert sorted(each.move for each in judgements) == sorted(new_match("checkers").legal_moves())
    chances = [each.chance for each in judgements]
    assert chances == sorted(chances, reverse=True)
    assert all(0.3 < each.chance < 0.7 and not each.is_proven for each in judgements)


def test_wins_and_losses_in_sight_are_proven():
    by_move = {each.move: each for each in judged("B:WK29:BK18")}
    assert (by_move["18-22"].chance, by_move["18-22"].reason) == (1, "wins in 2")
    assert by_move["18-22"].is_proven
    [only] = judged("W:WK29:BK22")
    assert (only.chance, only.is_proven, only.reason) == (0, True, "loses in 1")


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("B:W14,22,30,32:B1,2,9", "9x18x25", "gives 1 to take 2"),
        ("B:W14,30,31,32:B1,2,9", "9x18", "takes 1 piece"),
        ("B:W22,30,31,32:B1,2,14", "14-18", "gives up 1 piece"),
        ("B:W20,24,28:B1,2,25", "25-29", "crowns a king"),
        ("B:W14,18,31,32:B1,2,9", "9-13", "stops a jump"),
        (None, "11-15", "advances and leaves no jump"),
    ],
)
def test_a_reason_says_what_the_move_does(fen, move, reason):
    assert {each.move: each.reason for each in judged(fen, depth=3)}[move] == reason


def test_two_kings_drive_one_from_the_double_corner():
    match = new_match("checkers", fen="B:WK32:BK1,K2")
    bot = bot_for(match, depth=7)
    while not match.is_over:
        match.play(bot.advise(match.state, match.seat, 1).move)
    assert match.ranks == (1, 2)


def test_smart_beats_basic():
    match, bots = new_match("checkers"), [make_bot(level, seed=1) for level in ("basic", "smart")]
    while not match.is_over:
        match.play(bots[match.seat].choose(match))
    assert match.ranks == (2, 1)
