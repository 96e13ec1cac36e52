"""What stands still round the cells: lines, the rack's rim, and the names of rows and columns."""

from parlour.games.in_a_row.notation import column_name
from parlour_tui.boards.in_a_row.tiling import Style, Tiling
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import ink_on


def paint_backdrop(tiling: Tiling, look: Look) -> Canvas:
    """Return a new canvas with everything but the tiles."""
    canvas = Canvas(*tiling.size, look.plain)
    label = Pen(look.palette.number)
    if tiling.style is Style.RACK:
        _paint_rack(canvas, tiling, look)
        label = Pen(ink_on(look.palette.frame), bold=True)
    elif tiling.style is Style.CHUTES:
        _paint_chutes(canvas, tiling, look)
        label = Pen(look.palette.text, bold=True)
    elif tiling.style is Style.RULED and tiling.gap:
        _paint_rules(canvas, tiling, look)

    falls = bool(tiling.lane)
    for column in range(tiling.columns):
        name = column_name(column, gravity=falls)
        x = tiling.corner((0, column))[0] + (tiling.tile_width - len(name) + 1) // 2
        canvas.text(x, tiling.bottom if falls else 0, name, label)
    middle = (tiling.tile_height - (tiling.style is Style.GRID)) // 2
    for row in range(0 if falls else tiling.rows):
        canvas.text(0, tiling.corner((row, 0))[1] + middle, f"{row + 1:>2}", label)
    return canvas


def _paint_rack(canvas: Canvas, tiling: Tiling, look: Look) -> None:
    frame = look.palette.frame
    canvas.fill(0, tiling.top, canvas.width, canvas.height, Pen(frame, frame))
    if tiling.top > tiling.lane:
        canvas.text(0, tiling.lane, f"▗{'▄' * (canvas.width - 2)}▖", Pen(frame))


def _paint_chutes(canvas: Canvas, tiling: Tiling, look: Look) -> None:
    pen = Pen(look.palette.frame, look.palette.background)
    canvas.fill(0, tiling.bottom, canvas.width, 1, pen, look.glyph("━", "="))
    walls = {0: "┗", tiling.right: "┛"}
    if tiling.gap:
        walls |= {tiling.corner((0, column))[0] - 1: "┻" for column in range(1, tiling.columns)}
    for x, foot in walls.items():
        canvas.fill(x, tiling.top, 1, tiling.bottom - tiling.top, pen, look.glyph("┃", "|"))
        canvas.put(x, tiling.bottom, look.glyph(foot, "+"), pen)


def _paint_rules(canvas: Canvas, tiling: Tiling, look: Look) -> None:
    pen = Pen(look.palette.frame, look.palette.background)
    uprights = [tiling.corner((0, column))[0] - 1 for column in range(1, tiling.columns)]
    for x in uprights:
        canvas.fill(x, tiling.top, 1, tiling.bottom - tiling.top, pen, look.glyph("┃", "|"))
    for row in range(1, tiling.rows):
        y = tiling.corner((row, 0))[1] - 1
        canvas.fill(tiling.left, y, tiling.right - tiling.left, 1, pen, look.glyph("━", "-"))
        for x in uprights:
            canvas.put(x, y, look.glyph("╋", "+"), pen)
