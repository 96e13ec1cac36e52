"""Judge the rules and the bots of Spades. `oracle` needs `pip install open_spiel`.

Run as `python -m tests.benchmarks.spades COMMAND`. Each exits with 1 if it misses its target.
"""

import argparse
import sys
import time
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import fmean, stdev

from parlour import Level, new_match
from parlour.bots.compiler import fastest
from parlour.bots.spades import STRATEGIES, sampling
from parlour.core.player import EIGHT_LEVELS
from tests.benchmarks.spades.oracle import compare
from tests.benchmarks.spades.thumb import Thumb

LEAST_WON, LEAST_MADE = 0.75, 0.80


def play(makers, seed, counts):
    """Play one match between two pairs, count each one's bids, and return the ranks."""
    match = new_match("spades", seed=seed)
    game = match.game
    bots = [makers[seat % 2](game, Random(4 * seed + seat)) for seat in range(4)]
    while (seat := match.seat) is not None:
        match.apply(bots[seat].advise(game.redact(match.state, seat), seat, 1).move)
        if game.is_between_deals(match.state):
            deal = match.state.last
            for side, count in enumerate(counts):
                nils = [deal.taken[seat] for seat in (side, side + 2) if deal.bids[seat] == 0]
                count.update(deals=1, made=deal.surplus(side) >= 0, bags=max(deal.surplus(side), 0))
                count.update(
                    nils=len(nils), won=nils.count(0), points=match.state.tallies[side].gain
                )
        match.settle()
    return match.ranks


def duel(label, one, other, matches, seed):
    """Play each run of deals twice, with the hands exchanged. Return the first pair's figures."""
    started, counts, shares = time.process_time(), [Counter(), Counter()], []
    for each in range(seed, seed + matches // 2):
        there, back = play((one, other), each, counts), play((other, one), each, counts[::-1])
        shares.append(((there[0] == 1) + (back[1] == 1)) / 2)
    share, error = fmean(shares), 1.96 * stdev(shares) / len(shares) ** 0.5
    print(
        f"{label}: {share:.1%} ± {error:.1%} of {matches} ({time.process_time() - started:.0f} s)"
    )
    for count in counts:
        deals = count["deals"]
        print(
            f"  {deals} deals: {count['points'] / deals:.1f} points and {count['bags'] / deals:.2f}"
            f" bags each, {count['made'] / deals:.1%} of bids made,"
            f" {count['won']} of {count['nils']} nils",
            flush=True,
        )
    return share, error, counts[0]["made"] / counts[0]["deals"]


def expert(matches, seed):
    """Play the expert against the book's rules of thumb, and against the smart bot's."""
    rivals = {"the book": Thumb, "smart": STRATEGIES[Level.SMART]}
    found = [
        duel(f"expert against {name}", STRATEGIES[Level.EXPERT], rival, matches, seed)
        for name, rival in rivals.items()
    ]
    duel("smart against the book", rivals["smart"], Thumb, matches, seed)
    return all(share >= LEAST_WON and made >= LEAST_MADE for share, _, made in found)


def levels(matches, seed):
    """Play each level against the one below."""
    found = [
        duel(f"{upper} against {lower}", STRATEGIES[upper], STRATEGIES[lower], matches, seed)
        for lower, upper in pairwise(EIGHT_LEVELS)
    ]
    return all(share - error > 0.5 for share, error, _ in found)


def oracle(deals, _seed):
    """Compare legal cards and scores with OpenSpiel's."""
    for what, count in compare(deals).items():
        print(f"{count:,} {what}")
    return True


def main():
    commands = {each.__name__: each for each in (expert, levels, oracle)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.command != "oracle":
        fastest(sampling.try_choices, wait=True)
    sys.exit(not commands[given.command](given.games, given.seed))


if __name__ == "__main__":
    main()
