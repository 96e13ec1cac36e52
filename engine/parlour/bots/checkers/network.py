"""A small neural network that judges a quiet position, worked out in one long integer.

It has one layer of rectified units, of which half count for the mover and half against. Each unit
has a field of the integer, so that one addition or mask serves them all.
"""

import lzma
from functools import cache
from importlib.resources import files
from struct import iter_unpack

from parlour.games.checkers.position import BLACK, SQUARES, WHITE, Position

UNITS = 128
UNIT = 1024
"""The lead that makes the odds of winning e to 1."""

_FIELD = 20
_HALF = UNITS // 2 * _FIELD
_SIGNS = sum(1 << _FIELD * unit + _FIELD - 1 for unit in range(UNITS))
_FIRST_HALF, _ONE_FIELD = (1 << _HALF) - 1, (1 << _FIELD) - 1


def estimate(position: Position) -> int:
    """Return the mover's lead."""
    own, other, kings, seat = position
    units, tables = _tables()[seat]
    for pieces, (a, b, c, d) in zip((own, other, own & kings, other & kings), tables, strict=True):
        if pieces:
            units += (
                a[pieces & 255] + b[pieces >> 9 & 255] + c[pieces >> 18 & 255] + d[pieces >> 27]
            )
    positive = units & _SIGNS
    units &= positive - (positive >> _FIELD - 1)
    # The remainder adds up the fields, as casting out nines adds up digits.
    return (units & _FIRST_HALF) % _ONE_FIELD - (units >> _HALF) % _ONE_FIELD


@cache
def _tables() -> dict[int, tuple[int, list[list[list[int]]]]]:
    """Return for each seat the units' biases, and what each filling of eight squares adds.

    The file has a row of 16-bit weights for each square of each of four sets, and then the biases.
    """
    stored = lzma.decompress(files(__package__).joinpath("weights.xz").read_bytes())
    *rows, biases = (
        sum(weight << _FIELD * unit for unit, weight in enumerate(row))
        for row in iter_unpack(f"<{UNITS}h", stored)
    )
    sets = [rows[start : start + len(SQUARES)] for start in range(0, len(rows), len(SQUARES))]
    return {
        seat: (
            biases + _SIGNS,
            [[_sums(s[::way][n : n + 8]) for n in (0, 8, 16, 24)] for s in sets],
        )
        for seat, way in ((BLACK, 1), (WHITE, -1))
    }


def _sums(rows: list[int]) -> list[int]:
    sums = [0]
    for row in rows:
        sums += [each + row for each in sums]
    return sums
