"""How likely each cell is to hold a ship, given the shots so far.

Every way in which the ships afloat could account for the hits is listed. Each way counts for as
many places as it leaves the other ships, which are taken to be independent of one another.
A set of cells is an int with a bit for each.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import prod
from typing import NamedTuple

from parlour.games.battleship.fleet import CELLS, LENGTHS, places_for
from parlour.games.battleship.state import Sea

MOST_WAYS = 400
"""Once there are so many ways, further hits go unexplained. Only scattered hits lead there."""
_SLIGHT = 1e-9
"""Stands for no room, since a ship with none may yet lie on a hit that went unexplained."""


class _Way(NamedTuple):
    covered: int
    """The cells of the ships that it places."""
    lengths: tuple[int, ...]
    """Those of the ships that it leaves free."""


def hit_chances(sea: Sea) -> dict[int, float]:
    """Return the chance of a hit at each untried cell."""
    hits = _bits(sea.wounds)
    blocked = _bits(shot.cell for shot in sea.shots) ^ hits
    lengths = tuple(LENGTHS[number] for number in sea.afloat)
    open_places = {n: [each for each in _places(n) if not each & blocked] for n in lengths}
    free = {n: [each for each in places if not each & hits] for n, places in open_places.items()}
    # A ship that lay on hits alone would have sunk.
    wounded = {
        length: [each for each in places if each & hits and each & ~hits]
        for length, places in open_places.items()
    }

    ways = [_Way(0, lengths)]
    for cell in sea.wounds:
        if len(ways) < MOST_WAYS:
            ways = [longer for way in ways for longer in _covering(way, 1 << cell, wounded)]

    chances, total = [0.0] * len(CELLS), 0.0
    free_ships: defaultdict[int, float] = defaultdict(float)
    for way in ways:
        weight = prod(len(free[length]) or _SLIGHT for length in way.lengths)
        total += weight
        for cell in _cells(way.covered & ~hits):
            chances[cell] += weight
        for length in way.lengths:
            free_ships[length] += weight
    for length, weight in free_ships.items():
        counts = Counter(cell for place in free[length] for cell in _places(length)[place])
        for cell, count in counts.items():
            chances[cell] += weight * count / len(free[length])
    return {cell: min(chances[cell] / total, 1.0) for cell in sea.untried}


def _covering(way: _Way, hit: int, wounded: dict[int, list[int]]) -> Iterator[_Way]:
    """Yield each way to go on from `way` that has a ship on one more hit."""
    if way.covered & hit:
        yield way
        return
    for index, length in enumerate(way.lengths):
        others = way.lengths[:index] + way.lengths[index + 1 :]
        for place in wounded[length]:
            if place & hit and not place & way.covered:
                yield _Way(way.covered | place, others)


@cache
def _places(length: int) -> dict[int, range]:
    return {_bits(ship.cells): ship.cells for ship in places_for(length)}


def _bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def _cells(bits: int) -> Iterator[int]:
    while bits:
        yield (cell := bits.bit_length() - 1)
        bits ^= 1 << cell
