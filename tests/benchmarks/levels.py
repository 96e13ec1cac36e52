"""Each level against the one below. It exits with 1 if a score is not between 60% and 90%.

python -m tests.benchmarks.levels PRESET [LEVEL...] [--games N] [--seed S]

Each opening is a few random moves, and is played once from either side.
"""

import argparse
import sys
import time
from collections import Counter
from random import Random

from parlour import Level, make_bot, new_match
from parlour.bots import budget
from parlour.games.catalog import find_preset

RANDOM_PLIES = {"connect-four": 2, "reversi": 4, "checkers": 2, "chess": 2}
LOST_POINTS, LOST_PLIES = 7, 8
MIDDLE = [f"{column}{row}" for column in "fghij" for row in range(6, 11)]


def think_by_cpu_time():
    """Keep the expert as strong on a busy machine as on a quiet one."""
    budget.monotonic = time.process_time


def opening(preset, rng):
    if preset == "gomoku":
        return rng.sample(MIDDLE, 2)
    match = new_match(preset)
    for _ in range(RANDOM_PLIES.get(preset, 0)):
        match.play(rng.choice(match.legal_moves()))
    return match.moves


def resign_if_lost(match):
    """Give up a game of chess after so many plies with so much less material."""
    if not match.is_over and match.state.position.lead(match.seat) <= -LOST_POINTS:
        history = match.history(max(match.ply - LOST_PLIES, 0))
        if all(state.position.lead(match.seat) <= -LOST_POINTS for _, state in history):
            match.leave(match.seat)


def contest(preset, bots, openings, after_move=lambda match: None):
    """Return the first bot's results, and the CPU seconds that each took a move."""
    results, spent, moves = Counter(), [0.0, 0.0], [0, 0]
    for start in openings:
        for seat in (0, 1):
            match = new_match(preset)
            for move in start:
                match.play(move)
            while not match.is_over:
                side, began = match.seat != seat, time.process_time()
                move = bots[side].choose(match)
                spent[side] += time.process_time() - began
                moves[side] += 1
                match.play(move)
                after_move(match)
            results[match.ranks[1 - seat] - match.ranks[seat]] += 1
        print(f"so far {results[1], results[0], results[-1]}", end="\r", file=sys.stderr)
    return (results[1], results[0], results[-1]), [s / n for s, n in zip(spent, moves, strict=True)]


def score(results):
    return (results[0] + results[1] / 2) / sum(results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", type=find_preset)
    parser.add_argument("levels", nargs="*", type=Level.named)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    think_by_cpu_time()
    preset, scores = asked.preset, []
    for upper in asked.levels or list(preset.levels)[1:]:
        lower, rng = preset.level_after(upper, -1), Random(asked.seed)
        bots = [make_bot(level, seed=rng.getrandbits(32)) for level in (upper, lower)]
        openings = [opening(preset.name, rng) for _ in range(asked.games // 2)]
        resigns = [resign_if_lost] * (preset.name == "chess" and lower.number >= 5)
        results, seconds = contest(preset.name, bots, openings, *resigns)
        scores.append(score(results))
        print(
            f"{preset.name} {upper.number} against {lower.number}: {scores[-1]:.0%}, won, drawn and"
            f" lost {results}; {seconds[0] * 1000:.1f} and {seconds[1] * 1000:.1f} ms a move",
            flush=True,
        )
    return not all(0.6 <= each <= 0.9 for each in scores)


if __name__ == "__main__":
    sys.exit(main())
