"""Snakes: the curve that each takes, its colour, and its body and face."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, product
from math import pi, sin
from typing import NamedTuple

from parlour.games.ladders.board import Jump
from parlour_tui.boards.ladders.colours import tongue_colour
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend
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

_STEPS_PER_BEND = 6
_TIP = 1.2
"""The radius of the thinnest line that block characters show without a break."""


class Snake(NamedTuple):
    """One snake, laid out."""

    jump: Jump
    path: Sequence[complex]
    """From between the eyes to the tip of the tail."""
    colour: Colour


def lay_snakes(
    grid: Grid, jumps: Sequence[Jump], lettering: Collection[Place], colours: Sequence[Colour]
) -> list[Snake]:
    """Choose curves that keep off lettering and each other, and colours that differ nearby."""
    laid: list[tuple[Snake, set[int | None]]] = []
    taken = set(lettering).union(*(_face(grid, jump) for jump in jumps))
    # The longest come first: they have most need of room, and lie underneath.
    for jump in sorted(jumps, key=lambda jump: -abs(_span(grid, jump))):
        taken -= _face(grid, jump)
        path = min(_curves(grid, jump), key=lambda curve: _trouble(grid, curve, taken))
        taken.update(map(place_of, path), _face(grid, jump))
        cells = {grid.cell_at(*place_of(point)) for point in path}
        # One shared cell outweighs any number of snakes that only pass nearby.
        clashes = dict.fromkeys(colours, 0.0)
        for other, visited in laid:
            apart = abs(path[len(path) // 2] - other.path[len(other.path) // 2])
            clashes[other.colour] += len(cells & visited) + 1 / (apart + len(jumps))
        laid.append((Snake(jump, path, min(clashes, key=clashes.__getitem__)), cells))
    return [snake for snake, _ in laid]


def paint_snakes(canvas: Canvas, grid: Grid, look: Look, snakes: Sequence[Snake]) -> set[Place]:
    """Paint snakes, and return the characters that hold enough of one to be missed."""
    covered: set[Place] = set()
    filled: dict[Place, Colour] = {}
    for snake in snakes:
        spine = _spine(snake)
        for place, mask in _body(grid, snake).masks():
            share = mask.bit_count() / AREA
            if look.ascii:
                if share < 0.55 and place not in spine:
                    continue
                char, pen = "@" if share > 0.4 else "o", Pen(snake.colour)
            else:
                char, pen = _skin(grid, look, snake, place, block_for(mask, vital=place in spine))
                if char == " " and not pen.reverse:
                    continue
            canvas.put(*place, char, pen if pen.bg else pen._replace(bg=filled.get(place)))
            if share > 0.5 and not look.ascii:
                filled[place] = snake.colour
            if share > 0.2:
                covered.add(place)
    for snake in snakes:
        _paint_face(canvas, grid, look, snake)
    return covered


def _girth(grid: Grid) -> float:
    """Return a body's radius at its thickest."""
    return 1.7 if grid.small else 0.8 + 0.9 * grid.height


def _skull(grid: Grid) -> float:
    """Return a head's radius, which is always enough to hold a row of eyes."""
    return max(_girth(grid) * 1.6, DOWN * (1.03 if grid.roomy else 0.68))


def _head(grid: Grid, jump: Jump) -> complex:
    x, y = grid.centre(jump.start)
    return middle_of(x if grid.roomy else x - 0.5, y)


def _face(grid: Grid, jump: Jump) -> set[Place]:
    x, y = grid.centre(jump.start)
    return {(x + step, y) for step in range(-3, 4)}


def _span(grid: Grid, jump: Jump) -> complex:
    return middle_of(*grid.centre(jump.end)) - _head(grid, jump)


