"""Painting the board: its frame, its points with their stacks, the trays and the cube."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from parlour.games.backgammon.notation import point_name
from parlour.games.backgammon.position import BAR, CHEQUERS, Position
from parlour.games.backgammon.state import Phase, State
from parlour_tui.boards.backgammon import pieces
from parlour_tui.boards.backgammon.inks import inks_for
from parlour_tui.boards.backgammon.layout import BAR_COLUMN, SPOTS, TRAY_COLUMN, Layout, Spot
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.shades import BLACK
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend, ink_on

_LABELS = {Mark.CURSOR: "[{}]", Mark.CHOSEN: "<{}>", Mark.HINT: "*{}*", Mark.TARGET: "({})"}
"""How the number of a point is written, so that no mark rests on colour. The first counts."""


class Stack(NamedTuple):
    """The chequers on one spot."""

    seat: int = 0
    size: int = 0
    moved: int = 0
    """How many of them have just come."""


def stacks_of(position: Position, seat: int, near: int) -> dict[Spot, Stack]:
    """Return the stacks of a position that is from one seat's side."""
    return {
        Spot.of(point, owner == near): Stack(owner, side[point])
        for owner, side in ((seat, position.own), (1 - seat, position.other))
        for point in range(BAR + 1)
        if side[point]
    }


def paint_board(
    stacks: Mapping[Spot, Stack],
    marks: Mapping[Spot, Mark],
    is_numbered_near: bool,
    layout: Layout,
    look: Look,
) -> Canvas:
    """Paint all but what lies between the points."""
    inks = inks_for(look)
    canvas = Canvas(*layout.size, Pen(ink_on(inks.frame), inks.frame, reverse=not look.coloured))
    for column in (0, BAR_COLUMN + 1):
        felt = Pen(inks.felt, inks.felt)
        canvas.fill(layout.left(column), 1 + layout.depth, layout.half, layout.band, felt)
    for spot in SPOTS:
        mark = marks.get(spot, Mark.NONE)
        tile = _paint_spot(spot, stacks.get(spot, Stack()), mark, layout, look)
        canvas.paste(*layout.corner(spot), tile)
    for spot in sorted(SPOTS, key=lambda each: marks.get(each, Mark.NONE).value):
        _paint_label(canvas, spot, is_numbered_near, marks.get(spot, Mark.NONE), layout, look)
    return canvas


