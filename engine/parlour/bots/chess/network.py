"""A small neural network that judges a quiet position. numba can compile it.

Each side has a view of the board, turned so that its king starts at the lower left. A view is the
sum of one row of weights for each piece on its square. The sums are kept from one position to the
next, so only the pieces that differ cost anything.
"""

import lzma
from functools import cache
from importlib.resources import files

from parlour.bots.chess.attacks import KING
from parlour.bots.chess.moves import SEAT, THEM, US
from parlour.bots.compiler import Numbers, Rows, bit_length, compiled_as, count_bits, narrow

INPUTS, UNITS, STAGES = 12 * 64, 256, 8
"""The rows of the inputs are followed by two of outputs for each stage, and then by the views."""
FULL, GAIN, SCALE = 255, 128, 400
"""What stands for 1 in a unit and in an output's weight, and the lead that an output of 1 means."""

_VIEWS, _FIRST_VIEW = 4, INPUTS + 2 * STAGES
NOTES = 12 * _VIEWS
"""The room for a mask of each sort of piece that is in each view's sum."""


def new_network() -> Rows:
    """Return the weights, with views of an empty board."""
    return _stored().copy()


def estimate(board: Numbers, at: int, notes: Numbers, network: Rows) -> int:
    """Return what the mover's position is worth besides its material."""
    outputs = INPUTS + 2 * ((count_bits(board[at + US] | board[at + THEM]) - 1) >> 2)
    total = 0
    for side in range(2):
        seat, own = board[at + SEAT] ^ side, board[at + US + side]
        is_right = bit_length(board[at + KING] & own) - 1 >> 2 & 1
        view, turn = 2 * seat + is_right, 56 * seat + 7 * is_right
        for piece in range(12):
            now = board[at + (piece >> 1)] & (~own if piece & 1 else own)
            changed, notes[12 * view + piece] = now ^ notes[12 * view + piece], now
            while changed:
                square = bit_length(changed) - 1
                changed ^= 1 << square
                row = 64 * piece + (square ^ turn)
                _shift(network, _FIRST_VIEW + view, row, now >> square & 1 != 0)
        total += _output(network, _FIRST_VIEW + view, min(outputs, _FIRST_VIEW - 2) + side)
    return total * SCALE // (FULL * FULL * GAIN)


def _shift_by_unit(network: Rows, view: int, row: int, is_added: bool) -> None:
    sums, weights = network[view], network[row]
    if is_added:
        for unit in range(UNITS):
            sums[unit] += weights[unit]
    else:
        for unit in range(UNITS):
            sums[unit] -= weights[unit]


@compiled_as(_shift_by_unit)
def _shift(network: Rows, view: int, row: int, is_added: bool) -> None:
    sums = network[view]
    if is_added:
        sums += network[row]
    else:
        sums -= network[row]


def _output_by_unit(network: Rows, view: int, row: int) -> int:
    sums, weights, total = network[view], network[row], narrow(0)
    for unit in range(UNITS):
        level = min(max(narrow(sums[unit]), narrow(0)), narrow(FULL))
        total = narrow(total + level * level * weights[unit])
    return total


@compiled_as(_output_by_unit)
def _output(network: Rows, view: int, row: int) -> int:
    return int(_squares().take(network[view], mode="clip").dot(network[row]))


@cache
def _squares() -> Rows:
    import numpy

    return numpy.arange(FULL + 1, dtype="i4") ** 2


@cache
def _stored() -> Rows:
    import numpy  # Only a process that searches should wait for it.

    stored = lzma.decompress(files(__package__).joinpath("weights.xz").read_bytes())
    rows = numpy.frombuffer(stored + bytes(2 * UNITS * _VIEWS), "<i2")
    return rows.reshape(-1, UNITS).astype(numpy.int16)
