"""Cells, ships and fleets, and how they are written.

A cell is a number from 0 to 99, along each row from the top left. Its name is its column's letter
and its row's number, so cell 61 is "b7".
"""

import re
from functools import cache
from random import Random
from typing import NamedTuple, TypeAlias

from parlour.core.errors import IllegalMove
from parlour.core.refusals import typed
from parlour.core.text import listed

SIDE = 10
CELLS = range(SIDE * SIDE)
COLUMNS = "abcdefghij"
SHIP_NAMES = ("carrier", "battleship", "cruiser", "submarine", "destroyer")
LENGTHS = (5, 4, 3, 3, 2)
RANDOM = "random"
"""What a player says to have their fleet placed for them."""

_LONGEST_TEXT = 200


def name_of(cell: int) -> str:
    """Return a cell's name."""
    return f"{COLUMNS[cell % SIDE]}{cell // SIDE + 1}"


_CELL_NAMED = {name_of(cell): cell for cell in CELLS}


def read_cell(text: str) -> int:
    """Return the cell that `text` names, or raise `IllegalMove`."""
    found = re.fullmatch(r"\s*([a-j])[ -]?0?([1-9]|10)\s*", text.lower())
    if not found:
        raise IllegalMove(f"There is no cell {typed(text)}. They run from a1 to j10.")
    return _CELL_NAMED[found[1] + found[2]]


class Ship(NamedTuple):
    """A ship's place, from its top or left end."""

    start: int
    length: int
    is_upright: bool

    @property
    def cells(self) -> range:
        """The cells that it covers."""
        step = SIDE if self.is_upright else 1
        return range(self.start, self.start + step * self.length, step)

    def __str__(self) -> str:
        return f"{name_of(self.start)}-{name_of(self.cells[-1])}"


Fleet: TypeAlias = tuple[Ship, ...]
"""A ship for each of `SHIP_NAMES`, in that order."""


@cache
def places_for(length: int) -> tuple[Ship, ...]:
    """Return every place for a ship of this length on an empty sea."""
    return tuple(
        Ship(cell, length, is_upright)
        for cell in CELLS
        for is_upright in (False, True)
        if (cell // SIDE if is_upright else cell % SIDE) + length <= SIDE
    )


def shared_cells(fleet: Fleet) -> set[int]:
    """Return the cells on which ships overlap."""
    cells = [cell for ship in fleet for cell in ship.cells]
    return {cell for cell in cells if cells.count(cell) > 1}


def random_fleet(rng: Random) -> Fleet:
    """Return any fleet, each as likely as another.

    Placing ships one by one around the earlier ones would favour some, so an overlap starts again.
    """
    while True:
        fleet = tuple(rng.choice(places_for(length)) for length in LENGTHS)
        if not shared_cells(fleet):
            return fleet


def write_fleet(fleet: Fleet) -> str:
    """Write a fleet by its ships' ends."""
    return " ".join(map(str, fleet))


def read_fleet(text: str) -> Fleet:
    """Return the fleet that `text` gives, its ships in any order, or raise `IllegalMove`.

    >>> write_fleet(read_fleet("J10-J9, a1-a5, c1-f1, c3-e3, c5-e5"))
    'a1-a5 c1-f1 c3-e3 c5-e5 j9-j10'
    """
    entries = []
    if len(text) <= _LONGEST_TEXT:
        entries = re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", text))
    if not entries or not all(entry.count("-") == 1 for entry in entries):
        raise IllegalMove(
            f'Type "{RANDOM}", or five ships by their ends: a1-a5 c1-f1 c3-e3 c5-e5 j9-j10.'
        )
    if len(entries) != len(LENGTHS):
        raise IllegalMove(f"A fleet has {len(LENGTHS)} ships, not {len(entries)}.")
    fleet = tuple(sorted(map(_read_ship, entries), key=lambda ship: -ship.length))
    if (lengths := tuple(ship.length for ship in fleet)) != LENGTHS:
        raise IllegalMove(f"A fleet has ships of {listed(LENGTHS)} cells, not {listed(lengths)}.")
    for cell in sorted(shared_cells(fleet)):
        ships = listed(ship for ship in fleet if cell in ship.cells)
        raise IllegalMove(f"The ships {ships} overlap at {name_of(cell)}.")
    return fleet


def _read_ship(entry: str) -> Ship:
    start, end = sorted(map(read_cell, entry.split("-")))
    if start // SIDE == end // SIDE:
        return Ship(start, end - start + 1, False)
    if start % SIDE == end % SIDE:
        return Ship(start, (end - start) // SIDE + 1, True)
    raise IllegalMove(f"The ship {typed(entry)} must lie along one row or one column.")
