"""All of a board that stands still: squares, ladders, snakes and numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from parlour.games.ladders.board import Jump
from parlour_tui.boards.ladders.colours import ladder_colour, snake_colours
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.boards.ladders.rails import lay_ladder, paint_ladders
from parlour_tui.boards.ladders.snakes import lay_snakes, paint_snakes
from parlour_tui.drawing.canvas import Canvas, Cell, Colour, Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend, contrast, ink_on
from parlour_tui.drawing.stencil import Place

MOST_DRAWN = 120
"""The shapes on one board. More would only be a slow tangle, so the rest get labels alone."""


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
    indents: Mapping[int, int]
    """How far a number stands from its corner, where it has made way for a shape."""

    def tinted(self, tints: Mapping[int, Tint]) -> Canvas:
        """Return a copy of the canvas with some cells marked."""
        canvas = self.canvas.copy()
        for cell, tint in tints.items():
            if cell in self.grid.cells:
                self._tint(canvas, cell, tint)
        return canvas

    def _tint(self, canvas: Canvas, cell: int, tint: Tint) -> None:
        grid, look = self.grid, self.look
        (x, y), indent = grid.corner(cell), self.indents.get(cell, 0)
        if look.blends:
            old = _square(grid, look, cell)
            new, span = blend(old, tint.colour, tint.strength), slice(x, x + grid.width)
            for row in canvas.rows[y : y + grid.height]:
                row[span] = [_moved_onto(each, old, new) for each in row[span]]
        elif tint.strength >= 0.5:
            canvas.text(x + indent, y, str(cell), look.chip(tint.colour))
        if note := tint.note[: grid.width]:
            left, last = x + grid.width - len(note), y + grid.height - 1
            canvas.text(left, last, note, look.chip(tint.colour))


class _Label(NamedTuple):
    """Where a jump leads, as written on its start."""

    x: int
    y: int
    text: str
    jump: Jump


@lru_cache(maxsize=32)
def picture_of(grid: Grid, look: Look) -> Picture:
    """Paint any board. A jump that cannot be drawn, on a faulty one, gets only its label."""
    palette, cells = look.palette, grid.cells
    labels = list(_labels(grid, look))
    words = [(*grid.corner(cell), str(cell)) for cell in cells] + [label[:3] for label in labels]
    lettering = {(x + i, y) for x, y, text in words for i in range(len(text))}
    jumps = [
        j for j in grid.board.jumps if j.start != j.end and j.start in cells and j.end in cells
    ]
    jumps = sorted(jumps, key=lambda jump: abs(jump.end - jump.start))[:MOST_DRAWN]
    ladders = {jump: lay_ladder(grid, jump, lettering) for jump in jumps if jump.kind == "ladder"}
    snakes = lay_snakes(
        grid, [j for j in jumps if j.kind == "snake"], lettering, snake_colours(palette)
    )

    canvas = Canvas(grid.columns, grid.rows, look.plain)
    _paint_squares(canvas, grid, look)
    rails = paint_ladders(canvas, grid, look, ladders.values())
    covered = paint_snakes(canvas, grid, look, snakes) | (rails if grid.small else set())
    if grid.board.goal in cells:
        _paint_goal(canvas, grid, look)
    if grid.margin:
        _paint_frame(canvas, look)
    colours = dict.fromkeys(ladders, ladder_colour(palette)) | {s.jump: s.colour for s in snakes}
    for x, y, text, jump in labels:
        # The darker of the 16 colours do for a body, but not for letters.
        ink = colours.get(jump, palette.bad) if look.blends else palette.text
        pen = _legible(ink, _square(grid, look, jump.start))
        canvas.text(x, y, text, pen._replace(bold=True))
    indents = _paint_numbers(canvas, grid, look, covered)

    # Most characters are alike, and a server keeps many pictures.
    shared: dict[Cell, Cell] = {}
    canvas.rows = [list(map(shared.setdefault, row, row)) for row in canvas.rows]
    return Picture(grid, look, canvas, {**ladders, **{s.jump: s.path for s in snakes}}, indents)


def _square(grid: Grid, look: Look, cell: int) -> Colour:
    if cell == grid.board.goal:
        return look.palette.accent
    return look.palette.squares[cell % 2] if look.blends else look.palette.background


def _paint_squares(canvas: Canvas, grid: Grid, look: Look) -> None:
    # Lines need two of these three, or they cannot be told from the ladders.
    ruled = not look.blends and look.coloured + grid.tall + (not look.ascii) >= 2
    line = Pen(look.palette.panel, look.palette.background)
    for cell in grid.cells:
        x, y = grid.corner(cell)
        pen = Pen(look.palette.number, _square(grid, look, cell))
        canvas.fill(x, y, grid.width, grid.height, pen)
        if ruled:
            canvas.fill(x, y, grid.width, 1, line, look.glyph("─", "."))
            canvas.fill(x, y + 1, 1, grid.height - 1, line, look.glyph("│", ":"))


def _paint_goal(canvas: Canvas, grid: Grid, look: Look) -> None:
    (x, y), middle = grid.corner(grid.board.goal), grid.centre(grid.board.goal)[1]
    pen = look.chip(look.palette.accent)._replace(reverse=False)
    canvas.fill(x, y, grid.width, grid.height, pen)
    star = look.glyph("★", "*")
    word = f"{star} HOME {star}" if grid.width > 9 else "HOME"
    canvas.text(x + (grid.width - len(word)) // 2, middle, word, pen)


def _paint_frame(canvas: Canvas, look: Look) -> None:
    palette, right, bottom = look.palette, canvas.width - 1, canvas.height - 1
    colour = blend(palette.frame, palette.background, 0.25 if look.depth is Depth.TRUE else 0)
    pieces = look.glyph("▄▄▄█▀▀▀" if look.blends else "╭─╮│╰─╯", "+-+|+-+")
    pen = Pen(colour, palette.background)
    for y, (first, middle, last) in ((0, list(pieces[:3])), (bottom, list(pieces[4:]))):
        canvas.text(0, y, first + middle * (right - 1) + last, pen)
    for x in (0, right):
        canvas.fill(x, 1, 1, bottom - 1, pen, pieces[3])


def _labels(grid: Grid, look: Look) -> Iterator[_Label]:
    """Place where each jump leads: over a snake's head, and under a ladder's foot."""
    for jump in grid.board.jumps:
        if jump.start in grid.cells:
            (x, y), end = grid.corner(jump.start), jump.end if jump.end in grid.cells else "?"
            text = f"{look.glyph('↑', '^') if jump.kind == 'ladder' else look.glyph('↓', 'v')}{end}"
            if jump.kind == "ladder" or (grid.narrow and grid.tall):
                number, y = 0, y + grid.height - 1
            elif grid.narrow:  # The number has one row, and the snake's head the other.
                continue
            else:
                number = len(str(jump.start))
            yield _Label(x + max((grid.width - len(text) + 1) // 2, number), y, text, jump)


def _paint_numbers(canvas: Canvas, grid: Grid, look: Look, covered: set[Place]) -> dict[int, int]:
    """Write each number in its corner, or further along if it would cut a shape there."""
    indents = {}
    for cell in grid.cells:
        (x, y), text = grid.corner(cell), str(cell)
        # The last column stays free, or two numbers would run together.
        room = 0 if cell in grid.board.ends or cell == grid.board.goal else grid.width - len(text)
        for indent in range(room):
            if covered.isdisjoint((x + indent + i, y) for i in range(len(text))):
                if indent:
                    indents[cell] = indent
                break
        pen = _legible(look.palette.number, _square(grid, look, cell))
        canvas.text(x + indents.get(cell, 0), y, text, pen)
    return indents


@lru_cache(maxsize=512)
def _legible(ink: Colour, paper: Colour) -> Pen:
    if contrast(ink, paper) >= 3:
        return Pen(ink, paper)
    return Pen(ink_on(paper), paper, bold=True)


@lru_cache(maxsize=4096)
def _moved_onto(cell: Cell, old: Colour, new: Colour) -> Cell:
    """Return a character as it looks when its square changes colour."""
    char, pen = cell
    if pen.bg != old:
        return cell
    return char, pen._replace(fg=_legible(pen.fg, new).fg if char.isalnum() else pen.fg, bg=new)
