"""Pass on the chess puzzles that Stockfish agrees with.

parlour puzzles chess --count 100 | python -m tests.benchmarks.chess_puzzles [--depth N]
"""

import argparse
import math
import sys

import chess.engine

from parlour.bots.puzzles.puzzle import Puzzle
from tests.benchmarks.chess import open_stockfish

LEAST_GAP, LEAST_CHANCE = 0.15, 0.65


def chance(score):
    return 1 / (1 + math.exp(-0.00368208 * score.score(mate_score=10_000)))


def agrees(engine, puzzle, depth):
    board = chess.Board(puzzle.rules["fen"])
    is_mate = puzzle.themes[0].startswith("mate in")
    for ply, move in enumerate((*puzzle.moves, *puzzle.solution)):
        left = (len(puzzle.solution) - ply) // 2 + 1
        if ply % 2 and not (is_mate and left == 1) and board.legal_moves.count() > 1:
            lines = engine.analyse(board, chess.engine.Limit(depth=depth), multipv=2)
            best, second = (line["score"].relative for line in lines)
            if is_mate:
                is_only = best == chess.engine.Mate(left) > second
            else:
                is_only = chance(best) >= max(chance(second) + LEAST_GAP, LEAST_CHANCE)
            if not is_only or lines[0]["pv"][0].uci() != move:
                return False
        board.push_uci(move)
    return board.is_checkmate() == is_mate


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--depth", type=int, default=14)
    depth, kept, read = parser.parse_args().depth, 0, 0
    with open_stockfish() as engine:
        for line in sys.stdin:
            read += 1
            if agrees(engine, Puzzle.read("chess", line), depth):
                kept += 1
                print(line, end="", flush=True)
    print(f"Stockfish agrees with {kept} of {read} at depth {depth}.", file=sys.stderr)


if __name__ == "__main__":
    main()
