"""Painting one sea."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from parlour.games.battleship.fleet import CELLS, COLUMNS, SIDE, Ship
from parlour.games.battleship.state import Sea, Shot
from parlour_tui.boards.battleship import shapes
from parlour_tui.boards.battleship.inks import inks_for
from parlour_tui.boards.squares import Squares, bracket
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend

SIZES = ((7, 3), (4, 2), (2, 1))
"""The columns and rows of a cell, largest first."""
_WHITE = "#ffffff"
_ROWS = tuple(str(row + 1) for row in range(SIDE))


class Picture:
    """Open water, and then whatever is painted on it."""

    def __init__(self, squares: Squares, look: Look, aim: int | None = None) -> None:
        """The row and the column of the cell `aim` stand out."""
        self._squares, self._look, self.inks = squares, look, inks_for(look)
        self._size = squares.square_width, squares.square_height
        self._has_shapes = look.coloured and not look.ascii
        self.canvas = _water(squares, look).copy()
        if aim is not None:
            self._sights(aim)

    def sea(self, sea: Sea) -> None:
        """Paint the ships that are known, and every shot."""
        afloat = sea.afloat
        for number, ship in enumerate(sea.ships):
            if ship and number in afloat:
                self.ship(number, ship)
            elif ship:
                self._wreck(ship)
        for shot in sea.shots:
            if not shot.is_hit:
                self._miss(shot.cell)
        for cell in sea.wounds:
            self.hit(cell)

    def ship(self, number: int, ship: Ship, is_chosen: bool = False) -> None:
        """Paint a ship. Where it cannot have a shape, its number tells it from one alongside."""
        look = self._look
        colour = look.palette.accent if is_chosen else self.inks.hulls[number]
        if self._has_shapes:
            deck = blend(colour, self.inks.waters[0], 0.55) if look.blends else self.inks.waters[0]
            self._hull(ship, shapes.turret(self._size), Pen(deck, colour))
        elif is_chosen and not look.coloured:
            self._slab(ship, str(number + 1), Pen(colour, colour, bold=True), "#")
        else:
            self._slab(ship, str(number + 1), look.chip(colour))

    def hit(self, cell: int) -> None:
        """Paint a cell that is on fire."""
        pen = Pen(_WHITE, self.inks.hit, bold=True)
        self.canvas.fill(*self._corner(cell), *self._size, pen)
        self._paint(cell, shapes.cross(self._size), pen)

    def mark(self, cell: int, corners: str, sides: str, pen: Pen) -> None:
        """Put brackets round a cell."""
        x, y = self._corner(cell)
        tile = self.canvas.crop(x, y, *self._size)
        bracket(tile, corners, sides, pen)
        self.canvas.paste(x, y, tile)

    def cursor(self, cell: int, shot: Shot | None, colour: Colour, is_ready: bool) -> None:
        """Paint the cursor. Where it fills its cell, it repeats the `shot` that it hides."""
        look, sides = self._look, "[]" if shot is None else "><" if shot.is_hit else "()"
        is_solid = is_ready and self._size[1] == 1
        pen = look.chip(colour) if is_solid else Pen(colour, bold=is_ready)
        self.mark(cell, look.glyph("┏┓┗┛", "[][]"), sides, pen)

    def last(self, shot: Shot) -> None:
        """Make the latest shot stand out."""
        pen = Pen(_WHITE if shot.is_hit else self._look.palette.text, bold=True)
        if not shot.is_hit:
            self.mark(shot.cell, "╭╮╰╯", "()", pen)
        elif shot.sunk is None and self._size[1] > 1:
            self.mark(shot.cell, "╭╮╰╯", "", pen)
        elif shot.sunk is None:
            self._paint(shot.cell, shapes.cross(self._size), pen._replace(underline=True))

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

    def _wreck(self, ship: Ship) -> None:
        colour = self.inks.wreck
        if self._has_shapes:
            ink = blend(colour, _WHITE, 0.6) if self._look.blends else self.inks.waters[0]
            self._hull(ship, shapes.hole(self._size), Pen(ink, colour))
        else:
            self._slab(ship, "x", self._look.chip(colour))

    def _hull(self, ship: Ship, deck: Sequence[shapes.Block], pen: Pen) -> None:
        """Paint a ship in the pen's background, and `deck` on every cell but its bow."""
        assert pen.bg
        self._paint(ship.start, shapes.hull(ship.length, ship.is_upright, self._size), Pen(pen.bg))
        for cell in ship.cells:
            if cell != shapes.bow(ship):
                self._paint(cell, deck, pen)

    def _slab(self, ship: Ship, letter: str, pen: Pen, filling: str = " ") -> None:
        for cell in ship.cells:
            self.canvas.fill(*self._corner(cell), *self._size, pen, filling)
            self._letter(cell, letter, pen)

    def _miss(self, cell: int) -> None:
        pen = Pen(self.inks.miss)
        if self._look.ascii:
            self._letter(cell, "o", pen._replace(bold=True))
        else:
            self._letter(cell, " ", pen)
            self._paint(cell, shapes.splash(self._size), pen)

    def _letter(self, cell: int, letter: str, pen: Pen) -> None:
        (x, y), (width, height) = self._corner(cell), self._size
        self.canvas.put(x + width // 2, y + height // 2, letter, pen)

    def _paint(self, cell: int, blocks: Iterable[shapes.Block], pen: Pen) -> None:
        (left, top), pens = self._corner(cell), (pen, pen._replace(reverse=True))
        for x, y, char, reverse in blocks:
            self.canvas.put(left + x, top + y, char, pens[reverse])

    def _corner(self, cell: int) -> tuple[int, int]:
        return self._squares.corner(divmod(cell, SIDE))


@lru_cache(maxsize=16)
def _water(squares: Squares, look: Look) -> Canvas:
    canvas, inks = squares.blank(look, _ROWS, COLUMNS), inks_for(look)
    width, height = squares.square_width, squares.square_height
    for square in squares:
        x, y = squares.corner(square)
        canvas.fill(x, y, width, height, Pen(look.palette.frame, inks.waters[sum(square) % 2]))
        if inks.waters[0] == inks.waters[1]:
            dot = inks.sights if look.blends else look.palette.frame
            canvas.put(x + width // 2, y + height // 2, "·", Pen(dot))
    return canvas
