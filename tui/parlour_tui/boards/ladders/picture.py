"""All of a board that stands still: squares, ladders, snakes and numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from parlour.games.ladders.board import Jump
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.boards.ladders.rails import ladder_path, paint_ladders
from parlour_tui.boards.ladders.snakes import lay_snakes, paint_snakes
from parlour_tui.drawing.canvas import Canvas, Cell, Colour, Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend, contrast, ink_on
from parlour_tui.drawing.stencil import Place


class Tint(NamedTuple):
    """A mark on one cell, such as a cursor, a fault or its heat."""

    colour: Colour
    strength: float = 0.5
    """From 0 to 1. Terminals that cannot blend light the cell's number instead, from 0.5 up."""
    note: str = ""
    """A few characters for the cell's last row, so that colour does not speak alone."""


@dataclass(frozen=True)
class Picture:
    """A painted board. It is shared, so paint only on copies of its canvas."""

    grid: Grid
    look: Look
    canvas: Canvas
    paths: Mapping[Jump, Sequence[complex]]
    """The points along each snake and ladder, from its start."""

    def tinted(self, tints: Mapping[int, Tint]) -> Canvas:
        """Return a copy of the canvas with some cells marked."""
        canvas, grid, look = self.canvas.copy(), self.grid, self.look
        for cell, tint in tints.items():
            if cell not in grid.cells:
                continue
            x, y = grid.corner(cell)
            if _checkered(look):
                old = _square(grid, look, cell)
                new = blend(old, tint.colour, tint.strength)
                for row in canvas.rows[y : y + grid.height]:
                    span = slice(x, x + grid.width)
                    row[span] = [(char, _swap(pen, old, new)) for char, pen in row[span]]
                canvas.text(x, y, str(cell), _legible(look.palette.number, new))
            elif tint.strength >= 0.5:
                canvas.text(x, y, str(cell), look.chip(tint.colour))
            note = tint.note[: grid.width]
            canvas.text(
                x + grid.width - len(note), y + grid.height - 1, note, look.chip(tint.colour)
            )
        return canvas


@lru_cache(maxsize=32)
def picture_of(grid: Grid, look: Look) -> Picture:
    """Paint any board. A jump that cannot be drawn, on a faulty one, gets only its label."""
    canvas = Canvas(grid.columns, grid.rows, look.plain)
    _paint_squares(canvas, grid, look)
    cells = grid.cells
    jumps = [
        j for j in grid.board.jumps if j.start != j.end and j.start in cells and j.end in cells
    ]
    ladders = [jump for jump in jumps if jump.kind == "ladder"]
    labels = list(_labels(grid, look))
    numbers = [(*grid.corner(cell), str(cell)) for cell in cells]
    lettering = {(x + i, y) for x, y, text, *_ in (*numbers, *labels) for i in range(len(text))}
    falling = [jump for jump in jumps if jump.kind == "snake"]
    snakes = lay_snakes(grid, falling, lettering, len(look.palette.snakes))

    paint_ladders(canvas, grid, look, ladders)
    filled = paint_snakes(canvas, grid, look, snakes)
    if grid.margin:
        _paint_frame(canvas, look)
    colours = {snake.jump: look.palette.snakes[snake.shade] for snake in snakes}
    colours |= dict.fromkeys(ladders, look.palette.ladder)
    for x, y, text, jump in labels:
        pen = _legible(colours.get(jump, look.palette.bad), _square(grid, look, jump.start))
        canvas.text(x, y, text, pen._replace(bold=True))
    for cell in cells:
        _paint_number(canvas, grid, look, cell, filled)

    # Most cells are alike, and a server keeps many pictures.
    shared: dict[Cell, Cell] = {}
    canvas.rows = [[shared.setdefault(cell, cell) for cell in row] for row in canvas.rows]
    paths = {snake.jump: snake.path for snake in snakes}
    return Picture(grid, look, canvas, paths | {j: ladder_path(grid, j) for j in ladders})


def _checkered(look: Look) -> bool:
    """Whether the terminal has two colours quiet enough for squares. If not, lines rule them."""
    return look.depth in (Depth.TRUE, Depth.EXTENDED)


def _square(grid: Grid, look: Look, cell: int) -> Colour:
    if cell == grid.board.goal and look.coloured:
        return look.palette.accent
    return look.palette.squares[cell % 2] if _checkered(look) else look.palette.background


def _paint_squares(canvas: Canvas, grid: Grid, look: Look) -> None:
    for cell in grid.cells:
        x, y = grid.corner(cell)
        square = _square(grid, look, cell)
        canvas.fill(x, y, grid.width, grid.height, Pen(look.palette.number, square))
        if cell == grid.board.goal:
            star = look.glyph("★", "*")
            word = f"{star} HOME {star}" if grid.width > 8 else "HOME"
            pen = _legible(look.palette.number, square)._replace(bold=True)
            canvas.text(x + (grid.width - len(word) + 1) // 2, grid.centre(cell)[1], word, pen)
        elif not _checkered(look) and cell % 2:
            canvas.fill(
                x, y, grid.width, grid.height, Pen(look.palette.panel, square), look.glyph("·", ".")
            )


def _paint_frame(canvas: Canvas, look: Look) -> None:
    pen = Pen(look.palette.frame, look.palette.background)
    right, bottom = canvas.width - 1, canvas.height - 1
    for y, pieces in ((0, look.glyph("▄▄▄", "+-+")), (bottom, look.glyph("▀▀▀", "+-+"))):
        canvas.text(0, y, pieces[0] + pieces[1] * (right - 1) + pieces[2], pen)
    for x in (0, right):
        canvas.fill(x, 1, 1, bottom - 1, pen, look.glyph("█", "|"))


def _labels(grid: Grid, look: Look) -> Iterator[tuple[int, int, str, Jump]]:
    """Place where each jump leads: over a snake's head, and under a ladder's foot."""
    for jump in grid.board.jumps:
        if jump.start in grid.cells:
            x, y = grid.corner(jump.start)
            climbs = jump.kind == "ladder"
            arrow = look.glyph("↑", "^") if climbs else look.glyph("↓", "v")
            # Next to its own number, a label must not run into the next cell's.
            free = 0 if climbs else len(str(jump.start))
            end = jump.end if 0 <= jump.end < 1000 else "?"
            text = f"{arrow}{end}"[: grid.width - free]
            left = max((grid.width - len(text) + 1) // 2, free)
            yield x + left, y + (grid.height - 1 if climbs else 0), text, jump


def _paint_number(
    canvas: Canvas, grid: Grid, look: Look, cell: int, filled: Mapping[Place, Colour]
) -> None:
    """Write a number on its square, or on a snake that passes under it, so as not to cut it."""
    x, y = grid.corner(cell)
    pen = _legible(look.palette.number, _square(grid, look, cell))
    for place, digit in enumerate(str(cell), x):
        snake = filled.get((place, y))
        canvas.put(place, y, digit, look.chip(snake) if snake else pen)


@lru_cache(maxsize=512)
def _legible(ink: Colour, paper: Colour) -> Pen:
    return Pen(ink if contrast(ink, paper) >= 3 else ink_on(paper), paper)


@lru_cache(maxsize=2048)
def _swap(pen: Pen, old: Colour, new: Colour) -> Pen:
    return pen._replace(fg=new if pen.fg == old else pen.fg, bg=new if pen.bg == old else pen.bg)
