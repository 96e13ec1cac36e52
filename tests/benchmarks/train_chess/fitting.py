"""Fits the network to the teacher, by Adam on the squared error of the score to expect."""

import time

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

from parlour.bots.chess.moves import PRICES, THEM, US
from parlour.bots.chess.network import FULL, GAIN, INPUTS, SCALE, STAGES, UNITS

BATCH, RATE, SOFTNESS, HELD_OUT = 2048, 0.002, 340, 200_000
OUTPUT_ROWS = 2 * STAGES
WORTH = np.array(PRICES)
ZERO, ONE = np.float32(0), np.float32(1)


@njit(fastmath=True, _nrt=False)
def learn(weights, slopes, positions, leads, chosen, sums, inputs):
    """Add the slopes of the error on the `chosen` positions, and return that error."""
    total = 0.0
    for index in chosen:
        position, count, lead = positions[index], 0, 0.0
        for side in range(2):
            own, count = position[THEM if side else US], 0
            turn = 56 * side ^ (7 if trailing_zeros(position[5] & own) & 4 else 0)
            for kind in range(6):
                left = position[kind]
                while left:
                    square = trailing_zeros(left)
                    is_own, left = own >> square & 1, left & left - 1
                    inputs[side, count] = 64 * (2 * kind + 1 - is_own) + (square ^ turn)
                    count, lead = count + 1, lead + is_own * (1 - 2 * side) * WORTH[kind]
        outputs = INPUTS + 2 * ((count - 1) // 4)
        for side in range(2):
            units, row, part = sums[side], weights[outputs + side], ZERO
            _add_rows(units, weights, inputs[side], count)
            for unit in range(UNITS):
                units[unit] = min(max(units[unit], ZERO), ONE)
                part += units[unit] * units[unit] * row[unit]
            lead += SCALE * part
        score = 1 / (1 + np.exp(-lead / SOFTNESS))
        error = score - 1 / (1 + np.exp(-leads[index] / SOFTNESS))
        total, slope = total + error * error, np.float32(error * (score * (1 - score) + 0.01))
        for side in range(2):
            units, row, target = sums[side], weights[outputs + side], slopes[outputs + side]
            for unit in range(UNITS):
                level = units[unit]
                target[unit] += slope * level * level
                units[unit] = slope * (level + level) * row[unit] if level < ONE else ZERO
            for each in inputs[side, :count]:
                target = slopes[each]
                for unit in range(UNITS):
                    target[unit] += units[unit]
    return total


@njit(fastmath=True, _nrt=False)
def _add_rows(units, weights, inputs, count):
    row = weights[inputs[0]]
    for unit in range(UNITS):
        units[unit] = row[unit] if count & 1 else ZERO
    for index in range(count & 1, count, 2):
        one, other = weights[inputs[index]], weights[inputs[index + 1]]
        for unit in range(UNITS):
            units[unit] += one[unit] + other[unit]


@njit(fastmath=True, error_model="numpy")
def step(weights, slopes, means, squares, rate):
    limit = np.float32(127 / GAIN)
    for index in range(len(weights)):
        slope, slopes[index] = slopes[index], ZERO
        slope += np.float32(1e-12)  # Numbers that fade to almost nothing are slow to multiply.
        means[index] += np.float32(0.1) * (slope - means[index])
        squares[index] += np.float32(0.002) * (slope * slope - squares[index])
        change = means[index] / (np.sqrt(squares[index]) + np.float32(1e-6))
        weight = weights[index] - rate * (change + np.float32(0.02) * weights[index])
        weights[index] = min(max(weight, -limit), limit)


def fit(positions, leads, passes):
    """Return the weights as they are stored. The last positions only show how the fit goes."""
    rng, count = np.random.default_rng(1), len(leads) - HELD_OUT
    weights = np.float32(rng.normal(0, 0.04, (INPUTS + OUTPUT_ROWS, UNITS)))
    weights[INPUTS:] = np.tile(weights[INPUTS], (OUTPUT_ROWS, 1))
    weights[INPUTS + 1 :: 2] *= -1
    slopes, means, squares = (np.zeros_like(weights) for _ in range(3))
    flat = [each.ravel() for each in (weights, slopes, means, squares)]
    scratch, held = (np.zeros((2, UNITS), np.float32), np.zeros((2, 32), int)), np.arange(HELD_OUT)
    for number in range(passes):
        order, error = rng.permutation(count), 0
        for start in range(0, count, BATCH):
            chosen, done = order[start : start + BATCH], (number + start / count) / passes
            batch = positions[chosen], leads[chosen], np.arange(len(chosen))
            error += learn(weights, slopes, *batch, *scratch)
            step(*flat, np.float32(RATE * min(200 * done, 1 - done)))
        unseen = learn(weights, slopes.copy(), positions, leads, count + held, *scratch)
        print(
            f"{time.process_time():.0f} s: the score is off by {(error / count) ** 0.5:.4f},"
            f" and in games not learnt from by {(unseen / HELD_OUT) ** 0.5:.4f}",
            flush=True,
        )
    return np.concatenate([weights[:INPUTS] * FULL, weights[INPUTS:] * GAIN]).round().astype("<i2")
