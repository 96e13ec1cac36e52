"""Learn the checkers bots' network from nothing, by playing against itself. It needs numpy.

    python -m tests.benchmarks.train_checkers engine/parlour/bots/checkers/weights.xz

Each round plays many games side by side, one ply deep but for jumps, and now and then at random.
Each position's estimate is then moved towards those that followed it: TD(λ). Positions are rows
of the mover's pieces, the other's and the kings, always turned so that the mover is Black.
"""

import argparse
import lzma
from pathlib import Path

import numpy as np

from parlour.bots.checkers.network import UNIT, UNITS
from parlour.games.checkers.position import BLACK, BOARD, CROWNING_ROWS, SQUARES, START, bit

GAMES, LONGEST_GAME, QUIET_PLIES = 1000, 200, 30
LAMBDA, DISCOUNT = 0.7, 0.998
RANDOM_OPENING, RANDOM_SHARE = 6, 0.04
BATCH, RATE, GAIN = 1024, 0.002, 0.25

PLACES = [bit(square).bit_length() - 1 for square in SQUARES]
REVERSED = np.array([int(f"{n:018b}"[::-1], 2) for n in range(1 << 18)])
SIGNS = np.repeat(np.float32([GAIN, -GAIN]), UNITS // 2)


def turned(own, other, kings):
    sets = np.stack([other, own, kings | own & CROWNING_ROWS[BLACK]], 1)
    return REVERSED[sets & 0x3FFFF] << 17 | REVERSED[sets >> 18] >> 1


def bits(sets):
    return np.unpackbits(np.ascontiguousarray(sets).view(np.uint8), axis=-1, bitorder="little")


def shifted(sets, step):
    return (sets << step if step > 0 else sets >> -step) & BOARD


def able(pieces, other, kings, empty, step, is_jump):
    room = shifted(shifted(empty, -step) & other if is_jump else empty, -step)
    return room & (pieces if step > 0 else pieces & kings)


def can_jump(positions):
    own, other, kings = positions.T
    ways = [able(own, other, kings, BOARD ^ own ^ other, step, True) for step in (4, 5, -4, -5)]
    return np.bitwise_or.reduce(ways) != 0


def singly(sets):
    """Yield the rows that hold a square, and one square of each, until none is left."""
    rows = np.nonzero(sets)[0]
    sets = sets[rows]
    while len(rows):
        yield rows, (square := sets & -sets)
        rows, sets = rows[sets != square], (sets ^ square)[sets != square]


def children(positions, is_jump):
    """Return the position after each whole jump, or else each step, and the row that it is from."""
    found, parents = [np.zeros((0, 3), int)], [np.zeros(0, int)]
    origin, movers, is_first = np.arange(len(positions)), positions[:, 0], True
    while len(positions):
        own, other, kings = positions.T
        hops, goes_on = [np.zeros((0, 5), int)], np.zeros(len(own), bool)
        for step in (4, 5, -4, -5):
            starts = able(movers, other, kings, BOARD ^ own ^ other, step, is_jump)
            for rows, start in singly(starts * (is_jump or is_first)):
                taken, end = shifted(start, step) * is_jump, shifted(start, step * (1 + is_jump))
                crowns = kings[rows] & ~taken ^ (start | end) * (kings[rows] & start != 0)
                after = own[rows] ^ start ^ end, other[rows] ^ taken, crowns, origin[rows], end
                hops.append(np.stack(after, 1))
                goes_on[rows] = True
        if not is_first:
            found.append(turned(*positions[~goes_on].T))
            parents.append(origin[~goes_on])
        hops, is_first = np.concatenate(hops), False
        positions, origin, movers = hops[:, :3], hops[:, 3], hops[:, 4]
    return np.concatenate(found), np.concatenate(parents)


def inputs(positions):
    own, other, kings = positions.T
    sets = np.stack([own, other, own & kings, other & kings], 1)
    squares = bits(sets).reshape(-1, 4, 64)[:, :, PLACES].reshape(-1, 128)
    return np.concatenate([squares, np.ones((len(own), 1), np.uint8)], 1).astype(np.float32)


def worth(weights, positions):
    """Return the mover's score from -1 to 1, once all compulsory jumps have been made."""
    scores, is_forced = np.full(len(positions), -1, np.float32), can_jump(positions)
    quiet = ~is_forced & (positions[:, 0] != 0)
    scores[quiet] = np.tanh(np.maximum(inputs(positions[quiet]) @ weights, 0) @ SIGNS / 2)
    if is_forced.any():
        after, parents = children(positions[is_forced], True)
        np.maximum.at(scores, np.nonzero(is_forced)[0][parents], -worth(weights, after))
    return scores


def play(weights, rng):
    """Return the quiet positions of `GAMES` games, and what each should have been estimated at."""
    games, positions = np.arange(GAMES), np.tile(START[:3], (GAMES, 1))
    quiet, plies = np.zeros(GAMES, int), []
    while len(games) and len(plies) < LONGEST_GAME:
        is_forced, moves = can_jump(positions), []
        for is_jump in (False, True):
            after, parents = children(positions[is_forced == is_jump], is_jump)
            moves.append((after, np.nonzero(is_forced == is_jump)[0][parents]))
        after, parents = map(np.concatenate, zip(*moves, strict=True))
        scores, best = -worth(weights, after), np.full(len(games), -1, np.float32)
        np.maximum.at(best, parents, scores)
        is_random = rng.random(len(games)) < (1 if len(plies) < RANDOM_OPENING else RANDOM_SHARE)
        plies.append((games, positions, best, is_forced, is_random & ~is_forced))
        noise = np.where(is_random & ~is_forced, 100, 0.02)[parents] * rng.random(len(parents))
        order = np.argsort(-(np.arctanh(0.9999 * scores) + noise))
        rows, chosen = np.unique(parents[order], return_index=True)
        old, positions = positions[rows], after[order[chosen]]
        has_men_moved = (old[:, 0] & ~old[:, 2]) != (new := turned(*positions.T))[:, 0] & ~new[:, 2]
        quiet = (quiet[rows] + 1) * ~(is_forced[rows] | has_men_moved)
        goes_on = quiet < QUIET_PLIES
        games, positions, quiet = games[rows][goes_on], positions[goes_on], quiet[goes_on]

    following, lessons = np.zeros(GAMES, np.float32), []
    for games, positions, best, is_forced, is_random in reversed(plies):
        # What follows a random move says nothing of the position before it.
        trust = LAMBDA * ~is_random * (best > -1)
        following[games] = DISCOUNT * (best + trust * (-following[games] - best))
        lessons.append((positions[~is_forced], following[games][~is_forced]))
    return map(np.concatenate, zip(*lessons, strict=True))


def learn(weights, moments, positions, targets, rate, rng):
    """Move the weights towards the targets by Adam's rule, and return the error that they had."""
    errors = []
    for batch in np.array_split(rng.permutation(len(targets)), len(targets) // BATCH):
        seen = inputs(positions[batch])
        units = seen @ weights
        error = np.tanh(np.maximum(units, 0) @ SIGNS / 2) - targets[batch]
        slope = seen.T @ ((units > 0) * error[:, None] * SIGNS) / len(batch)
        moments[0] += 0.1 * (slope - moments[0])
        moments[1] += 0.002 * (slope**2 - moments[1])
        weights -= rate * moments[0] / (np.sqrt(moments[1]) + 1e-7)
        errors.append(np.mean(error**2))
    return np.sqrt(np.mean(errors))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    parser.add_argument("--rounds", type=int, default=400, help=f"each of {GAMES} games")
    options, rng = parser.parse_args(), np.random.default_rng(0)
    weights = rng.normal(0, 0.05, (129, UNITS)).astype(np.float32)
    moments = np.stack([np.zeros_like(weights), np.full_like(weights, 1e-5)])
    for done in range(options.rounds):
        rate = RATE * min(1, 1.52 - 1.5 * done / options.rounds)
        error = learn(weights, moments, *play(weights, rng), rate, rng)
        if done % 20 == 19:
            print(f"{(done + 1) * GAMES:,} games: off by {error:.3f}", flush=True)
            stored = np.rint(weights * GAIN * UNIT).astype("<i2")
            options.path.write_bytes(lzma.compress(stored.tobytes()))


if __name__ == "__main__":
    main()
