"""Painting one sea."""

from collections.abc import Iterable
from functools import lru_cache

from parlour.games.battleship.fleet import CELLS, COLUMNS, SIDE, Ship
from parlour.games.battleship.state import Sea, Shot
from parlour_tui.boards.battleship import shapes
from parlour_tui.boards.battleship.inks import inks_for
from parlour_tui.boards.squares import Squares, bracket
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import ink_on

SIZES = ((7, 3), (4, 2), (2, 1))
"""The columns and rows of a cell, largest first."""
_ROWS = tuple(str(row + 1) for row in range(SIDE))


class Picture:
    """Open water, and then whatever is painted on it."""

    def __init__(self, squares: Squares, look: Look, aim: int | None = None) -> None:
        """The row and the column of the cell `aim` stand out."""
        self._squares, self._look, self.inks = squares, look, inks_for(look)
        self._size = squares.square_width, squares.square_height
        self.canvas = _water(squares, look).copy()
        if aim is not None:
            self._sights(aim)

    def sea(self, sea: Sea) -> None:
        """Paint the ships that are known, and every shot."""
        afloat, wounds = sea.afloat, set(sea.wounds)
        for number, ship in enumerate(sea.ships):
            if ship:
                self.ship(number, ship, self.inks.hull if number in afloat else self.inks.wreck)
        for shot in sea.shots:
            if not shot.is_hit:
                self._miss(shot.cell)
            elif shot.cell in wounds:
                self.hit(shot.cell)
            else:
                self._sunk(shot.cell)

    def ship(self, number: int, ship: Ship, colour: Colour, is_chosen: bool = False) -> None:
        """Paint a ship. Where it cannot have a shape, its number tells it from one alongside."""
        look, (width, height) = self._look, self._size
        if look.ascii or not look.coloured:
            pen = look.chip(colour)._replace(reverse=not (look.coloured or is_chosen))
            for cell in ship.cells:
                x, y = self._corner(cell)
                self.canvas.fill(x, y, width, height, pen, "#" if is_chosen else " ")
                self.canvas.put(x + width // 2, y + height // 2, str(number + 1), pen)
            return
        left, top = self._corner(ship.start)
        for x, y, char, reverse in shapes.hull(ship.length, ship.is_upright, self._size):
            self.canvas.put(left + x, top + y, char, Pen(colour, reverse=reverse))
        if height > 2:
            self._deck(ship, colour)

    def hit(self, cell: int) -> None:
        """Paint a cell that is on fire."""
        pen = Pen("#ffffff", self.inks.hit, bold=True)
        self.canvas.fill(*self._corner(cell), *self._size, pen)
        self._paint(cell, shapes.cross(self._size), pen)

    def mark(self, cell: int, corners: str, sides: str, pen: Pen) -> None:
        """Put brackets round a cell."""
        x, y = self._corner(cell)
        tile = self.canvas.crop(x, y, *self._size)
        bracket(tile, corners, sides, pen)
        self.canvas.paste(x, y, tile)

    def last(self, shot: Shot) -> None:
        """Make the latest shot stand out."""
        pen = Pen("#ffffff" if shot.is_hit else self._look.palette.text, bold=True)
        if self._size[1] > 1:
            self.mark(shot.cell, "╭╮╰╯", "", pen)
        elif shot.is_hit:
            self._paint(shot.cell, shapes.cross(self._size), pen._replace(underline=True))
        else:
            self.mark(shot.cell, "", "()", pen)

    def ripple(self, cell: int, radius: float, colour: Colour) -> None:
        """Paint a ring round a cell, on open water only."""
        (left, top), water = self._corner(cell), _water(self._squares, self._look)
        for (x, y), char in shapes.ring(self._size, radius).items():
            x, y = left + x, top + y
            if self._squares.square_at(x, y) and self.canvas.rows[y][x] == water.rows[y][x]:
                self.canvas.put(x, y, char, Pen(colour, bold=True))

    def _sights(self, aim: int) -> None:
        (row, column), (x, y), (width, height) = divmod(aim, SIDE), self._corner(aim), self._size
        if self._look.blends:
            for cell in (*CELLS[column::SIDE], *CELLS[row * SIDE : (row + 1) * SIDE]):
                self.canvas.fill(
                    *self._corner(cell), *self._size, Pen(self.inks.miss, self.inks.sights)
                )
        pen = self._look.chip(self._look.palette.accent)
        self.canvas.put(x + width // 2, 0, COLUMNS[column], pen)
        self.canvas.text(0, y + (height - 1) // 2, _ROWS[row].rjust(2), pen)

    def _deck(self, ship: Ship, colour: Colour) -> None:
        for cell in ship.cells[ship.is_upright : ship.length - (not ship.is_upright)]:
            x, y = self._corner(cell)
            place = x + self._size[0] // 2, y + self._size[1] // 2
            self.canvas.put(*place, "◉", Pen(self.inks.waters[0], colour))

    def _miss(self, cell: int) -> None:
        pen = Pen(self.inks.miss)
        if self._look.ascii:
            self._letter(cell, "o", pen._replace(bold=True))
        else:
            self._paint(cell, shapes.splash(self._size), pen)

    def _sunk(self, cell: int) -> None:
        if self._look.ascii or not self._look.coloured:
            self._letter(cell, "x", self._look.chip(self.inks.wreck))
        elif self._size[1] > 1:
            pen = Pen(ink_on(self.inks.wreck), self.inks.wreck)
            self._paint(cell, shapes.cross(self._size), pen)

    def _letter(self, cell: int, letter: str, pen: Pen) -> None:
        (x, y), (width, height) = self._corner(cell), self._size
        self.canvas.put(x + width // 2, y + height // 2, letter, pen)

    def _paint(self, cell: int, blocks: Iterable[shapes.Block], pen: Pen) -> None:
        left, top = self._corner(cell)
        if not self._look.blends:
            self._letter(cell, " ", pen)
        for x, y, char, _ in blocks:
            self.canvas.put(left + x, top + y, char, pen)

    def _corner(self, cell: int) -> tuple[int, int]:
        return self._squares.corner(divmod(cell, SIDE))


@lru_cache(maxsize=16)
def _water(squares: Squares, look: Look) -> Canvas:
    canvas, waters = squares.blank(look, _ROWS, COLUMNS), inks_for(look).waters
    width, height = squares.square_width, squares.square_height
    for square in squares:
        x, y = squares.corner(square)
        canvas.fill(x, y, width, height, Pen(look.palette.frame, waters[sum(square) % 2]))
        if not look.blends:
            canvas.put(x + width // 2, y + height // 2, "·", Pen(look.palette.frame))
    return canvas
