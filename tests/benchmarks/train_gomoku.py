"""Learn the Gomoku search's weights from nothing, by playing against itself. It needs numba.

    python -m tests.benchmarks.train_gomoku engine/parlour/bots/gomoku/weights.xz

Each round plays games from random openings. The worths are then fitted to how those games went on,
and the appeals to the moves that the search chose.
"""

import argparse
import lzma
from itertools import product
from pathlib import Path
from random import Random

import numpy as np

from parlour.bots.budget import Budget
from parlour.bots.compiler import fastest
from parlour.bots.gomoku import Thinker, patterns, search
from parlour.bots.gomoku.patterns import FINENESS, UNIT, Shape
from parlour.bots.gomoku.search import FIRST_CELL, PATTERN, PATTERN_BITS, SHAPES, STRIDE

SIDE = 15
APPEAL_UNIT = 32
"""The appeal that makes a move e times as likely."""
LOOK_AHEAD = 0.7
"""The λ of TD(λ)."""
PAIRS = np.zeros((SHAPES**4, SHAPES**2), np.float32)
for number, four in enumerate(product(range(SHAPES), repeat=4)):
    np.add.at(PAIRS[number], patterns.pairs_in(four), 1)
HAS_WORTH = np.array([high > Shape.OPEN_ONE for _, high in product(range(SHAPES), repeat=2)])


def first_guess():
    """Each shape counts about twice the one before. Rows are in units of log odds."""
    single = np.array([0, 0, 0, 1, 3, 4, 4, 9, 10, 10, 30, 30]) / 3
    pairs = (single[:, None] + single).ravel()
    return np.outer([0.02, 0.012, 0.4, 0.3], pairs)


def whole_numbers(weights):
    units = np.array([UNIT, UNIT, APPEAL_UNIT, APPEAL_UNIT])[:, None]
    return np.rint(weights * units * FINENESS).astype(int).ravel().tolist()


def play(opening, choose):
    """Return the result for the side that moves first after the opening: 1, 0.5 or 0.

    `choose` is given the side and the stones, as that side sees them, and returns its thinker's
    verdict. A game is over once a side sees that it wins.
    """
    cells = list(opening)
    while len(cells) < 120:
        stones = [(*cell, (len(cells) - n) % 2) for n, cell in enumerate(cells)]
        side = (len(cells) - len(opening)) % 2
        if (verdict := choose(side, stones)) is None:
            break
        if verdict.is_winning:
            return 1 - side
        cells.append(verdict.cell)
    return 0.5


def random_opening(rng):
    row, column = rng.randrange(2, 8), rng.randrange(2, 8)
    return rng.sample(
        list(product(range(row, row + 6), range(column, column + 6))), rng.randint(3, 6)
    )


def self_play(values, nodes, rng):
    """Return each position of one game: its patterns, the cell chosen, and its chance to win."""
    seen = []

    def choose(side, stones):
        thinker = Thinker((SIDE, SIDE), stones, values)
        if verdict := thinker.think(Budget(nodes=nodes)):
            seen.append((side, thinker.state, verdict))
        return verdict

    chance = play(random_opening(rng), choose)
    for side, state, verdict in reversed(seen):
        own, other = (state[search.SUMS + each] for each in (0, 1))
        if other & 31 * search.FIVE:
            continue
        estimate = 1 / (1 + np.exp(np.clip(-verdict.lead / UNIT, -20, 20)))
        chance = LOOK_AHEAD * chance + (1 - LOOK_AHEAD) * (1 - estimate if side else estimate)
        if verdict.lead < -search.WINNING:
            continue
        has_fours = own >= search.GOOD_FOUR
        is_quiet = not (other & 63 * search.FORK or (verdict.is_winning and has_fours))
        cells = np.array(state[FIRST_CELL : FIRST_CELL + SIDE * STRIDE]).reshape(SIDE, STRIDE)
        chosen = verdict.cell[0] * SIDE + verdict.cell[1]
        yield cells[:, :SIDE].ravel(), chosen, 1 - chance if side else chance, is_quiet


def fit_worths(own, other, chances):
    """Logistic regression by Newton's method, on how often each pair of shapes occurs."""
    counts = np.array(
        [
            np.concatenate([PAIRS[a].sum(0) * HAS_WORTH, -PAIRS[b].sum(0) * HAS_WORTH])
            for a, b in zip(own, other, strict=True)
        ]
    )
    guess = first_guess()[:2].ravel() * np.tile(HAS_WORTH, 2)
    weights, pull = np.zeros_like(guess), 100
    for _ in range(8):
        fitted = 1 / (1 + np.exp(-counts @ weights))
        slope = counts.T @ (fitted - chances) + pull * (weights - guess)
        curve = counts.T * (fitted * (1 - fitted)) @ counts + pull * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    return weights.reshape(2, -1)


def fit_appeals(weights, own, other, chosen, rng):
    """A softmax over the free cells, by Adam on batches."""
    weights, mean, square = weights.copy(), 0, 0
    for step in range(1, 1501):
        batch = rng.integers(len(own), size=256)
        sides = own[batch], other[batch]
        attack, defence = weights.astype(np.float32) @ PAIRS.T
        appeals = np.where(sides[0] | sides[1], attack[sides[0]] + defence[sides[1]], -99)
        errors = np.exp(appeals - appeals.max(1, keepdims=True))
        errors /= errors.sum(1, keepdims=True)
        errors[np.arange(len(batch)), chosen[batch]] -= 1
        by_pattern = [np.bincount(each.ravel(), errors.ravel(), len(PAIRS)) for each in sides]
        slope = np.float32(by_pattern) @ PAIRS / len(batch) + 1e-4 * (weights - first_guess()[2:])
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights -= 0.02 * (1 - step / 1501) * mean / (np.sqrt(square) + 1e-6)
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, nargs="+", default=[200, 400, 800, 1200])
    parser.add_argument("--nodes", type=int, default=6000)
    asked, rng, weights, seen = parser.parse_args(), Random(1), first_guess(), []
    fastest(search.search, wait=True)
    for games in asked.games:
        values, latest = patterns.values(whole_numbers(weights)), []
        for _ in range(games):
            latest += self_play(values, asked.nodes, rng)
        cells, chosen, chances, is_quiet = map(np.array, zip(*seen, *latest, strict=True))
        own, other, seen = cells & PATTERN, cells >> PATTERN_BITS, latest
        own, other, chosen, chances = (each[is_quiet] for each in (own, other, chosen, chances))
        weights[:2] = fit_worths(own, other, chances)
        weights[2:] = fit_appeals(weights[2:], own, other, chosen, np.random.default_rng(1))
        asked.file.write_bytes(lzma.compress(" ".join(map(str, whole_numbers(weights))).encode()))
        print(f"{games} games; fitted to {len(own):,} quiet positions", flush=True)


if __name__ == "__main__":
    main()