def paint_cube(canvas: Canvas, state: State, near: int, layout: Layout, look: Look) -> None:
    """Paint the cube on the bar: in the middle, or at the end of its owner or of who is doubled."""
    if state.points == 1 or (state.is_crawford and not state.win) or layout.bar < 2:
        return
    is_offered, inks = state.phase is Phase.DOUBLED, inks_for(look)
    holder, value = (state.mover, 2 * state.cube) if is_offered else (state.owner, state.cube)
    width, height = (8, 5) if layout.bar > 8 else (min(layout.bar, 4), 3 if layout.bar > 3 else 1)
    colour = inks.cursor if is_offered else inks.quiet
    cube = pieces.block(_times(value), (width, height), look.chip(colour), inks.frame, look)
    ends = {None: (canvas.height - height) // 2, near: canvas.height - 1 - height, 1 - near: 1}
    canvas.paste(layout.left(BAR_COLUMN) + (layout.bar - width) // 2, ends[holder], cube)


def paint_moving(
    canvas: Canvas,
    ends: Mapping[Spot, int],
    share: float,
    seat: int,
    layout: Layout,
    look: Look,
) -> None:
    """Paint a chequer a `share` of the way between two spots, each with the size of its stack."""
    start, end = (
        complex(*layout.corner(spot)) + 1j * layout.row(spot, size) for spot, size in ends.items()
    )
    at, size = start + (end - start) * share, (layout.point, layout.chequer)
    colour = inks_for(look).chequers[seat]
    pieces.paint_chequer(canvas, round(at.real), round(at.imag), size, seat, colour, look)


def _times(number: int) -> str:
    """Two characters stand in the middle of an even width."""
    return f"×{number}"[-2:]


def _lit(marks: Mark, look: Look) -> Colour | None:
    if marks & (Mark.CURSOR | Mark.CHOSEN):
        return inks_for(look).cursor
    return inks_for(look).target if marks & (Mark.TARGET | Mark.HINT) else None


def _paint_label(
    canvas: Canvas, spot: Spot, is_near: bool, marks: Mark, layout: Layout, look: Look
) -> None:
    frame, width, lit = inks_for(look).frame, layout.width(spot.column), _lit(marks, look)
    if not lit and (spot.column in (BAR_COLUMN, TRAY_COLUMN) or width < 3):
        return
    form = next((form for mark, form in _LABELS.items() if mark in marks), "{}")
    text = form.format(point_name(spot.point(is_near)))
    is_open = Mark.CANDIDATE in marks
    pen = Pen(ink_on(frame), frame, bold=is_open, reverse=not look.coloured, underline=is_open)
    x = min(max(layout.left(spot.column) + (width - len(text)) // 2, 0), canvas.width - len(text))
    canvas.text(x, 0 if spot.is_top else canvas.height - 1, text, look.chip(lit) if lit else pen)


@lru_cache(maxsize=2048)
def _paint_spot(spot: Spot, stack: Stack, marks: Mark, layout: Layout, look: Look) -> Canvas:
    inks, lit = inks_for(look), _lit(marks, look) if Mark.TARGET in marks else None
    is_wood = spot.column == BAR_COLUMN or (spot.column == TRAY_COLUMN and not layout.rim)
    paper, is_bare = inks.frame if is_wood else inks.felt, is_wood and not look.coloured
    tile = Canvas(layout.width(spot.column), layout.depth, Pen(paper, paper, reverse=is_bare))
    if spot.column == TRAY_COLUMN:
        _paint_tray(tile, spot, stack, lit, look)
        return tile
    if spot.column != BAR_COLUMN:
        is_odd = bool(spot.point(True) % 2)
        colour = (lit and (blend(lit, BLACK, 0.15) if look.blends else lit)) or inks.points[is_odd]
        pieces.paint_point(tile, colour, look, is_top=spot.is_top, is_odd=is_odd)
    _paint_stack(tile, spot, stack, marks, layout, look)
    return tile


def _paint_stack(
    tile: Canvas, spot: Spot, stack: Stack, marks: Mark, layout: Layout, look: Look
) -> None:
    """A tall stack ends in its count. A spot marks a chequer that moved, and where it was."""
    inks, shown, rows = inks_for(look), min(stack.size, layout.room(spot)), layout.chequer
    has_spots, own = look.has_shapes and tile.width > 2, inks.chequers[stack.seat]
    darker = blend(own, BLACK, 0.18 if rows == 2 else 0.3) if look.blends else inks.felt
    lit = _lit(marks, look) if Mark.HINT in marks or Mark.TARGET not in marks else None
    for place in range(shown):
        is_last, has_moved = place == shown - 1, place >= shown - stack.moved
        # A spot would spoil the outline of a chequer two rows high, so that is darker instead.
        colour = (is_last and lit) or (darker if has_moved and rows == 2 and look.blends else own)
        y = layout.row(spot, place)
        pieces.paint_chequer(tile, 0, y, (tile.width, rows), stack.seat, colour, look)
        if is_last and stack.size > shown:
            count = str(stack.size) if tile.width % 2 else _times(stack.size)
            tile.centre(y + rows // 2, count, look.chip(colour))
        elif has_moved and has_spots and rows != 2:
            _paint_dimple(tile, y, rows, Pen(darker, colour))
    if Mark.LAST in marks and shown < layout.room(spot) and has_spots:
        _paint_dimple(tile, layout.row(spot, shown), rows, Pen(inks.quiet))


def _paint_dimple(tile: Canvas, top: int, rows: int, pen: Pen) -> None:
    """Paint a spot in the very middle of a chequer's place, which may lie between cells."""
    is_wide, y = tile.width % 2 == 0, top + (rows - 1) // 2
    if rows % 2:
        tile.centre(y, "▐▌" if is_wide else "●", pen)
    elif is_wide:
        tile.centre(y, "▗▖", pen)
        tile.centre(y + 1, "▝▘", pen)
    else:
        tile.centre(y, "▂", pen)
        tile.centre(y + 1, "▆", pen._replace(reverse=True))


def _paint_tray(tile: Canvas, spot: Spot, stack: Stack, lit: Colour | None, look: Look) -> None:
    """Chequers that are off lie on their edges, under their number."""
    inks, rows = inks_for(look), range(tile.height)[:: 1 if spot.is_top else -1]
    if lit:
        tile.fill(0, 0, tile.width, tile.height, look.chip(lit))
    filled = ceil(stack.size * min(tile.height - 1, CHEQUERS) / CHEQUERS)
    pen = Pen(inks.chequers[stack.seat], bold=True)
    for y in rows[:filled]:
        tile.centre(y, look.glyph("▆", "=") * tile.width, pen)
    if stack.size and tile.width > 1:
        tile.centre(rows[filled], str(stack.size), look.chip(lit) if lit else pen)
