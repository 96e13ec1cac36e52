"""Reviews and puzzles of Connect Four, judged by bitbully (`pip install bitbully`).

python -m tests.benchmarks.study reviews|puzzles [--games N]
"""

import argparse
import os
import sys
import time
from collections import Counter
from random import Random

from bitbully import BitBully, Board

from parlour import Level, make_bot, new_match
from parlour.bots.compiler import OFF_SWITCH
from parlour.bots.puzzles.puzzle import built_in
from parlour.bots.review import Grade, review_match

FIRST_COUNTED = 8
"""The first disc by which a result that is given away must be marked."""
JUDGE = BitBully()


def outcomes(moves):
    """Return the result of each move with best play: 1, 0 or -1."""
    scores = JUDGE.score_all_moves(Board([int(move) - 1 for move in moves]))
    return {str(column + 1): (score > 0) - (score < 0) for column, score in scores.items()}


def reviews(games):
    """Review games between the middle levels, without numba."""
    os.environ[OFF_SWITCH] = "1"
    tally, slowest = Counter(), 0
    for number in range(games):
        match, rng = new_match("connect-four"), Random(number)
        bots = [make_bot(rng.choice(list(Level)[1:6]), seed=rng.random()) for _ in range(2)]
        while not match.is_over:
            match.play(bots[match.seat].choose(match))
        began = time.monotonic()
        *_, review = review_match(match)
        slowest = max(slowest, time.monotonic() - began)
        for ply, judged in review.moves.items():
            results = outcomes(match.moves[:ply])
            gives_away = results[match.moves[ply]] < max(results.values())
            is_proven = judged.grade is Grade.BLUNDER and judged.is_proven
            tally["proven blunders"] += is_proven
            tally["of them sound"] += is_proven and not gives_away
            tally["given away"] += gives_away and ply + 1 >= FIRST_COUNTED
            tally["of them marked"] += gives_away and ply + 1 >= FIRST_COUNTED and judged.is_fault
        print(f"{number + 1} games: {dict(tally)}; the slowest took {slowest:.1f} s", flush=True)
    return tally["of them sound"] or tally["of them marked"] < 0.95 * tally["given away"]


def puzzles(_):
    """Each move of each solution must be the only one that wins."""
    wrong = [
        puzzle
        for puzzle in built_in("connect-four")
        for ply in range(0, len(puzzle.solution), 2)
        if [m for m, result in outcomes(puzzle.moves + puzzle.solution[:ply]).items() if result > 0]
        != [puzzle.solution[ply]]
    ]
    print(*wrong, f"{len(wrong)} moves are wrong in {len(built_in('connect-four'))} puzzles")
    return wrong


if __name__ == "__main__":
    commands = {command.__name__: command for command in (reviews, puzzles)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("--games", type=int, default=100)
    asked = parser.parse_args()
    sys.exit(bool(commands[asked.command](asked.games)))
