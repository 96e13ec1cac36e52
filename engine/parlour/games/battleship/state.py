"""A moment in a game of Battleship: two seas, and what is known of each."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from parlour.games.battleship.fleet import CELLS, LENGTHS, Ship


class Shot(NamedTuple):
    """A shot and its answer, which everyone hears."""

    cell: int
    is_hit: bool = False
    sunk: int | None = None
    """The number in its fleet of the ship that this sank."""


@dataclass(frozen=True, slots=True)
class Sea:
    """One seat's waters."""

    ships: tuple[Ship | None, ...] = (None,) * len(LENGTHS)
    """The fleet, with None for a ship that is not placed, or that the viewer may not see."""
    shots: tuple[Shot, ...] = ()
    """Those that have fallen here, in order."""

    @property
    def afloat(self) -> list[int]:
        """The numbers of the ships that have not been sunk."""
        sunk = {shot.sunk for shot in self.shots}
        return [number for number in range(len(LENGTHS)) if number not in sunk]

    @property
    def untried(self) -> list[int]:
        """The cells at which nobody has fired."""
        tried = {shot.cell for shot in self.shots}
        return [cell for cell in CELLS if cell not in tried]

    @property
    def wounds(self) -> list[int]:
        """The cells at which ships that are still afloat have been hit."""
        wrecks = [self.ships[shot.sunk] for shot in self.shots if shot.sunk is not None]
        sunk = {cell for ship in wrecks if ship for cell in ship.cells}
        return [shot.cell for shot in self.shots if shot.is_hit and shot.cell not in sunk]

    def ship_at(self, cell: int) -> int | None:
        """Return the number of the ship that is known to cover a cell."""
        return next((n for n, ship in enumerate(self.ships) if ship and cell in ship.cells), None)

    def after_shot(self, cell: int) -> "Sea":
        """Return this sea, whose ships must all be known, after one more shot."""
        number, shot = self.ship_at(cell), Shot(cell)
        if number is not None and (ship := self.ships[number]):
            is_sunk = {cell, *(each.cell for each in self.shots)}.issuperset(ship.cells)
            shot = Shot(cell, True, number if is_sunk else None)
        return replace(self, shots=(*self.shots, shot))

    def from_outside(self) -> "Sea":
        """Return what anyone but its owner knows: the shots, and where the sunk ships lie."""
        afloat = self.afloat
        ships = tuple(None if number in afloat else ship for number, ship in enumerate(self.ships))
        return replace(self, ships=ships)


@dataclass(frozen=True, slots=True)
class State:
    """Both seas, by their owners' seats."""

    seas: tuple[Sea, ...] = (Sea(), Sea())
    placed: int = 0
    """How many fleets have been placed."""
    leaver: int | None = None

    @property
    def is_placing(self) -> bool:
        """Whether a fleet has yet to be placed."""
        return self.placed < len(self.seas)

    @property
    def shooter(self) -> int:
        """The seat that fires next."""
        return sum(len(sea.shots) for sea in self.seas) % 2

    @property
    def last_shot(self) -> Shot | None:
        """The shot that led here, which fell in the sea of the next `shooter`."""
        shots = self.seas[self.shooter].shots
        return shots[-1] if shots and self.leaver is None else None

    @property
    def loser(self) -> int | None:
        """The seat that has left or has lost its fleet."""
        return next((seat for seat, sea in enumerate(self.seas) if not sea.afloat), self.leaver)

    def with_sea(self, seat: int, sea: Sea) -> "State":
        """Return this state with one seat's sea replaced."""
        return replace(self, seas=(*self.seas[:seat], sea, *self.seas[seat + 1 :]))
