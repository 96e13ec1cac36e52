"""The board in half blocks: one to a cell where room is short, and pixel art where it is not.

A change of pen costs a terminal far more bytes than a character does. So all of a snake is
drawn in one ink on one paper.
"""

from collections.abc import Iterable

from parlour.games.snake.board import STEPS, Board, Cell
from parlour_tui.boards.snake import sprites
from parlour_tui.boards.snake.inks import TOKENS, Inks
from parlour_tui.boards.snake.pieces import Figure, Food, Head, Pieces, Segment
from parlour_tui.boards.snake.skin import Skin, pen_for
from parlour_tui.boards.snake.sprites import Pixel, Shape
from parlour_tui.drawing import canvas
from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.palette import blend


class PixelSkin(Skin):
    """Layers of pixels: figures over segments over the floor, with a few letters on top."""

    def __init__(self, board: Board, inks: Inks, pitch: int) -> None:
        super().__init__(board, inks, pitch)
        gap = pitch - sprites.girth(pitch)
        self._margin = min(gap, 1)
        # The wall takes the first column and, below a blank one, the second row of pixels.
        self._right = 1 + board.width * pitch + (gap == 1)
        self._bottom = 2 + board.height * pitch + (gap == 1)
        self._floor = inks.floor(0, 0)
        # Dots between the cells help with aiming, where there are pixels and bytes to spare.
        self._dot = inks.floor(0, 1) if gap and not inks.is_duel else self._floor
        self._dotted_x = range(self._margin + pitch, self._right - 1, 2 * pitch)
        self._dotted_y = range(1 + self._margin + pitch, self._bottom - 1, 2 * pitch)
        self._shapes: dict[Cell, dict[Pixel, Colour]] = {}
        self._segments: dict[Pixel, Colour] = {}
        self._figures: dict[Pixel, Colour] = {}
        self._letters: dict[tuple[int, int], canvas.Cell] = {}
        self._chars: dict[tuple[Colour, Colour], canvas.Cell] = {}

    @property
    def size(self) -> tuple[int, int]:
        return self._right + 1, self._bottom // 2 + 1

    def _clear(self) -> None:
        self._shapes, self._segments, self._figures, self._letters = {}, {}, {}, {}
        left, top, width, height = self._window
        rows: dict[tuple[Colour, Colour], list[canvas.Cell]] = {}
        sample = min(self._dotted_x.start, self._right - 1)
        for y in range(top, top + height):
            kind = self._ground(sample, 2 * y), self._ground(sample, 2 * y + 1)
            if kind not in rows:
                rows[kind] = [
                    self._char(self._ground(x, 2 * y), self._ground(x, 2 * y + 1))
                    for x in range(left, left + width)
                ]
            self._canvas.rows[y - top] = rows[kind].copy()

    def _update(self, pieces: Pieces, cells: Iterable[Cell]) -> None:
        old: dict[Pixel, Colour] = {}
        new: dict[Pixel, Colour] = {}
        for cell in cells:
            old |= self._shapes.pop(cell, {})
            if segment := pieces.segment(cell):
                shape = sprites.segment(self.pitch, segment.ahead, segment.behind)
                self._shapes[cell] = self._place(shape, cell, self._scales(segment))
                new |= self._shapes[cell]
        for pixel in old.keys() - new.keys():
            del self._segments[pixel]
        self._segments |= new

        figures, letters = self._figures, self._letters
        self._figures, self._letters = {}, {}
        for cell, figure in pieces.figures().items():
            self._add_figure(cell, figure)
        changed = (old.items() ^ new.items()) | (figures.items() ^ self._figures.items())
        self._compose({(x, y // 2) for (x, y), _ in changed}.union(letters, self._letters))

    def _scales(self, segment: Segment) -> Colour:
        colour = self.inks.body(segment.seat, dead=segment.dead)
        # With no room for a gap, runs that lie side by side differ in shade instead.
        if self.pitch == 1 and self.inks.look.blends and segment.ahead in ("left", "down"):
            return blend(colour, self._floor, 0.3)
        return colour

    def _add_figure(self, cell: Cell, figure: Figure) -> None:
        palette, pitch = self.inks.look.palette, self.pitch
        if isinstance(figure, Food):
            shapes, colours = sprites.apple(pitch), (self.inks.food, palette.good)
        elif figure.dead:
            shapes = sprites.cross(pitch)
            colours = self.inks.head(figure.seat, dead=True), self._floor
        else:
            shapes = sprites.head(pitch, figure.heading)
            colours = self.inks.head(figure.seat) if pitch > 1 else palette.text, self._floor
        main = self._place(shapes[0], cell, colours[0])
        self._figures |= main
        self._figures |= self._place(shapes[1], cell, colours[1])
        if isinstance(figure, Head) and not figure.dead:
            if pitch > 1:
                self._add_face(cell, figure, main)
            elif self.inks.is_duel:
                self._add_tag(cell, figure)

    def _add_face(self, cell: Cell, head: Head, skull: dict[Pixel, Colour]) -> None:
        """Write on the characters that a head fills: eyes too small for pixels, and its letter."""
        x, y = self._corner(cell)
        size = sprites.girth(self.pitch)
        eyes = {}
        if size == 2 and head.heading in ("left", "right"):
            column = x + (head.heading == "right")
            eyes = {(column, row): "•" if y % 2 else ":" for row in (y // 2, (y + 1) // 2)}
        elif size == 2:
            row = (y + (head.heading == "down")) // 2
            eyes = {(x, row): "•", (x + 1, row): "•"}
        pen = pen_for(self.inks.head(head.seat), self._floor, reverse=True)
        self._letters |= {spot: (eye, pen) for spot, eye in eyes.items()}
        if self.inks.is_duel:
            full = {(at, down // 2) for at, down in skull if down % 2 and (at, down - 1) in skull}
            # The letter goes just behind the middle, out of the way of the eyes.
            rows, columns = STEPS[head.heading]
            across, down = x + (size - 1 - columns) / 2, (y + size / 2 - 1 - rows) / 2
            spot = min(
                full - eyes.keys(),
                key=lambda at: (abs(at[0] - across) + abs(at[1] - down) * 2, at),
            )
            self._letters[spot] = TOKENS[head.seat], pen

    def _add_tag(self, cell: Cell, head: Head) -> None:
        """Put a letter on the empty floor beside a head that is too small to bear it."""
        x, y = self._corner(cell)
        for column in (x + 1, x - 1):
            for row in (y // 2 - 1, y // 2 + 1):
                pixels = (column, 2 * row), (column, 2 * row + 1)
                if all(self._ground(*at) == self._floor for at in pixels) and not any(
                    at in self._segments or at in self._figures for at in pixels
                ):
                    pen = pen_for(self.inks.body(head.seat), self._floor)
                    self._letters[column, row] = TOKENS[head.seat], pen
                    return

    def _corner(self, cell: Cell) -> Pixel:
        row, col = self.board.position(cell)
        return 1 + self._margin + col * self.pitch, 2 + self._margin + row * self.pitch

    def _place(self, shape: Shape, cell: Cell, colour: Colour) -> dict[Pixel, Colour]:
        left, top = self._corner(cell)
        return {(left + x, top + y): colour for x, y in shape}

    def _compose(self, chars: Iterable[tuple[int, int]]) -> None:
        figures, segments = self._figures, self._segments
        for x, y in chars:
            above, below = (x, 2 * y), (x, 2 * y + 1)
            upper = figures.get(above) or segments.get(above) or self._ground(*above)
            lower = figures.get(below) or segments.get(below) or self._ground(*below)
            if upper == lower and (x, y) in self._letters:
                self._put(x, y, *self._letters[x, y])
            else:
                self._put(x, y, *self._char(upper, lower))

    def _char(self, upper: Colour, lower: Colour) -> canvas.Cell:
        if (upper, lower) not in self._chars:
            self._chars[upper, lower] = self._pick_char(upper, lower)
        return self._chars[upper, lower]

    def _pick_char(self, upper: Colour, lower: Colour) -> canvas.Cell:
        """Put the ink on whatever is not ground, so that the shape shows without colour too."""
        look = self.inks.look
        ground = self._floor, look.palette.background
        if upper in ground:
            return " " if upper == lower else "▄", pen_for(lower, upper)
        if upper != lower and (look.coloured or lower in ground):
            return "▀", pen_for(upper, lower)
        return "█", pen_for(upper, self._floor)

    def _ground(self, x: int, y: int) -> Colour:
        if 0 < x < self._right and 1 < y < self._bottom:
            return self._dot if x in self._dotted_x and y in self._dotted_y else self._floor
        palette = self.inks.look.palette
        return palette.frame if 0 < y <= self._bottom else palette.background
