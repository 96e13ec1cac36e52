"""Painting one sea."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from parlour.games.battleship.fleet import CELLS, COLUMNS, SIDE, Ship
from parlour.games.battleship.state import Sea, Shot
from parlour_tui.boards.battleship import shapes
from parlour_tui.boards.battleship.inks import inks_for
from parlour_tui.boards.marks import Mark, bracket, paint_signs
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend

_WHITE = "#ffffff"
_ROWS = tuple(str(row + 1) for row in range(SIDE))


class Picture:
    """Open water, and then whatever is painted on it."""

    def __init__(self, squares: Squares, look: Look, aim: Square | None = None) -> None:
        """The row and the column of the cell `aim` stand out."""
        self._squares, self._look, self.inks = squares, look, inks_for(look)
        self._size = squares.size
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
        if look.has_shapes:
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

    def signs(self, square: Square, marks: Mark, shot: Shot | None, is_aiming: bool) -> None:
        """Mark a cell. Where the cursor fills it, it repeats the `shot` that it hides."""
        look, cell = self._look, square[0] * SIDE + square[1]
        colour = look.palette.good if Mark.HINT in marks else look.palette.accent
        pen = look.chip(colour) if is_aiming and self._size[1] == 1 else Pen(colour, bold=True)
        with self._tile(cell) as tile:
            if Mark.HINT in marks:
                bracket(tile, "****", "**", pen)
            if shot is None or is_aiming:
                paint_signs(tile, marks, pen, look)
            if shot and is_aiming and tile.height == 1 and Mark.CURSOR in marks:
                bracket(tile, "", "><" if shot.is_hit else "()", pen)

    def last(self, shot: Shot) -> None:
        """Make the latest shot stand out."""
        pen = Pen(_WHITE if shot.is_hit else self._look.palette.text, bold=True)
        if not shot.is_hit or (shot.sunk is None and self._size[1] > 1):
            with self._tile(shot.cell) as tile:
                bracket(tile, "╭╮╰╯", "()", pen)
        elif shot.sunk is None:
            self._paint(shot.cell, shapes.cross(self._size), pen._replace(underline=True))

    def ripple(self, cell: int, radius: float, colour: Colour) -> None:
        """Paint a ring round a cell, on open water only."""
        (left, top), water = self._corner(cell), _water(self._squares, self._look)
        for (x, y), char in shapes.ring(self._size, radius).items():
            x, y = left + x, top + y
            if self._squares.square_at(x, y) and self.canvas.rows[y][x] == water.rows[y][x]:
                self.canvas.put(x, y, char, Pen(colour, bold=True))

    @contextmanager
    def _tile(self, cell: int) -> Iterator[Canvas]:
        tile = self.canvas.crop(*self._corner(cell), *self._size)
        yield tile
        self.canvas.paste(*self._corner(cell), tile)

    def _sights(self, aim: Square) -> None:
        (row, column), (x, y), (width, height) = aim, self._squares.corner(aim), self._size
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
        if self._look.has_shapes:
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


def paint_map(sea: Sea, look: Look) -> Canvas:
    """Paint a sea with one character for each cell, where there is no room for more."""
    inks, afloat = inks_for(look), sea.afloat
    water = Pen(inks.miss, inks.waters[0])
    signs = dict.fromkeys(CELLS, (" " if look.blends else "·", water))
    signs |= {shot.cell: (look.glyph("•", "o"), water) for shot in sea.shots}
    for number, ship in enumerate(sea.ships):
        hull = (str(number + 1), look.chip(inks.hulls[number]))
        wreck = ("x", look.chip(inks.wreck))
        signs |= dict.fromkeys(ship.cells if ship else (), hull if number in afloat else wreck)
    signs |= dict.fromkeys(sea.wounds, ("X", look.chip(inks.hit)))
    canvas = Canvas(SIDE, SIDE, water)
    for cell, (char, pen) in signs.items():
        canvas.put(cell % SIDE, cell // SIDE, char, pen)
    return canvas


@lru_cache(maxsize=16)
def _water(squares: Squares, look: Look) -> Canvas:
    canvas, inks = Canvas(*squares.extent, look.plain), inks_for(look)
    if squares.left:
        squares.label(canvas, look, _ROWS, COLUMNS)
    width, height = squares.square_width, squares.square_height
    for square in squares:
        x, y = squares.corner(square)
        canvas.fill(x, y, width, height, Pen(look.palette.frame, inks.waters[sum(square) % 2]))
        if inks.waters[0] == inks.waters[1]:
            dot = inks.sights if look.blends else look.palette.frame
            canvas.put(x + width // 2, y + height // 2, "·", Pen(dot))
    return canvas
