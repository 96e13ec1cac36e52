"""Dice: pips on those of up to six faces, and numerals on the others."""

from functools import lru_cache

from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look

WIDTH, HEIGHT = 9, 5

PIPS = {
    1: ("   ", " o ", "   "),
    2: ("  o", "   ", "o  "),
    3: ("  o", " o ", "o  "),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
_NUMERALS = (
    "┏━┓ ┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛",
)


@lru_cache(maxsize=256)
def die(look: Look, face: int | None, faces: int) -> Canvas:
    """Return a shared picture of one die on the panel. With no `face`, it is yet to be thrown."""
    palette = look.palette
    colour = palette.text if palette.dark else palette.accent
    edge = Pen(colour, palette.surface)
    canvas = Canvas(WIDTH, HEIGHT, edge)
    solid = look.coloured and not look.ascii
    outline = " ▄ ▐ ▌ ▀ " if solid else look.glyph("╭─╮│ │╰─╯", ".-.| |'-'")
    for y, start in enumerate((0, 3, 3, 3, 6)):
        left, middle, right = list(outline[start : start + 3])
        canvas.text(0, y, left + middle * (WIDTH - 2) + right, edge)
    ink = look.chip(colour) if solid else edge._replace(bold=True)
    for y, line in enumerate(_marks(look, face, faces), 1):
        canvas.text(1, y, line.center(WIDTH - 2), ink)
    return canvas


def _marks(look: Look, face: int | None, faces: int) -> list[str]:
    if face is not None and faces in PIPS:
        return [" ".join(row).replace("o", look.glyph("●", "O")) for row in PIPS[face]]
    if face is None or look.ascii:
        return ["", str(face or "?"), ""]
    starts = [3 * int(digit) for digit in str(face)]
    return [" ".join(row[start : start + 3] for start in starts) for row in _NUMERALS]
