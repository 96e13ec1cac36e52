"""Fit the chess bots' network to Stockfish's opinions. It needs numba and Stockfish 15.1.

python -m tests.benchmarks.train_chess engine/parlour/bots/chess/weights.xz
"""

import argparse
import lzma
from pathlib import Path

import chess
import numpy as np

from parlour.bots.chess.moves import THEM
from parlour.bots.chess.position import to_node
from parlour.games.chess import openings
from parlour.games.chess.referee import to_state
from tests.benchmarks.chess import STOCKFISH
from tests.benchmarks.train_chess.fitting import fit
from tests.benchmarks.train_chess.games import fill
from tests.benchmarks.train_chess.teacher import load_teacher


def starts():
    """Return every position of the named openings, and some starts of Chess960."""
    boards = [chess.Board.from_chess960_pos(number) for number in range(0, 960, 9)]
    for lines in openings._FAMILIES.values():
        for variation, line in lines.items():
            board = chess.Board()
            for move in f"{lines[''] if variation else ''} {line}".split():
                board.push_san(move)
                boards.append(board.copy(stack=False))
    nodes = [to_node(to_state(board).position) for board in boards]
    return np.array([[each % (1 << 64) for each in node] for node in nodes], "u8").view("i8")


def judged_positions(count):
    positions, leads = np.zeros((count, THEM + 1), np.int64), np.zeros(count, np.float32)
    fill(positions, leads, starts(), load_teacher(STOCKFISH), 1)
    return positions, leads


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--positions", type=int, default=50_000_000)
    parser.add_argument("--passes", type=int, default=2)
    given = parser.parse_args()
    weights = fit(*judged_positions(given.positions), given.passes)
    given.file.write_bytes(lzma.compress(weights.tobytes()))


if __name__ == "__main__":
    main()
