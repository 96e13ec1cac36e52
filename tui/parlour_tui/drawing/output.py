"""What a terminal is really sent: colours that it has, and ASCII if it can draw nothing else."""

import unicodedata
from functools import cache, lru_cache

from rich.cells import cell_len
from rich.color import Color

from parlour_tui.drawing.canvas import Colour, Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import BASIC_COLOURS, Palette, channels, contrast, ink_on

_BLACK, _WHITE = BASIC_COLOURS.index("black"), BASIC_COLOURS.index("bright-white")
_DARK = {
    BASIC_COLOURS.index(name)
    for name in ("black", "red", "blue", "magenta", "bright-black", "bright-blue")
}
_DARKEST_HUES = (52, 22, 17)
_TINTED = (48, 95)
"""The levels at which a hue can be seen, but no colour of the 256 has it."""

_STAND_INS = {
    char: plain
    for plain, chars in {
        " ": "\u2800",
        "-": "‐‑‒–—―−▔▀▬",
        "_": "▁▂▃▄",
        "|": "▏▎▍▌▋▊▉▐▕",
        "#": "█▅▆▇▓▙▛▜▟▚▞■◼▪▣",
        ":": "▒⋮",
        ".": "…⋯·∙░▖▗",
        "'": "‘’′▘▝",
        '"': "“”″",
        "<": "‹«≤⏎↵",
        ">": "›»≥❯",
        "x": "×✕✖✗✘╳",
        "+": "±✓✔",
        "/": "÷╱",
        "\\": "╲",
        "=": "≡☰⏸",
        "~": "≈",
        "!": "⚠≠",
        "O": "●◉⬤",
        "o": "○◯◦◎⭘°□◇",
    }.items()
    for char in chars
}
_POINTING = {"LEFT": "<", "RIGHT": ">", "UP": "^", "DOWN": "v"}


@lru_cache(maxsize=4096)
def reduce_colour(colour: Colour, look: Look) -> Color:
    """Return the colour that the viewer's terminal is sent. With none, that is its default."""
    if look.depth is Depth.TRUE:
        return Color.from_rgb(*channels(colour))
    if look.depth is Depth.EXTENDED:
        kept_apart = _kept_apart(look.palette)
        return Color.from_ansi(kept_apart.get(colour) or _extended(colour, set()))
    if look.depth is Depth.BASIC:
        # A blend follows the part that it is closest to.
        chosen = (*look.palette.basic, ("#000000", _BLACK), ("#ffffff", _WHITE))
        return Color.from_ansi(min(chosen, key=lambda pair: _distance(pair[0], colour))[1])
    return Color.default()


@lru_cache(maxsize=8192)
def escape(pen: Pen, look: Look) -> str:
    """Return the sequence that takes up `pen`, whatever pen came before."""
    bold, colours = pen.bold, []
    if look.coloured:
        ink = reduce_colour(pen.fg, look)
        paper = reduce_colour(pen.bg or look.palette.background, look)
        if look.depth is Depth.BASIC and pen.bold:
            if pen.bg and pen.fg == ink_on(pen.bg):
                ink = Color.from_ansi(_WHITE if paper.number in _DARK else _BLACK)
            # Many terminals show bold in the first eight colours by brightening them.
            bold = (ink.number or 0) >= len(BASIC_COLOURS) // 2
        colours = [*ink.get_ansi_codes(), *paper.get_ansi_codes(foreground=False)]
    styles = (code for code, on in (("1", bold), ("4", pen.underline), ("7", pen.reverse)) if on)
    return f"\x1b[{';'.join(('0', *styles, *colours))}m"


def to_ascii(text: str) -> str:
    """Replace lines, blocks and signs with ASCII of the same width. Letters stay as they are.

    >>> to_ascii("╭─ Zoë: 10 × 10, 4→14…")
    '+- Zoë: 10 x 10, 4>14.'
    """
    return text if text.isascii() else "".join(map(_stand_in, text))


