"""A canvas as SVG. Like a good terminal, it draws blocks and lines itself, so that cells join."""

import unicodedata
from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape
from rich.cells import cell_len

from parlour.core.text import clean
from parlour_tui.drawing.canvas import Canvas, Pen

WIDTH, HEIGHT = 8, 16

_FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"
# Each bit is a quarter: upper left, upper right, lower left, lower right.
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
_ARMS = {
    "M4 0v8.5": ("UP", "VERTICAL"),
    "M4 16v-8.5": ("DOWN", "VERTICAL"),
    "M0 8h4.5": ("LEFT", "HORIZONTAL"),
    "M8 8h-4.5": ("RIGHT", "HORIZONTAL"),
}
_CURVES = {
    "╭": ("M8 8q-4 0-4 4v4",),
    "╮": ("M0 8q4 0 4 4v4",),
    "╯": ("M0 8q4 0 4-4v-4",),
    "╰": ("M8 8q-4 0-4-4v-4",),
    "╱": ("M8 0l-8 16",),
    "╲": ("M0 0l8 16",),
    "╳": ("M8 0l-8 16", "M0 0l8 16"),
}
_SOLID = 'fill="{}" shape-rendering="crispEdges"'


class _Piece(NamedTuple):
    """Part of a character: its ink, where in its cell it starts, and the path from there."""

    style: str
    x: int
    y: int
    path: str


def svg_of(canvas: Canvas, label: str) -> Markup:
    """Return a picture that can stand in a page or be a file. `label` says what it shows."""
    papers: defaultdict[str, list[str]] = defaultdict(list)
    shapes: defaultdict[str, list[str]] = defaultdict(list)
    letters: defaultdict[str, list[str]] = defaultdict(list)
    for row_number, row in enumerate(canvas.rows):
        x, y = 0, row_number * HEIGHT
        for paper, run in groupby(_colours(pen)[1] for _, pen in row):
            width = WIDTH * len(list(run))
            papers[_SOLID.format(escape(paper))].append(f"M{x} {y}{_box(width, HEIGHT)}")
            x += width
        for column, (char, pen) in enumerate(row):
            if char.strip() or pen.underline:
                x, (pieces, style, letter) = column * WIDTH, _inked(char, pen)
                for each in pieces:
                    shapes[each.style].append(f"M{x + each.x} {y + each.y}{each.path}")
                if letter:
                    middle = x + WIDTH * cell_len(char) // 2
                    letters[style].append(f'<text x="{middle}" y="{y + 13}">{letter}</text>')
    size = canvas.width * WIDTH, canvas.height * HEIGHT
    paths = (*papers.items(), *shapes.items())
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}"'
        f' width="{size[0]}" height="{size[1]}" role="img" aria-label="{escape(clean(label))}"'
        f' font-family="{_FONTS}" font-size="13.5" text-anchor="middle">'
        + "".join(f'<path {style} d="{"".join(parts)}"/>' for style, parts in paths)
        + "".join(f"<g {style}>{''.join(texts)}</g>" for style, texts in letters.items())
        + "</svg>"
    )


def _colours(pen: Pen) -> tuple[str, str]:
    return (pen.bg or "none", pen.fg) if pen.reverse else (pen.fg, pen.bg or "none")


@lru_cache(maxsize=4096)
def _inked(char: str, pen: Pen) -> tuple[tuple[_Piece, ...], str, str]:
    """Return a cell's shapes, and the style and text of any letter."""
    ink, pieces = escape(_colours(pen)[0]), _pieces(char[0]) if char.strip() else []
    letter = "" if pieces else str(escape(clean(char).strip()))
    if pen.underline:
        pieces.append(_Piece('fill="{}"', 0, HEIGHT - 1, _box(WIDTH, 1)))
    style = f'fill="{ink}" font-weight="bold"' if pen.bold else f'fill="{ink}"'
    return tuple(each._replace(style=each.style.format(ink)) for each in pieces), style, letter


def _box(width: int, height: int) -> str:
    return f"h{width}v{height}h-{width}z"


def _pieces(char: str) -> list[_Piece]:
    """Return the parts of a block, a line or a braille pattern, and none for a letter."""
    code, quarter = ord(char), _box(WIDTH // 2, HEIGHT // 2)
    if char in "▀█":
        return [_Piece(_SOLID, 0, 0, _box(WIDTH, HEIGHT if char == "█" else HEIGHT // 2))]
    if "▁" <= char <= "▇":
        height = (code - 0x2580) * HEIGHT // 8
        return [_Piece(_SOLID, 0, HEIGHT - height, _box(WIDTH, height))]
    if "▉" <= char <= "▏":
        return [_Piece(_SOLID, 0, 0, _box((0x2590 - code) * WIDTH // 8, HEIGHT))]
    if char in _QUADRANTS:
        bits = (bit for bit in range(4) if _QUADRANTS.index(char) >> bit & 1)
        return [_Piece(_SOLID, n % 2 * WIDTH // 2, n // 2 * HEIGHT // 2, quarter) for n in bits]
    if "░" <= char <= "▓":
        return [_Piece(f'{_SOLID} opacity="{(code - 0x2590) / 4}"', 0, 0, _box(WIDTH, HEIGHT))]
    if char == "▔":
        return [_Piece(_SOLID, 0, 0, _box(WIDTH, 2))]
    if char == "▕":
        return [_Piece(_SOLID, WIDTH - 1, 0, _box(1, HEIGHT))]
    if 0x2800 < code <= 0x28FF:
        style = 'stroke="{}" stroke-width="2.8" stroke-linecap="round"'
        dots = (dot for bit, dot in enumerate(_BRAILLE_DOTS) if code >> bit & 1)
        return [_Piece(style, 4 * x + 2, 4 * y + 2, "h0") for x, y in dots]
    if 0x2500 <= code <= 0x257F and "DASH" not in (name := unicodedata.name(char)):
        words = set(name.split())
        width = 2.5 if words & {"HEAVY", "DOUBLE"} else 1
        style = f'fill="none" stroke="{{}}" stroke-width="{width}"'
        paths = _CURVES.get(char) or [arm for arm, ways in _ARMS.items() if words & set(ways)]
        return [_Piece(style, 0, 0, f"m{path[1:]}") for path in paths]
    return []
