"""What stands still round the cells: lines, the rack's rim, and the names of rows and columns."""

from string import ascii_lowercase

from parlour_tui.boards.in_a_row.layout import Layout, Style
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import ink_on


def paint_backdrop(layout: Layout, look: Look) -> Canvas:
    """Return a new canvas with everything but the tiles."""
    canvas = Canvas(*layout.extent, look.plain)
    if not layout.lane:
        rows = [str(row + 1) for row in range(layout.rows)]
        layout.label(canvas, look, rows, ascii_lowercase[: layout.columns])
        if layout.gap:
            _paint_rules(canvas, layout, look)
        return canvas
    is_rack = layout.style is Style.RACK
    (_paint_rack if is_rack else _paint_chutes)(canvas, layout, look)
    label = Pen(ink_on(look.palette.frame) if is_rack else look.palette.text, bold=True)
    for column in range(layout.columns):
        name = str(column + 1)
        x = layout.corner((0, column))[0] + (layout.square_width - len(name) + 1) // 2
        canvas.text(x, layout.bottom, name, label)
    return canvas


def _paint_rack(canvas: Canvas, layout: Layout, look: Look) -> None:
    frame = look.palette.frame
    canvas.fill(0, layout.top, canvas.width, canvas.height, Pen(frame, frame))
    if layout.top > layout.lane:
        canvas.text(0, layout.lane, f"▗{'▄' * (canvas.width - 2)}▖", Pen(frame))


def _paint_chutes(canvas: Canvas, layout: Layout, look: Look) -> None:
    pen = Pen(look.palette.frame, look.palette.background)
    canvas.fill(0, layout.bottom, canvas.width, 1, pen, look.glyph("━", "="))
    walls = {0: "┗", layout.right: "┛"}
    if layout.gap:
        walls |= {layout.corner((0, column))[0] - 1: "┻" for column in range(1, layout.columns)}
    for x, foot in walls.items():
        canvas.fill(x, layout.top, 1, layout.bottom - layout.top, pen, look.glyph("┃", "|"))
        canvas.put(x, layout.bottom, look.glyph(foot, "+"), pen)


def _paint_rules(canvas: Canvas, layout: Layout, look: Look) -> None:
    pen = Pen(look.palette.frame, look.palette.background)
    uprights = [layout.corner((0, column))[0] - 1 for column in range(1, layout.columns)]
    for x in uprights:
        canvas.fill(x, layout.top, 1, layout.bottom - layout.top, pen, look.glyph("┃", "|"))
    for row in range(1, layout.rows):
        y = layout.corner((row, 0))[1] - 1
        canvas.fill(layout.left, y, layout.right - layout.left, 1, pen, look.glyph("━", "-"))
        for x in uprights:
            canvas.put(x, y, look.glyph("╋", "+"), pen)
