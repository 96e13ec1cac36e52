"""A fleet while its owner is still arranging it."""

from random import Random

from parlour.games.battleship.fleet import SIDE, Fleet, Ship, random_fleet


class Placing:
    """Ships may cross one another on the way, but never leave the sea."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.fleet: Fleet = ()
        self.chosen = 0
        """The number of the ship that keys move."""

    def shuffle(self) -> None:
        """Start again from a random fleet."""
        self.fleet = random_fleet(self._rng)

    def shift(self, across: int, down: int) -> None:
        """Move the chosen ship."""
        row, column = divmod(self._ship.start, SIDE)
        self._put(row + down, column + across, self._ship.is_upright)

    def turn(self) -> None:
        """Turn the chosen ship about its middle."""
        self._centre(self._ship.cells[(self._ship.length - 1) // 2], not self._ship.is_upright)

    def touch(self, cell: int) -> None:
        """Turn the chosen ship if it is on `cell`, choose one that is, or else bring it there."""
        there = [number for number, ship in enumerate(self.fleet) if cell in ship.cells]
        if self.chosen in there:
            self.turn()
        elif there:
            self.chosen = there[0]
        else:
            self._centre(cell, self._ship.is_upright)

    @property
    def _ship(self) -> Ship:
        return self.fleet[self.chosen]

    def _centre(self, cell: int, is_upright: bool) -> None:
        (row, column), back = divmod(cell, SIDE), (self._ship.length - 1) // 2
        self._put(row - back * is_upright, column - back * (not is_upright), is_upright)

    def _put(self, row: int, column: int, is_upright: bool) -> None:
        length = self._ship.length
        row = max(min(row, SIDE - (length if is_upright else 1)), 0)
        column = max(min(column, SIDE - (1 if is_upright else length)), 0)
        ship = Ship(row * SIDE + column, length, is_upright)
        self.fleet = (*self.fleet[: self.chosen], ship, *self.fleet[self.chosen + 1 :])
