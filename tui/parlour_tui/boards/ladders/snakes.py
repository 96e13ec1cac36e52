"""Snakes: the curve that each takes, its colour, and its body and face."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, product
from math import pi, sin
from typing import NamedTuple

from parlour.games.ladders.board import Jump
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.stencil import (
    ACROSS,
    AREA,
    DOWN,
    Place,
    Stencil,
    block_for,
    middle_of,
    place_of,
)


class Snake(NamedTuple):
    """One snake, laid out."""

    jump: Jump
    path: Sequence[complex]
    """From the head to the tip of the tail."""
    shade: int
    """Which of the theme's snake colours it has."""


def lay_snakes(
    grid: Grid, jumps: Sequence[Jump], lettering: Collection[Place], shades: int
) -> list[Snake]:
    """Choose curves that keep off lettering and each other, and colours that differ nearby."""
    snakes: list[Snake] = []
    taken = set(lettering)
    visits: list[set[int | None]] = []
    for jump in jumps:
        path = min(_curves(grid, jump), key=lambda curve: _trouble(grid, curve, taken))
        taken.update(map(place_of, path))
        cells = {grid.cell_at(*place_of(point)) for point in path}
        # A shared cell outweighs any number of snakes of the same colour elsewhere.
        clashes = [0] * shades
        for other, visited in zip(snakes, visits, strict=True):
            clashes[other.shade] += 1 + len(jumps) * len(cells & visited)
        snakes.append(Snake(jump, path, clashes.index(min(clashes))))
        visits.append(cells)
    return snakes


def paint_snakes(
    canvas: Canvas, grid: Grid, look: Look, snakes: Sequence[Snake]
) -> dict[Place, Colour]:
    """Paint snakes, and return the colour of each character that one mostly fills."""
    filled: dict[Place, Colour] = {}
    squares = canvas.copy()
    for snake in snakes:
        colour = look.palette.snakes[snake.shade]
        for (x, y), mask in _body(grid, snake).masks():
            if 0 <= x < canvas.width and 0 <= y < canvas.height:
                beneath = filled.get((x, y)) or squares.rows[y][x][1].bg or colour
                if look.ascii:
                    _paint_letter(canvas, x, y, mask, colour)
                elif _paint_block(canvas, x, y, mask, Pen(colour, beneath), look):
                    filled[x, y] = colour
    for snake in snakes:
        _paint_face(canvas, grid, look, snake)
    return filled


def _girth(grid: Grid) -> float:
    """Return a body's radius at its thickest."""
    return 0.9 + 0.85 * grid.height


def _head(grid: Grid, cell: int) -> complex:
    """Return the point between the eyes."""
    x, y = grid.centre(cell)
    return middle_of(x - 0.5, y)


def _curves(grid: Grid, jump: Jump) -> Iterator[list[complex]]:
    head = _head(grid, jump.start)
    span = middle_of(*grid.centre(jump.end)) - head
    side = span / abs(span) * 1j
    bends = max(round(abs(span) / (grid.height * DOWN * 1.15)), 2)
    steps = bends * 8
    for more, sway, bow in product((0, 1), (1, -1), (0, 0.6, -0.6)):
        reach = min(grid.height * DOWN * 0.27, abs(span) / (bends + more) * 0.3)
        yield [
            head
            + span * t
            + side * reach * (sway * sin(pi * (bends + more) * t) + bow * sin(pi * t))
            for t in (step / steps for step in range(steps + 1))
        ]


def _trouble(grid: Grid, path: Sequence[complex], taken: Collection[Place]) -> int:
    girth = _girth(grid)
    right, bottom = grid.columns * ACROSS - girth, grid.rows * DOWN - girth
    outside = sum(not (girth < p.real < right and girth < p.imag < bottom) for p in path)
    return 3 * outside + sum(place_of(p + side) in taken for p in path for side in (-2, 2))


def _body(grid: Grid, snake: Snake) -> Stencil:
    stencil, girth, head = Stencil(), _girth(grid), snake.path[0]
    for step, (start, end) in enumerate(pairwise(snake.path)):
        along = step / (len(snake.path) - 1)
        neck = min(0.75 + along * 1.5, 1)
        stencil.stroke(start, end, max(girth * neck * (1 - along**3), 1.1))
    stencil.stroke(head - 2.5, head + 2.5, max(girth * 1.5, DOWN / 2 + 0.3))
    return stencil


def _paint_block(canvas: Canvas, x: int, y: int, mask: int, pen: Pen, look: Look) -> bool:
    char, inverse = block_for(mask)
    if inverse and look.coloured and pen.bg:
        canvas.put(x, y, char, Pen(pen.bg, pen.fg))
    elif inverse or char != " ":
        canvas.put(x, y, char, pen._replace(reverse=inverse))
    return mask.bit_count() > AREA // 2


def _paint_letter(canvas: Canvas, x: int, y: int, mask: int, colour: Colour) -> None:
    share = mask.bit_count() / AREA
    if share > 0.2:
        canvas.put(
            x, y, "O" if share > 0.7 else "o" if share > 0.3 else ".", Pen(colour, bold=True)
        )


def _paint_face(canvas: Canvas, grid: Grid, look: Look, snake: Snake) -> None:
    colour = look.palette.snakes[snake.shade]
    x, y = grid.centre(snake.jump.start)
    if look.ascii:
        canvas.text(x - 2, y, "(oo)", look.chip(colour))
    else:
        canvas.text(x - 1, y, "••", look.chip(colour))
    reach = round(_girth(grid) * 1.5 + 4) // ACROSS
    tongue = Pen(look.palette.food, bold=True)
    if snake.path[3].real < snake.path[0].real:
        canvas.put(x + reach, y, "<", tongue)
    else:
        canvas.put(x - reach - 1, y, ">", tongue)