def _curves(grid: Grid, jump: Jump) -> Iterator[list[complex]]:
    head, span, cell = _head(grid, jump), _span(grid, jump), grid.height * DOWN
    fewest = max(round(abs(span) / (cell * 1.15)), 2)
    steps = (fewest + 1) * _STEPS_PER_BEND
    shares = [step / steps for step in range(steps + 1)]
    for bends in (fewest, fewest + 1):
        side = span / abs(span) * 1j * min(cell * 0.27, abs(span) / bends * 0.3)
        parts = [(head + span * t, side * sin(pi * bends * t), side * sin(pi * t)) for t in shares]
        # A long snake meets as much in one place as in another, so trying to bow it is wasted.
        for sway, bow in product((1, -1), (0, 0.6, -0.6) if fewest < 8 else (0,)):
            yield [straight + sway * wave + bow * arc for straight, wave, arc in parts]


def _trouble(grid: Grid, path: Sequence[complex], taken: Collection[Place]) -> int:
    girth = _girth(grid)
    right, bottom = grid.columns * ACROSS - girth, grid.rows * DOWN - girth
    trouble = 0
    for step, point in enumerate(path):
        x, y = point.real, point.imag
        # A head that is cut off looks worse than a gap further down.
        weight = 3 if step < _STEPS_PER_BEND else 1
        trouble += 3 * (not (girth < x < right and girth < y < bottom))
        trouble += weight * (((x - 2) // ACROSS, y // DOWN) in taken)
        trouble += weight * (((x + 2) // ACROSS, y // DOWN) in taken)
    return trouble


def _body(grid: Grid, snake: Snake) -> Stencil:
    stencil, girth = Stencil(), _girth(grid)
    for step, (start, end) in enumerate(pairwise(snake.path)):
        along = step / (len(snake.path) - 1)
        neck = min(0.75 + along * 1.5, 1)
        stencil.stroke(start, end, max(girth * neck * (1 - along**3), _TIP))
    # In small cells a label sits right on the head, so the head hangs lower.
    head = snake.path[0] + 1j * (not grid.roomy)
    stencil.stroke(head - girth * 0.6, head + girth * 0.6, _skull(grid))
    return stencil


def _spine(snake: Snake) -> set[Place]:
    return {
        place_of(start + (end - start) * part / 4)
        for start, end in pairwise(snake.path)
        for part in range(4)
    }


def _skin(
    grid: Grid, look: Look, snake: Snake, place: Place, block: tuple[str, bool]
) -> tuple[str, Pen]:
    """Return one character of a body, with bands and diamonds where they can be shown."""
    char, reverse = block
    head, span = snake.path[0], snake.path[-1] - snake.path[0]
    offset, colour = middle_of(*place) - head, snake.colour
    if abs(offset) > _skull(grid) + DOWN / 2:
        band = (offset / span).real * abs(span) / DOWN / (1 + grid.roomy)
        if look.depth is Depth.TRUE and round(band) % 2 == 0:
            colour = blend(colour, "#000000", 0.13)
        if grid.roomy and look.coloured and block == (" ", True) and sum(place) % 2:
            return "◆", Pen(blend(snake.colour, "#ffffff", 0.55), colour)
    return char, Pen(colour, reverse=reverse)


def _paint_face(canvas: Canvas, grid: Grid, look: Look, snake: Snake) -> None:
    head, (x, y) = snake.path[0], grid.centre(snake.jump.start)
    face = look.chip(snake.colour)
    if look.ascii:
        eyes = "(o o)" if grid.roomy else "(oo)"
        canvas.text(x - 2, y, eyes, face._replace(reverse=False))
    elif grid.roomy:
        for eye in (x - 1, x + 1):
            canvas.put(eye, y, "•", look.chip("#ffffff"))
        canvas.put(x, y, " ", face)
    else:
        canvas.text(x - 1, y, "••", face)
    if grid.small:
        return
    # The tongue points away from the neck.
    ahead = 1 if snake.path[2].real < head.real else -1
    lips, _ = place_of(head + ahead * (_skull(grid) + _girth(grid) * 0.6 + ACROSS * 0.5))
    tongue = look.glyph("─", "-") * grid.roomy + ("<" if ahead > 0 else ">")
    for step, char in enumerate(tongue):
        canvas.put(lips + ahead * step, y, char, Pen(tongue_colour(look.palette), bold=True))
