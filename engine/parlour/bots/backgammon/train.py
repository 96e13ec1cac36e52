"""Teach the network by self-play: `python -m parlour.bots.backgammon.train FILE`.

It starts from random weights, and learns by temporal differences, TD(λ): each position should have
the prospects of those that followed it. The games have gammons and no cube.
"""

from argparse import ArgumentParser
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from time import process_time

import numpy as np
from numpy.random import Generator

from parlour.bots.backgammon.boards import (
    ODDS,
    ROLLS,
    Boards,
    Real,
    as_boards,
    best_of,
    is_lost,
    plays,
)
from parlour.bots.backgammon.network import INPUTS, POINTS, Network
from parlour.games.backgammon.position import START

SIZES = INPUTS, 192, 64, len(POINTS)
ROUNDS = 900
GAMES, TURNS = 1024, 24
"""In a round, so many games go on side by side for so many turns."""
TRACE = 0.5
"""The λ of TD(λ): how much of a position's target comes from beyond the next position."""
SLIPS = 0.02
"""The share of plays that are made at random, so that it also learns what poor play leads to."""
ROUNDS_KEPT, STEPS, BATCH = 8, 160, 512
"""After each round it takes so many steps, each on a batch from the latest rounds."""
RATE = 1.5e-3
"""The size of the first step. It falls evenly to nothing."""


def self_play(network: Network, rng: Generator) -> Iterator[tuple[Boards, Real]]:
    """Yield for ever a round's positions, with the prospects that each should have had."""
    boards = as_boards([START] * GAMES)
    while True:
        turns = []
        for _ in range(TURNS):
            dice = rng.choice(ROLLS, GAMES, p=ODDS)
            after, prospects = network.play(boards, dice, POINTS)
            slips = rng.random(GAMES) < SLIPS
            reached, sources = plays(boards[slips], dice[slips])
            after[slips] = reached[best_of(rng.random(len(sources)), sources, slips.sum())]
            is_over = is_lost(after)
            after[is_over] = as_boards([START])
            turns.append((boards, prospects, np.where(slips | is_over, 0, TRACE)[:, None]))
            boards = after
        targets = [turns[-1][1]]
        for _, prospects, trace in reversed(turns):
            targets.append((prospects + trace * (targets[-1] - prospects))[:, ::-1])
        positions = np.concatenate([turn[0] for turn in reversed(turns)])
        yield positions, np.concatenate(targets[1:], dtype=np.float32)


def gradients(network: Network, boards: Boards, targets: Real) -> list[Real]:
    """Return the slope of the cross-entropy for each layer, by backpropagation."""
    *inputs, prospects = network.activations(boards)
    error, found = (prospects - targets) / len(boards), []
    for layer, below in zip(reversed(network.layers), reversed(inputs), strict=True):
        found.append(np.vstack([below.T @ error, error.sum(axis=0)]))
        if below is not inputs[0]:
            error = error @ layer[:-1].T * (below > 0)
    return found[::-1]


def train(rounds: int, rng: Generator) -> Iterator[Network]:
    """Yield the network after each round. Its steps are Adam's."""
    layers: list[Real] = [
        rng.standard_normal((below + 1, above), np.float32) / below**0.5
        for below, above in pairwise(SIZES)
    ]
    network = Network(layers)
    means, squares = [0 * layer for layer in layers], [0 * layer + 1e-4 for layer in layers]
    latest: deque[tuple[Boards, Real]] = deque(maxlen=ROUNDS_KEPT)
    for done, played in zip(range(rounds), self_play(network, rng), strict=False):
        latest.append(played)
        boards, targets = map(np.concatenate, zip(*latest, strict=True))
        for batch in rng.integers(len(boards), size=(STEPS, BATCH)):
            slopes = gradients(network, boards[batch], targets[batch])
            for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
                slope += 1e-6 * layer  # Weights that nothing needs fade away.
                mean += 0.1 * (slope - mean)
                square += 0.002 * (slope * slope + 1e-16 - square)
                layer -= RATE * (1 - done / rounds) * mean / np.sqrt(square)
        yield network


def main() -> None:
    """Train, and save after each round."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the bots read weights.npz, beside this module")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    arguments = parser.parse_args()
    for done, network in enumerate(train(arguments.rounds, np.random.default_rng(0)), 1):
        with arguments.file.open("wb") as file:
            np.savez(file, *(layer.astype(np.float16) for layer in network.layers))
        print(f"Round {done} of {arguments.rounds}, after {process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