@lru_cache(maxsize=2048)
def _stand_in(char: str) -> str:
    if char in _STAND_INS:
        return _STAND_INS[char] * cell_len(char)
    kind = unicodedata.category(char)
    if kind == "Zs":
        return " " * cell_len(char)
    if kind[0] in "LM" or not "\u2000" <= char <= "\u2bff":
        return char
    words = set(unicodedata.name(char, "").replace("-", " ").replace("WARDS", "").split())
    if "BOX" in words and "DRAWINGS" in words:
        across, down = words & {"LEFT", "RIGHT", "HORIZONTAL"}, words & {"UP", "DOWN", "VERTICAL"}
        return "+" if across and down else "-" if across else "|"
    if "BRAILLE" in words:
        return ".:#"[(ord(char) & 0xFF).bit_count() // 3]
    pointing = (sign for word, sign in _POINTING.items() if word in words)
    return next(pointing, "*") * cell_len(char)


@lru_cache(maxsize=64)
def _kept_apart(palette: Palette) -> dict[Colour, int]:
    """Choose among 256 for the colours that must differ, though the nearest may be the same."""
    dim, lit = palette.squares
    chosen = {colour: tint for colour in (palette.panel, lit) if (tint := _tint(colour))}
    chosen |= palette.extended
    inks = (palette.text, palette.muted, palette.accent, palette.good, palette.warning, palette.bad)
    # Each group, with the contrast that it needs on a tint. A game's dark colours are grounds.
    pieces = (each for each in palette.games.values() if ink_on(each[0]) == "#000000")
    groups: list[tuple[tuple[Colour, ...], set[int]]] = [
        ((palette.background, palette.surface, palette.panel), set()),
        ((dim, lit), _faint_on(chosen.get(lit), 1.15)),
        *(((ink,), _faint_on(chosen.get(palette.panel), 4.5)) for ink in inks),
        ((palette.number,), _faint_on(chosen.get(lit), 4.5)),
        *((each, _faint_on(chosen.get(lit), 3)) for each in (palette.seats, *pieces)),
        *((each, set()) for each in palette.games.values()),
    ]
    for group, faint in groups:
        for colour in group:
            if colour not in chosen:
                taken = {chosen[other] for other in group if other in chosen}
                chosen[colour] = _extended(colour, taken | faint)
    return chosen


def _tint(colour: Colour) -> int | None:
    """Return the darkest red, green or blue of the 256, for a dark colour with much of that hue.

    The nearest to any dark colour is a grey, which would make all dark themes one.
    """
    levels = channels(colour)
    is_tinted = _TINTED[0] <= max(levels) <= _TINTED[1] and min(levels) < 0.6 * max(levels)
    return _DARKEST_HUES[levels.index(max(levels))] if is_tinted else None


@lru_cache(maxsize=16)
def _faint_on(paper: int | None, least: float) -> set[int]:
    if paper is None:
        return set()
    colours = dict(_fixed_colours())
    return {number for number, ink in colours.items() if contrast(ink, colours[paper]) < least}


def _extended(colour: Colour, taken: set[int]) -> int:
    free = (pair for pair in _fixed_colours() if pair[0] not in taken)
    return min(free, key=lambda pair: _distance(pair[1], colour))[0]


@cache
def _fixed_colours() -> list[tuple[int, Colour]]:
    """Return those of the 256 that are the same in every terminal."""
    numbers = range(len(BASIC_COLOURS), 256)
    return [(number, Color.from_ansi(number).get_truecolor().hex) for number in numbers]


def _distance(one: Colour, other: Colour) -> float:
    (light, red, blue), (light_too, red_too, blue_too) = _seen(one), _seen(other)
    # Lightness counts most, because it is what keeps text readable.
    return 2 * (light - light_too) ** 2 + (red - red_too) ** 2 + (blue - blue_too) ** 2 / 2


@lru_cache(maxsize=1024)
def _seen(colour: Colour) -> tuple[float, float, float]:
    """Return a colour's lightness, and how far it leans to red and to blue."""
    red, green, blue = channels(colour)
    light = 0.3 * red + 0.59 * green + 0.11 * blue
    return light, red - light, blue - light
