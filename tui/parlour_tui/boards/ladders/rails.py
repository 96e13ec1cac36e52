"""Ladders: two rails and the rungs between them."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product
from typing import NamedTuple

from parlour.games.ladders.board import Jump
from parlour_tui.boards.ladders.colours import ladder_colour
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend
from parlour_tui.drawing.stencil import (
    ACROSS,
    DOWN,
    Dot,
    Place,
    braille_for,
    dots_along,
    half_blocks_for,
    middle_of,
    place_of,
)


class Ladder(NamedTuple):
    """The points midway between the rails, at each end."""

    foot: complex
    top: complex


def lay_ladder(grid: Grid, jump: Jump, lettering: Collection[Place]) -> Ladder:
    """Stand a ladder where the fewest numbers cut it."""
    foot, top = (middle_of(*grid.centre(cell)) for cell in jump)
    if foot.imag == top.imag:
        return Ladder(foot, top)
    if not grid.tall:
        # The label takes the lower of the two rows.
        foot, top = foot - DOWN * 0.7j, top - DOWN * 0.2j
    shifts = [grid.width * share for share in (0, 0.6, -0.6)]
    upright = foot.real == top.real
    ladders = (
        Ladder(foot + low, top + high)
        for low, high in product(shifts, shifts)
        if low == high or not upright
    )
    return min(ladders, key=lambda ladder: _cuts(grid, ladder, lettering))


def paint_ladders(canvas: Canvas, grid: Grid, look: Look, ladders: Iterable[Ladder]) -> set[Place]:
    """Paint ladders, and return their characters. In small cells only braille keeps rungs apart."""
    colour = ladder_colour(look.palette)
    if look.ascii:
        chars = dict(piece for ladder in ladders for piece in _typed(ladder))
    elif grid.roomy:
        chars = half_blocks_for(dot for ladder in ladders for dot in _dots(grid, ladder, ACROSS))
        if look.depth is Depth.TRUE:
            # So much solid colour would outshine the tokens.
            colour = blend(colour, look.palette.background, 0.15)
    else:
        chars = braille_for(dot for ladder in ladders for dot in _dots(grid, ladder, ACROSS // 2))
    pen = Pen(colour, bold=True)
    for (x, y), char in chars.items():
        canvas.put(x, y, char, pen)
    return set(chars)


def _half_width(grid: Grid) -> float:
    return min(2 + grid.height, 0.7 * grid.width)


def _cuts(grid: Grid, ladder: Ladder, lettering: Collection[Place]) -> int:
    span = ladder.top - ladder.foot
    side, steps = span / abs(span) * 1j * _half_width(grid), min(round(abs(span) / DOWN), 16)
    points = (ladder.foot + span * step / steps for step in range(steps))
    return sum(place_of(point + rail) in lettering for point in points for rail in (side, -side))


def _dots(grid: Grid, ladder: Ladder, size: int) -> Iterator[Dot]:
    """Yield a ladder in dots of `size` points. Its rails are copies of one line, so parallel."""
    foot, top = ((int(end.real // size), int(end.imag // size)) for end in ladder)
    spine, span = dots_along(foot, top), ladder.top - ladder.foot
    normal = span / abs(span) * 1j
    # Rungs run along the dots or at 45 degrees to them: any other slope looks ragged.
    across, down = (round(part * 1.1) for part in (normal.real, normal.imag))
    slanted = bool(across and down)
    wider, deeper = (across, 0) if abs(normal.real) > 0.55 else (0, down)
    layers = 1 if grid.small else grid.height - 1
    if grid.roomy:
        # Solid dots that meet only at their corners do not read as a line.
        across, down, layers = wider, deeper, 1 + slanted
    reach = round(_half_width(grid) / size / (across * normal.real + down * normal.imag) + 0.15)
    for side, layer in product((1, -1), range(layers)):
        right, lower = across * reach + wider * layer, down * reach + deeper * layer
        yield from ((x + side * right, y + side * lower) for x, y in spine)
    apart = 3 if slanted or grid.roomy else 4
    for x, y in spine[(len(spine) - 3) % apart // 2 + 1 : -1 : apart]:
        yield from ((x + across * step, y + down * step) for step in range(-reach, reach + 1))


def _typed(ladder: Ladder) -> Iterator[tuple[Place, str]]:
    """Yield a ladder in ASCII: a rung between rails on each row, or if it lies flat, hashes."""
    span = ladder.top - ladder.foot
    columns, rows = abs(span.real) / ACROSS, abs(span.imag) / DOWN
    if columns > 3.2 * rows:
        steps, piece = round(columns), "#"
    else:
        rail = "|" if columns < rows / 2 else "/" if span.real > 0 else "\\"
        steps, piece = round(rows), rail + "=" * (1 + (columns > rows)) + rail
    for step in range(steps + 1):
        x, y = place_of(ladder.foot + span * step / steps)
        yield from (((at, y), char) for at, char in enumerate(piece, x - len(piece) // 2))
