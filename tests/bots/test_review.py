from random import Random

import pytest

from parlour import RuleError, new_match
from parlour.bots import review
from parlour.bots.chess.levels import ChessBot
from parlour.bots.review import Grade, review_match
from parlour.bots.search import Effort


def reviewed(preset, moves):
    match = new_match(preset)
    for move in moves:
        match.play(move)
    *_, last = review_match(match)
    return last


def value(game, state, known):
    """The mover's result with best play, by brute force."""
    if state not in known:
        turn = game.turn(state)
        afters = [game.play(state, move) for move in game.moves(state, turn.seat)]
        known[state] = max(worth(game, after, turn.seat, known) for after in afters)
    return known[state]


def worth(game, after, seat, known):
    if ranks := getattr(game.turn(after), "ranks", None):
        return ranks[1 - seat] - ranks[seat]
    return -value(game, after, known)


@pytest.mark.parametrize("seed", range(4))
def test_exactly_the_moves_that_give_a_result_away_are_proven_blunders(seed):
    match, rng, known = new_match("tic-tac-toe"), Random(seed), {}
    while not match.is_over:
        match.play(rng.choice(match.legal_moves()))
    for ply, move in reviewed("tic-tac-toe", match.moves).moves.items():
        if ply > 1:
            before = value(match.game, match.state_at(ply), known)
            gives_away = worth(match.game, match.state_at(ply + 1), move.seat, known) < before
            assert (move.grade, move.is_proven) == (
                Grade.BLUNDER if gives_away else Grade.GOOD,
                True,
            )


@pytest.mark.parametrize(
    ("preset", "moves", "fault"),
    [
        ("chess", "f3 e5 g4 Qh4", "g2g4"),
        ("connect-four", "4 4 5 5 3 7 2", "5"),
        ("gomoku", "h8 g8 i8 h9 j8 g7 k8 a1 l8", "a1"),
    ],
)
def test_a_losing_move_is_marked_and_the_winner_is_more_accurate(preset, moves, fault, monkeypatch):
    monkeypatch.setattr(review, "SECONDS_A_MOVE", 0.03)
    done = reviewed(preset, moves.split())
    assert fault in [move.played.move for move in done.faults if move.grade is Grade.BLUNDER]
    winner = done.match.ranks.index(1)
    assert done.accuracy(winner) > done.accuracy(1 - winner)


@pytest.mark.parametrize("preset", ["ladders", "battleship", "snake"])
def test_a_game_of_luck_or_secrets_has_no_review(preset):
    with pytest.raises(RuleError, match="game of skill"):
        reviewed(preset, ())


def test_a_sacrifice_that_later_play_proves_right_is_not_marked(monkeypatch):
    def short_sighted(game):
        bot = ChessBot(game, Random(1))
        bot.effort = Effort(depth=1)
        return bot

    monkeypatch.setattr(review, "expert", short_sighted)
    moves = "e4 Nf6 Nf3 h6 d3 d6 Nc3 a5 Be2 Nbd7 O-O c6 d4 g5 e5 Nd5 Nxd5 cxd5 e6 fxe6 Nxg5 hxg5"
    done = reviewed("chess", f"{moves} Bh5+ Rxh5 Qxh5".split())
    marked = [move.played.move for move in done.faults]
    assert ("f3g5" in marked, "e2h5" in marked, done.is_cautious) == (False, False, True)
