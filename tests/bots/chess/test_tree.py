"""The search's own positions, held to the game's rules."""

from random import Random

import pytest

from parlour import new_match
from parlour.bots.chess.evaluation import evaluate
from parlour.bots.chess.position import IDENTITY, to_node, write_move
from parlour.bots.chess.tree import ChessTree, children
from parlour.games.chess import Ending
from parlour.games.chess.referee import to_board, to_state

# The Chess Programming Wiki's test positions, rich in castling, pins and promotions.
LEAVES = {
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq": (2, 2039),
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w": (4, 43238),
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq": (3, 9467),
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ": (2, 1486),
}


def leaves(node, depth):
    return sum(leaves(child, depth - 1) for _, child in children(node)) if depth else 1


@pytest.mark.parametrize("fen", LEAVES)
def test_the_tree_has_the_published_number_of_leaves(fen):
    depth, count = LEAVES[fen]
    assert leaves(to_node(new_match("chess", fen=fen).state.position), depth) == count


@pytest.mark.parametrize("fen", [None, *LEAVES])
def test_random_play_agrees_with_the_rules_and_colours_count_alike(fen):
    rng, match, tree = Random(1), new_match("chess", fen=fen), ChessTree(50)
    node = to_node(match.state.position)
    while not match.is_over:
        following = {write_move(move): child for move, child in children(node)}
        assert sorted(following) == sorted(match.legal_moves())
        match.play(rng.choice(sorted(following)))
        node, state = following[match.moves[-1]], match.state
        fresh = to_node(state.position, state.quiet)
        # A node may keep an en passant square that a pin makes useless.
        assert (
            node[: IDENTITY - 1] + node[IDENTITY:-2] == fresh[: IDENTITY - 1] + fresh[IDENTITY:-2]
        )
        assert node.in_check == state.is_check
        assert tree.is_drawn(node) == (state.ending in (Ending.MOVE_LIMIT, Ending.DEAD_MATERIAL))
        mirrored = to_state(to_board(state).mirror())
        assert evaluate(node) == evaluate(to_node(mirrored.position, state.quiet))
