"""The search's own positions, held to the game's rules."""

from random import Random

import pytest

from parlour import new_match
from parlour.bots.budget import Budget
from parlour.bots.chess import table
from parlour.bots.chess.evaluation import evaluate
from parlour.bots.chess.network import NOTES, new_network
from parlour.bots.chess.position import to_node, write_move
from parlour.bots.chess.search import is_drawn, search
from parlour.bots.chess.tree import ChessSearch, ChessTree
from parlour.bots.compiler import OFF_SWITCH, fastest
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
    return sum(leaves(child, depth - 1) for child in node.children().values()) if depth else 1


@pytest.mark.parametrize("fen", LEAVES)
def test_the_tree_has_the_published_number_of_leaves(fen):
    depth, count = LEAVES[fen]
    assert leaves(to_node(new_match("chess", fen=fen).state.position), depth) == count


@pytest.mark.parametrize("fen", [None, *LEAVES])
def test_random_play_agrees_with_the_rules_and_colours_count_alike(fen):
    rng, match, tree = Random(1), new_match("chess", fen=fen), ChessTree()
    node = to_node(match.state.position)
    while not match.is_over:
        following = {write_move(move): child for move, child in node.children().items()}
        assert sorted(following) == sorted(match.legal_moves())
        match.play(rng.choice(sorted(following)))
        node, state = following[match.moves[-1]], match.state
        fresh = to_node(state.position, state.quiet)
        # A node may keep an en passant square that a pin makes useless.
        assert node._replace(passing=0) == fresh._replace(passing=0)
        assert node.in_check == state.is_check
        assert is_drawn([*node], 0, 100) == (
            state.ending in (Ending.MOVE_LIMIT, Ending.DEAD_MATERIAL)
        )
        mirrored = to_state(to_board(state).mirror())
        assert tree.evaluate(node) == tree.evaluate(to_node(mirrored.position, state.quiet))


def test_the_network_judges_a_position_alike_whatever_it_judged_before():
    rng, match, notes, network = Random(2), new_match("chess"), [0] * NOTES, new_network()
    while not match.is_over and match.ply < 120:
        match.play(rng.choice(match.legal_moves()))
    nodes = [to_node(state.position) for _, state in match.history(0)]
    rng.shuffle(nodes)
    kept = [evaluate([*node], 0, notes, network) for node in nodes]
    assert kept == [ChessTree().evaluate(node) for node in nodes]


def test_the_table_keeps_a_deep_entry_from_shallow_ones_but_not_for_ever():
    known = [0] * 4
    table.store(known, 1, 0, 9, 50, table.AT_LEAST)
    table.store(known, 2, 0, 1, -70, table.AT_MOST)
    assert [table.score_of(table.look_up(known, key), 0) for key in (1, 2)] == [50, -70]
    for key in range(3, 20):
        table.store(known, key, 0, 1, 0, table.AT_MOST)
    assert table.look_up(known, 1) == 0


def test_the_compiled_search_finds_the_same_lines_in_the_same_nodes(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.delenv(OFF_SWITCH)
    compiled = fastest(search, wait=True)
    assert compiled is not search
    for fen in [*LEAVES, "k6q/8/8/8/8/8/6K1/R7 b", "6qR/8/8/8/8/8/k7/2K5 b"]:
        line = [to_node(new_match("chess", fen=fen).state.position)]
        both = [
            ChessSearch(run, line, 100, Budget(nodes=1500), Random(1)) for run in (search, compiled)
        ]
        assert both[0].judge(most=2) == both[1].judge(most=2)
        assert both[0].nodes == both[1].nodes
