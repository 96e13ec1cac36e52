from functools import cache
from random import Random

import pytest

from parlour.bots.budget import Budget
from parlour.bots.search import Search, Tree, alphabeta
from parlour.bots.search.alphabeta import WIN


class Luck(Tree):
    """A random game. Its positions are a ply and a number, so that many lines meet."""

    scale = 100

    def __init__(self, seed, length):
        self.seed, self.length = seed, length

    @cache  # noqa: B019
    def facts(self, position):
        rng = Random(f"{self.seed} {position}")
        ends = position[0] == self.length or (position[0] and rng.random() < 0.1)
        moves = [] if ends else rng.sample(range(12), rng.randint(2, 4))
        return moves, rng.randint(-99, 99), rng.randint(-1, 1)

    def quiet_moves(self, position):
        return self.facts(position)[0]

    def play(self, position, move):
        return position[0] + 1, move

    def evaluate(self, position):
        return self.facts(position)[1]

    def result(self, position):
        return self.facts(position)[2]


def minimax(tree, position, depth):
    if depth == 0:
        return tree.evaluate(position)
    scores = [-minimax(tree, tree.play(position, m), depth - 1) for m in tree.quiet_moves(position)]
    return max(scores, default=tree.result(position) * (WIN - position[0]))


def search(tree, root=(0, 0), earlier=(), depth=None, **limits):
    return Search(tree, root, Budget(**limits), Random(0), earlier, depth)


@pytest.mark.parametrize("table_size", [5, 1000])
def test_scores_are_those_of_plain_minimax(table_size, monkeypatch):
    monkeypatch.setattr(alphabeta, "TABLE_SIZE", table_size)
    for seed in range(60):
        tree, depth = Luck(seed, length=7), 1 + seed % 6
        true = {move: -minimax(tree, (1, move), depth - 1) for move in tree.quiet_moves((0, 0))}
        judging = search(tree, depth=depth)
        assert {line.move: line.score for line in judging.judge()} == true
        assert len(judging._table) <= table_size
        best = search(tree, depth=depth).best()
        assert best.score == true[best.move] == max(true.values())


def test_what_is_called_proven_holds_to_the_end_of_the_game():
    proven = set()
    for seed in range(100):
        tree = Luck(seed, length=5)
        for line in [*search(tree, depth=2 + seed % 5).judge(), search(tree).best()]:
            if line.is_proven:
                assert line.score == -minimax(tree, (1, line.move), 9)
                proven.add((line.score > 0) - (line.score < 0))
        assert all(line.is_proven for line in search(tree).judge())
    assert proven == {-1, 0, 1}


def test_a_limit_stops_the_search_but_one_ply_is_always_done():
    tree = Luck(1, length=50)
    counted = search(tree, nodes=200)
    assert counted.best().depth > 1
    assert 200 <= counted.nodes < 240
    assert {line.depth for line in search(tree, seconds=0).judge()} == {1}


class Map(Tree):
    """A game drawn by hand, in which a move is the name of the position that it leads to."""

    scale = 100
    can_repeat = True

    def __init__(self, quiet, scores, captures=None, forced=""):
        self.quiet, self.scores, self.loud, self.forced = quiet, scores, captures or {}, forced

    def quiet_moves(self, position):
        return self.quiet.get(position, "")

    def captures(self, position):
        return self.loud.get(position, "")

    def is_forced(self, position):
        return position in self.forced

    def play(self, position, move):
        return None if move == "!" else move

    def evaluate(self, position):
        return self.scores.get(position, 0)

    def result(self, position):
        return -1


def scores(tree, **how):
    return {line.move: line.score for line in search(tree, "r", depth=1, **how).judge()}


def test_captures_are_followed_beyond_the_depth_unless_they_lose():
    tree = Map({"r": "ab"}, {"a": -5, "b": -5, "c": -9, "d": 20}, {"a": "c", "b": "d"})
    assert scores(tree) == {"a": -9, "b": 5}


def test_a_forced_position_is_played_out_and_illegal_moves_do_not_count():
    tree = Map({"r": "ab!", "a": "c", "b": "!"}, {"c": 20}, forced="ab")
    assert scores(tree) == {"a": 20, "b": WIN - 1}


def test_repeating_a_position_is_a_draw():
    assert scores(Map({"r": "ab"}, {"a": 50, "b": 30}), earlier="a") == {"a": 0, "b": -30}


@pytest.mark.parametrize("seed", range(40))
def test_noise_chooses_as_if_it_were_added_to_every_moves_full_score(seed):
    tree, rng = Luck(seed, length=9), Random(0)
    moves = list(tree.quiet_moves((0, 0)))
    rng.shuffle(moves)
    scores = {move: -minimax(tree, (1, move), 2) for move in moves}
    seeming = {m: s + round(rng.gauss(0, 40)) * (abs(s) < WIN / 2) for m, s in scores.items()}
    assert seeming[search(tree, depth=3).best(noise=40).move] == max(seeming.values())
