"""Stockfish 15.1's opinion of a quiet position, worked out from the network that it exports.

Asking for each through UCI would take some thirty times as long.
"""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

from parlour.bots.chess.moves import SEAT, THEM, US

INPUTS, UNITS, STAGES = 32 * 11 * 64, 1024, 8
LAYERS = (16, UNITS), (32, 32), (1, 32)
PIECES = np.array([0, 781, 825, 1276, 2538, 0])
"""Stockfish thinks more of a lead while much of this material is left."""


def load_teacher(stockfish):
    """Return the network's arrays, and then room for its sums and for the pieces in them."""
    with TemporaryDirectory() as folder:
        command = [stockfish, "export_net", "net"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        with Path(folder, "net").open("rb") as file:

            def read(kind, *shape):
                return np.fromfile(file, kind, np.prod(shape)).reshape(shape)

            file.seek(int(read("<u4", 3)[2]) + 4, 1)
            biases, rows = read("<i2", UNITS), read("<i2", INPUTS, UNITS)
            direct, stages = read("<i4", INPUTS, STAGES), []
            for _ in range(STAGES):
                file.seek(4, 1)
                stages.append([a for n, m in LAYERS for a in (read("<i4", n), read("i1", n, m))])
            assert not file.read(), "This is not the network of Stockfish 15.1."
    layers = (np.float32(each) for each in zip(*stages, strict=True))
    sums, direct_sums = np.tile(biases, (128, 1)), np.zeros((128, STAGES), np.int32)
    held, scratch = np.zeros((128, 12), np.int64), np.zeros(UNITS + 32, np.float32)
    return rows, direct, *layers, sums, direct_sums, held, scratch


@njit(fastmath=True, inline="always")
def dot(one, other, count):
    total = np.float32(0)
    for index in range(count):
        total += one[index] * other[index]
    return total


@njit(fastmath=True, _nrt=False)
def opinion(teacher, board, at):
    """Return the mover's lead in hundredths of a pawn."""
    rows, direct, bias_0, layer_0, bias_1, layer_1, bias_2, layer_2 = teacher[:8]
    sums, direct_sums, held, scratch = teacher[8:]
    count = material = 0
    for kind in range(6):
        left = board[at + kind]
        while left:
            left, count, material = left & left - 1, count + 1, material + PIECES[kind]
    stage, lead = (count - 1) // 4, 0.0
    for side in range(2):
        seat, own = board[at + SEAT] ^ side, board[at + (THEM if side else US)]
        king = trailing_zeros(board[at + 5] & own)
        turn, view = 56 * seat ^ (0 if king & 4 else 7), 64 * seat + king
        first, units = 704 * (4 * (7 - ((king ^ turn) >> 3)) + 7 - ((king ^ turn) & 7)), sums[view]
        for piece in range(12):
            now = board[at + piece // 2] & (~own if piece & 1 else own)
            changed, held[view, piece] = now ^ held[view, piece], now
            while changed:
                square = trailing_zeros(changed)
                changed &= changed - 1
                index, sign = first + 64 * min(piece, 10) + (square ^ turn), now >> square & 1
                row, sign = rows[index], np.int16(2 * sign - 1)
                for unit in range(UNITS):
                    units[unit] += sign * row[unit]
                for each in range(STAGES):
                    direct_sums[view, each] += sign * direct[index, each]
        lead += direct_sums[view, stage] * (0.5 - side)
        half = scratch[side * UNITS // 2 :]
        for unit in range(UNITS // 2):
            one = min(max(units[unit], np.int16(0)), np.int16(127))
            other = min(max(units[unit + UNITS // 2], np.int16(0)), np.int16(127))
            half[unit] = np.int16(one * other) >> 7
    middle = scratch[UNITS:]
    for unit in range(16):
        total = bias_0[stage, unit] + dot(layer_0[stage, unit], scratch, UNITS)
        if unit == 15:
            lead += total * 9600 / 8128
        else:
            middle[unit] = min(int(total * total) >> 19, 127)
            middle[unit + 15] = min(max(int(total) >> 6, 0), 127)
    for unit in range(32):
        total = bias_1[stage, unit] + dot(layer_1[stage, unit], middle, 32)
        lead += layer_2[stage, 0, unit] * min(max(int(total) >> 6, 0), 127)
    return (lead + bias_2[stage, 0]) / 16 / 3.61 * (1076 + material * 96 / 5120) / 1024
