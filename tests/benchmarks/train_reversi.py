"""Learn the Reversi bots' weights from nothing, by playing against itself. It needs numpy.

    python -m tests.benchmarks.train_reversi engine/parlour/bots/reversi/weights.xz

Each round plays many games side by side, one ply deep and now and then at random. Each position's
estimate is then moved towards those that followed it, and at last the final margin: TD(λ).
"""

import argparse
import lzma
from pathlib import Path

import numpy as np

from parlour.bots.reversi import patterns
from parlour.bots.reversi.patterns import DISC, STAGES, TABLE_SIZE, ZERO
from parlour.games.reversi import Reversi

GAMES = 1000
LAMBDA = 0.6
RANDOM_OPENING, RANDOM_SHARE = 6, 0.05
OVERLAP = 4
"""A stage also learns from positions this many discs beyond it, which smooths the joins."""
RATE, DAMPING = 0.018, 2
"""A weight moves by `RATE` times its mean error, and less if it is rare. At 0.03 they diverge."""

INNER, ANY = np.uint64(0x7E7E7E7E7E7E7E7E), ~np.uint64(0)
DIRECTIONS = [
    (shift, np.uint64(step), between)
    for shift in (np.left_shift, np.right_shift)
    for step, between in ((1, INNER), (7, INNER), (8, ANY), (9, INNER))
]
STAGE_OF = np.array([patterns.stage_of(discs) for discs in range(65 + OVERLAP)])


def runs(start, theirs):
    """Yield, for each direction, their discs in a run from `start`, and the squares after them."""
    for shift, step, between in DIRECTIONS:
        between = theirs & between
        run = shift(start, step) & between
        for _ in range(5):
            run |= shift(run, step) & between
        yield run, shift(run, step)


def legal_squares(mine, theirs):
    return np.bitwise_or.reduce([ends for _, ends in runs(mine, theirs)]) & ~(mine | theirs)


def flips(mine, theirs, placed):
    return sum(run * (ends & mine != 0) for run, ends in runs(placed, theirs))


def bits(masks):
    return np.unpackbits(masks.view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")


def count(masks):
    return np.bitwise_count(masks).astype(int)


def finder(images):
    """Return a function from positions to the places of their weights."""
    powers = np.zeros((64, len(images)), np.float32)
    for field, (_, squares) in enumerate(images):
        powers[squares, field] = 3 ** np.arange(len(squares))
    empty = powers.sum(0) + np.array([start for start, _ in images], np.float32)

    def find(mine, theirs):
        digits = (bits(theirs) - bits(mine)).view(np.int8).astype(np.float32)
        return (digits @ powers + empty).astype(np.int32)

    return find


find_places, find_images = finder(patterns.PATTERNS), finder(list(patterns.images()))


def estimate(weights, mine, theirs):
    stages = (STAGE_OF[count(mine | theirs)] * TABLE_SIZE).astype(np.int32)
    return weights.take(find_places(mine, theirs) + stages[:, None]).sum(1)


def final_margin(mine, theirs):
    margin = count(mine) - count(theirs)
    return margin + np.sign(margin) * count(~(mine | theirs))


def play(weights, rng):
    """Return the positions of `GAMES` games, and what each should have been estimated at."""
    mine, theirs = (np.full(GAMES, side, np.uint64) for side in Reversi().start().sides)
    plies = []
    while (
        alive := (legal := legal_squares(mine, theirs)) | legal_squares(theirs, mine) != 0
    ).any():
        game, square = np.nonzero(bits(legal))
        placed = np.uint64(1) << square.astype(np.uint64)
        turned = flips(mine[game], theirs[game], placed)
        children = theirs[game] ^ turned, mine[game] | turned | placed
        scores = np.full((GAMES, 64), -np.inf, np.float32)
        scores[game, square] = -estimate(weights, *children)
        is_random = rng.random(GAMES) < (1 if len(plies) < RANDOM_OPENING else RANDOM_SHARE)
        best = scores.max(1)
        scores[game, square] += is_random[game] * rng.random(len(game)) * 1e6
        plies.append((mine, theirs, alive, legal != 0, is_random, best))
        chosen = scores.argmax(1)[game] == square
        mine, theirs = theirs.copy(), mine.copy()
        mine[game[chosen]], theirs[game[chosen]] = (side[chosen] for side in children)

    target = final_margin(mine, theirs).astype(np.float32)
    lessons, is_next_alive = [(mine, theirs, target)], alive
    for mine, theirs, alive, has_move, is_random, best in reversed(plies):
        # What follows a random move says nothing of the position before it.
        best = np.where(has_move & (is_next_alive | is_random), best, -target)
        target = best + np.where(is_random, 0, LAMBDA) * (-target - best)
        lessons.append((mine[alive], theirs[alive], target[alive]))
        is_next_alive = alive
    return map(np.concatenate, zip(*lessons, strict=True))


def learn(weights, mine, theirs, targets, rate):
    """Move the weights towards the targets, and return the error that they had."""
    discs, errors = count(mine | theirs), targets - estimate(weights, mine, theirs)
    places, images = find_places(mine, theirs), find_images(mine, theirs)
    for stage, table in enumerate(weights):
        near = (STAGE_OF[discs - OVERLAP] <= stage) & (stage <= STAGE_OF[discs + OVERLAP])
        misses = targets[near] - table.take(places[near]).sum(1)
        seen = images[near].ravel()
        total = np.bincount(seen, np.repeat(misses, images.shape[1]), TABLE_SIZE)
        table += rate * total / (np.bincount(seen, minlength=TABLE_SIZE) + DAMPING)
    return np.sqrt(np.mean(errors**2))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    parser.add_argument("--rounds", type=int, default=300, help=f"each of {GAMES} games")
    options = parser.parse_args()
    weights, rng = np.zeros((STAGES, TABLE_SIZE), np.float32), np.random.default_rng(0)
    for done in range(options.rounds):
        rate = RATE * min(1, 2.1 - 2 * done / options.rounds)
        error = learn(weights, *play(weights, rng), rate)
        if done % 20 == 0:
            print(f"{done * GAMES:,} games: off by {error:.2f} discs", flush=True)
    stored = np.clip(np.rint(weights * DISC) + ZERO, 0, 255).astype(np.uint8)
    options.path.write_bytes(lzma.compress(stored.tobytes()))


if __name__ == "__main__":
    main()
