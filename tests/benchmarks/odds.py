"""Time Snake & Ladder's set-up, odds and forecasts under light and heavy rules.

Run as `python -m tests.benchmarks.odds`. Each figure is the slowest of a few random boards, in
CPU time. It exits with 1 if solving misses its target.
"""

import sys
import time
from functools import partial
from itertools import product
from random import Random

from parlour.bots.ladders import forecast
from parlour.bots.ladders.odds import solve
from parlour.games.ladders.game import Ladders

TARGET_SECONDS = {10: 0.2, 30: 2.0}
BOARDS = 3
ORDERED = {"dice": 2, "movement": "choice"}
RULES = {
    "defaults": {},
    "long, triple cancel, entry": {"length": "long", "triple_cancel": True, "entry": [6]},
    "long, 2 faces": {"length": "long", "faces": 2},
    "two dice": {"dice": 2},
    "ordered": ORDERED,
    "ordered, 20 faces": {**ORDERED, "faces": 20},
    "ordered, 20 faces, cancel": {**ORDERED, "faces": 20, "triple_cancel": True},
}
STEPS = ("generate", "load", "solve", "forecast", "again")


def measure(size, rules, seed):
    """Return the seconds that each of `STEPS` takes on a board with as many jumps as may be."""
    seconds = []

    def timed(call):
        started = time.process_time()
        result = call()
        seconds.append(time.process_time() - started)
        return result

    rules = {"size": size, "snakes": size, "ladders": size, **rules}
    build = partial(Ladders.from_rules, size // 2, rng=Random(seed))
    game = timed(lambda: build(rules))
    timed(lambda: build(game.rules()))
    timed(lambda: solve(game.movement))
    timed(lambda: forecast(game, game.start()))
    timed(lambda: forecast(game, game.start()))
    return seconds


def main():
    print(f"{'size':<5}{'rules':<28}", *(f"{step:>9}" for step in STEPS), " (ms)")
    missed = False
    for (size, target), (name, rules) in product(TARGET_SECONDS.items(), RULES.items()):
        runs = [measure(size, rules, seed) for seed in range(BOARDS)]
        worst = dict(zip(STEPS, map(max, zip(*runs, strict=True)), strict=True))
        print(f"{size:<5}{name:<28}", *(f"{1000 * each:9.1f}" for each in worst.values()))
        missed |= worst["solve"] > target
    print("Solving missed a target." if missed else "Solving met its targets.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
