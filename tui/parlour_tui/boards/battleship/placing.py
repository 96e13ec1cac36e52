"""A fleet while its owner is still arranging it."""

from random import Random

from parlour.games.battleship.fleet import LENGTHS, SIDE, Ship, random_fleet, shared_cells
from parlour_tui.boards.squares import Square
from parlour_tui.boards.view import DIRECTIONS

SHUFFLE, READY = len(LENGTHS), len(LENGTHS) + 1
"""The two buttons, which follow the ships in the order of focus."""


class Placing:
    """A random fleet to rearrange. Ships may cross on the way, but never leave the sea."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.fleet = random_fleet(rng)
        self.focus = READY
        """The number of a ship, or a button."""
        self.is_held = False
        """Whether the arrows move the ship in focus, and not the focus."""
        self._grip: Square | None = None
        """Where the pointer holds the ship, while its button is down."""
        self._turns_on_release = False

    def press(self, key: str) -> bool:
        """Answer a key, and return whether the fleet is to be sent."""
        if key in DIRECTIONS and self.is_held:
            self._shift(*DIRECTIONS[key])
        elif key in DIRECTIONS:
            self.focus = (self.focus + sum(DIRECTIONS[key])) % (READY + 1)
        elif self.focus >= SHUFFLE:
            return key in ("enter", "space") and self.push(self.focus)
        elif key == "space":
            self._turn()
        elif key in ("enter", "escape"):
            self.is_held = key == "enter" and not self.is_held
        return False

    def push(self, button: int) -> bool:
        """Answer a button, and return whether the fleet is to be sent."""
        self.focus, self.is_held = button, False
        if button == SHUFFLE:
            self.fleet = random_fleet(self._rng)
        return button == READY and not shared_cells(self.fleet)

    def touch(self, square: Square) -> None:
        """Take hold of the ship on a square, or else bring the one in focus there."""
        cell = square[0] * SIDE + square[1]
        there = [number for number, ship in enumerate(self.fleet) if cell in ship.cells]
        self._turns_on_release = self.is_held and self.focus in there
        if there and self.focus not in there:
            self.focus = there[0]
        elif not there and self.focus < SHUFFLE:
            self._centre(cell, self._ship.is_upright)
        self.is_held = self.focus < SHUFFLE
        self._grip = square if self.is_held else None

    def drag(self, square: Square | None) -> None:
        """Move the ship that the pointer holds."""
        if self.is_held and self._grip and square and square != self._grip:
            self._shift(square[1] - self._grip[1], square[0] - self._grip[0])
            self._grip, self._turns_on_release = square, False

    def release(self, square: Square | None) -> None:
        """Let go of the ship. One that was clicked a second time turns."""
        self.drag(square)
        if self.is_held and self._turns_on_release and square:
            self._turn()
        self._grip, self._turns_on_release = None, False

    @property
    def _ship(self) -> Ship:
        return self.fleet[self.focus]

    def _shift(self, across: int, down: int) -> None:
        row, column = divmod(self._ship.start, SIDE)
        self._put(row + down, column + across, self._ship.is_upright)

    def _turn(self) -> None:
        self._centre(self._ship.cells[(self._ship.length - 1) // 2], not self._ship.is_upright)

    def _centre(self, cell: int, is_upright: bool) -> None:
        (row, column), back = divmod(cell, SIDE), (self._ship.length - 1) // 2
        self._put(row - back * is_upright, column - back * (not is_upright), is_upright)

    def _put(self, row: int, column: int, is_upright: bool) -> None:
        length = self._ship.length
        row = max(min(row, SIDE - (length if is_upright else 1)), 0)
        column = max(min(column, SIDE - (1 if is_upright else length)), 0)
        ship = Ship(row * SIDE + column, length, is_upright)
        self.fleet = (*self.fleet[: self.focus], ship, *self.fleet[self.focus + 1 :])
