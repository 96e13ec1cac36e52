"""Chess960, and the names of openings."""

from random import Random

import chess
import pytest

from parlour import IllegalMove, new_match
from parlour.bots.chess.position import to_node, write_move
from parlour.files.records import open_match, write_match
from tests.benchmarks.chess import ready_to_castle


@pytest.mark.parametrize("seed", range(20))
def test_the_rules_and_the_search_have_the_moves_of_python_chess(seed):
    board, rng = ready_to_castle(seed), Random(seed)
    match = new_match("chess960", fen=board.fen())
    node = to_node(match.state.position, match.state.quiet)
    for _ in range(4):
        children = {write_move(m, is_chess960=True): child for m, child in node.children().items()}
        assert set(children) == set(match.legal_moves()) == {m.uci() for m in board.legal_moves}
        move = rng.choice([*board.generate_castling_moves()] or [*board.legal_moves])
        match.play(board.san_and_push(move))
        node = children[move.uci()]
        fresh = to_node(match.state.position, match.state.quiet)
        assert node._replace(passing=0) == fresh._replace(passing=0)


def test_a_game_with_castling_goes_through_pgn_and_is_told():
    match = new_match("chess960", fen="1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w KQkq")
    match.play("O-O")
    assert (match.moves, match.state.captured) == (("g1h1",), "")
    assert match.game.narrate(match.state, ["a", "b"])[0].text == "a castles kingside"
    match.play("g8b8")
    text = write_match(match, "pgn").text
    assert {'[Variant "Chess960"]', "1. O-O O-O-O *"} <= set(text.splitlines())
    opened = open_match(text.encode(), "game.pgn").match
    assert (opened.preset, opened.game, opened.moves) == ("chess960", match.game, match.moves)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("O-O", "a piece stands in the way of the king or the rook"),
        ("O-O-O", "the king or that rook has moved"),
    ],
)
def test_castling_is_refused_with_its_cause(move, cause):
    match = new_match("chess960", fen="rkr3n1/pppppppp/8/8/8/8/PPPPPPPP/RKR3N1 w Kkq")
    with pytest.raises(IllegalMove) as refusal:
        match.play(move)
    assert str(refusal.value) == f'"{move}" cannot be played: {cause}.'


def test_each_game_draws_its_own_start():
    starts = {new_match("chess960", seed=seed).game.fen for seed in range(5)}
    assert len(starts) == 5
    assert all(chess.Board(fen, chess960=True).chess960_pos() is not None for fen in starts)


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5", "Sicilian Defence: Najdorf"),
        ("c4 e6 Nc3 Nf6 d4 Bb4", "Nimzo-Indian"),
        ("a3 a6", ""),
    ],
)
def test_an_opening_keeps_its_name_and_is_known_by_any_order_of_moves(moves, name):
    match = new_match("chess")
    for move in moves.split():
        match.play(move)
    assert match.state.opening == name
