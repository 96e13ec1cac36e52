from itertools import count
from random import Random

import pytest

from parlour import Level, make_bot, new_match
from parlour.bots import budget
from parlour.bots.chess import STRATEGIES
from parlour.bots.chess.levels import ChessBot
from parlour.bots.search import Effort
from parlour.games.catalog import find_preset

SCHOLARS_MATE = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq"


def steady(match, depth):
    """The expert's search, held to a depth so that the machine's speed changes nothing."""
    return ChessBot.levels({Level.EXPERT: Effort(depth=depth)})[Level.EXPERT](match.game, Random(1))


def judged(match, depth=3):
    return {each.move: each for each in steady(match, depth).judge(match.state, match.seat, 1)}


@pytest.mark.parametrize("level", Level)
def test_every_level_gives_mate_in_one(level):
    advice = make_bot(level, seconds=0.01, seed=1).advise(new_match("chess", fen=SCHOLARS_MATE))
    assert (advice.move, advice.reason) == ("h5f7", "checkmate")


@pytest.mark.parametrize("level", Level)
def test_every_level_judges_every_move_best_first(level):
    match = new_match("chess", fen=SCHOLARS_MATE)
    judgements = STRATEGIES[level](match.game, Random(1)).judge(match.state, 0, 0.01)
    assert sorted(each.move for each in judgements) == sorted(match.legal_moves())
    chances = [each.chance for each in judgements]
    assert chances == sorted(chances, reverse=True)
    assert (chances[0], judgements[0].is_proven, judgements[1].is_proven) == (1, True, False)


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("1r4k1/5ppp/8/8/8/8/4R3/K3R3 w", "e2e8", "mates in 2"),
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w", "d5c7", "forks the king and the rook"),
        ("4k3/p7/8/3b4/8/8/P7/3RK3 w", "d1d5", "wins the bishop"),
        ("8/5P1k/5K2/8/8/8/8/8 w", "f7f8r", "mates in 2"),
        ("8/1P1k4/8/8/8/8/8/K7 w", "b7b8q", "makes a queen"),
    ],
)
def test_the_best_move_comes_with_its_reason(fen, move, reason):
    match = new_match("chess", fen=fen)
    advice = steady(match, 4).advise(match.state, 0, 1)
    assert (advice.move, advice.reason) == (move, reason)


@pytest.mark.parametrize(
    ("opening", "reasons"),
    [
        ("", {"g1f3": "develops the knight", "e2e4": "takes space in the centre"}),
        ("e4 e5 Nf3", {"b8c6": "protects the pawn on e5", "d8h4": "gives up a queen to Nxh4"}),
        ("e4 e5 Bc4 Nc6 Qh5", {"g7g6": "stops the threat of mate", "g8f6": "loses to mate in 1"}),
        ("e4 d5 exd5 Qxd5 Nc3", {"d5a5": "saves the queen on d5"}),
        ("e4 d5 exd5", {"d8d5": "takes the pawn on d5"}),
    ],
)
def test_good_and_bad_moves_are_both_explained(opening, reasons):
    match = new_match("chess")
    for move in opening.split():
        match.play(move)
    judgements = judged(match, depth=2)
    assert {move: judgements[move].reason for move in reasons} == reasons


def test_a_stalemate_is_judged_a_proven_draw():
    stalemate = judged(new_match("chess", fen="7k/8/8/6Q1/8/8/8/K7 w"))["g5g6"]
    assert (stalemate.chance, stalemate.is_proven) == (0.5, True)
    assert stalemate.reason == "draw by stalemate"


def test_the_side_behind_takes_a_repetition():
    match = new_match("chess", fen="1n4k1/5ppp/8/8/8/8/5PPP/1N1Q2K1 w")
    for move in ["Nc3", "Nc6", "Nb1", "Nb8", "Nc3", "Nc6", "Nb1"]:
        match.play(move)
    assert steady(match, 2).advise(match.state, 1, 1).reason == "draw by repetition"


def test_the_search_mates_a_lone_king_with_a_rook():
    match = new_match("chess", fen="8/8/8/4k3/8/8/8/R3K3 w")
    bots = steady(match, 4), steady(match, 2)
    while not match.is_over:
        match.play(bots[match.seat].advise(match.state, match.seat, 1).move)
    assert match.ranks == (1, 2)


def test_the_expert_varies_its_openings_and_names_them():
    first = [make_bot("expert", seed=seed).advise(new_match("chess")) for seed in range(12)]
    assert len({advice.move for advice in first}) > 1
    assert all(advice.reason.startswith("as in the ") for advice in first)


def test_chess_has_quarter_steps_below_its_expert_and_other_games_take_the_nearest_level():
    chess, reversi, steps = find_preset("chess"), find_preset("reversi"), ["7.25", "7.5", "7.75"]
    assert [chess.level_after(Level.named(each)) for each in ("7", *steps)] == [*steps, "expert"]
    assert [reversi.nearest_level(Level.named(each)) for each in steps] == ["7", "7", "expert"]
    assert (Level.named("7.5").label, Level.named(8)) == ("Level 7.5", Level.EXPERT)


def test_a_high_step_keeps_to_its_time_however_slow_the_search_is(monkeypatch):
    monkeypatch.setattr(budget, "monotonic", count().__next__)
    match = new_match("chess", fen=SCHOLARS_MATE.replace(" w ", " b "))
    search = STRATEGIES[Level.named("7.75")](match.game, Random(1)).search(match.state, 10)
    search.best()
    assert search.nodes < 5000


def test_a_board_full_of_queens_is_soon_searched():
    match = new_match("chess", fen="rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w")
    search = steady(match, 1).search(match.state, 1)
    search.best()
    assert search.nodes < 20_000


def test_weighing_gives_the_best_moves_and_the_one_that_is_asked_about():
    match = new_match("chess", fen="r3k3/7p/8/3N4/8/8/7P/4K3 w")
    weighed = steady(match, 4).weigh(match.state, 0, 1, most=1, including="d5e7")
    assert [each.move for each in weighed] == ["d5c7", "d5e7"]
    assert (weighed[0].replies[1], "e8e7" in weighed[1].replies) == ("c7a8", True)
