"""Points, chequers, dice and the cube, at every size."""

from functools import lru_cache
from math import hypot

from parlour.games.backgammon.plain import SIGNS
from parlour_tui.boards.backgammon.inks import inks_for
from parlour_tui.boards.in_a_row.shapes import Block, fit
from parlour_tui.boards.ladders.dice import PIPS
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend

_EIGHTHS = " ▏▎▍▌▋▊▉█"
_SMALL_DISCS = {
    (4, 2): ("▗▆▆▖", "▙▂▂▟"),
    (3, 2): ("▗▅▖", "▙▃▟"),
    (4, 1): ("▐██▌",),
    (3, 1): ("▐█▌",),
    (2, 2): ("▄▄", "▄▄"),
    (2, 1): ("●",),
    (1, 1): ("●",),
}
"""These come out rounder by eye than by fitting. A second row is painted in reverse."""


def paint_point(tile: Canvas, colour: Colour, look: Look, *, is_top: bool, is_odd: bool) -> None:
    """Paint a triangle. A cell's background is its main colour, which shows round a chequer."""
    felt, middle = inks_for(look).felt, tile.width / 2
    for row in range(tile.height):
        y, reach = (
            row if is_top else tile.height - 1 - row,
            middle * (1 - (row + 0.5) / tile.height),
        )
        for x in range(tile.width):
            eighths = round(8 * max(min(x + 1, middle + reach) - max(x, middle - reach), 0))
            is_left, is_most = x + 0.5 < middle, eighths > 4
            if not look.has_shapes:
                tile.put(x, y, ":."[is_odd] if eighths > 2 else " ", Pen(colour, felt))
            elif x + 0.5 == middle and eighths < 6:
                tile.put(x, y, "┃" if eighths > 2 else "│", Pen(colour, felt))
            elif eighths in (0, 8) or x + 0.5 == middle:
                tile.put(x, y, " ", Pen(felt, colour if eighths else felt))
            else:
                lesser, main = (felt, colour) if is_most else (colour, felt)
                pen = Pen(lesser, main, reverse=is_left != is_most)
                tile.put(x, y, _EIGHTHS[8 - eighths if is_left else eighths], pen)


def paint_chequer(
    canvas: Canvas, x: int, y: int, size: tuple[int, int], seat: int, colour: Colour, look: Look
) -> None:
    """Paint a chequer over whatever is there."""
    width, height = size
    if not look.has_shapes:
        pen = look.chip(colour)._replace(reverse=not look.coloured and not seat)
        for row, line in enumerate(_lettered(SIGNS[seat], width, height), y):
            canvas.text(x + (width - len(line)) // 2, row, line, pen)
        return
    for block in _disc(width, height):
        pen = Pen(colour, colour) if block.char == " " else Pen(colour, reverse=block.reverse)
        canvas.put(x + block.x, y + block.y, block.char, pen)
    hollow = blend(colour, "#000000", 0.12 if height > 1 else 0.35)
    if height == 1 and width > 2:  # They touch, so each has a spot by which to count them.
        canvas.text(x + 1, y, "•" * (width - 2), Pen(hollow if look.blends else "#000000", colour))
    elif look.blends and height > 3:
        for block in fit(_hollow, width, height):
            pen = Pen(hollow, hollow) if block.char == " " else Pen(hollow, colour)
            is_reversed = block.reverse and block.char != " "
            canvas.put(x + block.x, y + block.y, block.char, pen._replace(reverse=is_reversed))


@lru_cache(maxsize=256)
def die(face: int, rows: int, pen: Pen, look: Look) -> Canvas:
    """Return a shared picture of a die. A small one has a numeral."""
    felt = inks_for(look).felt
    if rows < 3:
        return block(str(face), (3, 1), pen, felt, look)
    canvas = block("", (7, 3) if rows < 5 else (9, 5), pen, felt, look)
    for y, line in enumerate(PIPS[face], canvas.height // 2 - 1):
        pips = " ".join(line).replace("o", look.glyph("●", "O"))
        canvas.text(canvas.width // 2 - 2, y, pips, pen)
    return canvas


def block(text: str, size: tuple[int, int], pen: Pen, paper: Colour, look: Look) -> Canvas:
    """Return a solid block with words in its middle. One with room for it has a thin margin."""
    (width, height), canvas = size, Canvas(*size, pen)
    if look.has_shapes and (height == 5 or (text and height == 3)):
        edge = Pen(pen.bg or paper, paper)
        canvas.text(0, 0, "▄" * width, edge)
        canvas.text(0, height - 1, "▀" * width, edge)
    canvas.centre((height - 1) // 2, text, pen)
    return canvas


def _disc(width: int, height: int) -> tuple[Block, ...]:
    if rows := _SMALL_DISCS.get((width, height)):
        cells = ((x, y, char) for y, row in enumerate(rows) for x, char in enumerate(row))
        return tuple(Block(x, y, char, bool(y), 1) for x, y, char in cells)
    return fit(_round, width, height)


def _round(x: float, y: float, size: int) -> bool:
    return hypot(x, y) < 0.95 * size


def _hollow(x: float, y: float, size: int) -> bool:
    return hypot(x, y) < 0.5 * size


def _lettered(sign: str, width: int, height: int) -> list[str]:
    """A chequer of several rows has a rule at its foot, to tell it from the next."""
    inner = min(width - 2 - (width > 3), 2 * height - 1)
    if inner < 1:
        return [sign] * height
    if height == 1:
        return [f"({sign * inner})"]
    sides = [f"|{sign * inner}|"] * (height - 2)
    return [f"/{sign * inner}\\", *sides, f"\\{'_' * inner}/"]
