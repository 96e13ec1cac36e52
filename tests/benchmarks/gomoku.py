"""The Gomoku expert, at a second of CPU time a move, against a program that speaks Gomocup.

    python -m tests.benchmarks.gomoku PROGRAM [--games N] [--seconds S] [--info KEY=VALUE]...

Each opening is three stones after which a long search finds neither side ahead, and is played
from both sides. PARLOUR_NO_NUMBA=1 keeps the expert to plain Python.
"""

import argparse
from itertools import islice, product
from random import Random

from parlour import make_bot
from parlour.bots.budget import Budget
from parlour.bots.compiler import fastest
from parlour.bots.engines.engine import Engine, Protocol
from parlour.bots.gomoku import Thinker, search
from parlour.bots.gomoku.patterns import UNIT
from parlour.games.in_a_row.notation import write_move
from tests.benchmarks.levels import contest, score, think_by_cpu_time


def even_openings(rng):
    while True:
        cells = rng.sample(list(product(range(2, 13), repeat=2)), 3)
        stones = [(*cell, 1 - number % 2) for number, cell in enumerate(cells)]
        if abs(Thinker((15, 15), stones).think(Budget(nodes=10_000)).lead) < UNIT / 4:
            yield [write_move(cell, gravity=False) for cell in cells]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=5, help="the most for a move of its")
    parser.add_argument("--info", action="append", default=[])
    asked = parser.parse_args()
    options = dict(each.split("=") for each in asked.info)
    rival = Engine(Protocol.GOMOCUP, (asked.program,), asked.seconds, options)
    think_by_cpu_time()
    print("plain" if fastest(search.search, wait=True) is search.search else "compiled")
    results = [0, 0, 0]
    for opening in islice(even_openings(Random(1)), asked.games // 2):
        pair, _ = contest("gomoku", [make_bot("expert", seed=1), rival], [opening])
        results = list(map(sum, zip(results, pair, strict=True)))
        print(f"{' '.join(opening)}: {pair}; so far {results}, {score(results):.0%}", flush=True)


if __name__ == "__main__":
    main()
