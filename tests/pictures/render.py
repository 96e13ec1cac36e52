"""Pictures of a canvas or a screen, as a good terminal would show them.

    tmux capture-pane -e -p | python -m tests.pictures.render OUT.png COLUMNS ROWS

Like such a terminal, this draws blocks, lines and braille itself, so that cells join.
"""

import argparse
import sys
import unicodedata
from contextlib import suppress
from functools import cache

import pyte
from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from parlour_tui.drawing.canvas import Pen

WIDTH, HEIGHT = 10, 20
FONT_SIZE, BASELINE = 16.5, 16
SMOOTHING = 4
FOREGROUND, BACKGROUND = "#d4d4d4", "#101010"

_HUES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")
_NORMAL = ("000000", "cd3131", "0dbc79", "c7a500", "2472c8", "bc3fbc", "11a8cd", "c5c5c5")
_BRIGHT = ("666666", "f14c4c", "23d18b", "f5f543", "3b8eea", "d670d6", "29b8db", "ffffff")
_NAMED = {
    **dict(zip(_HUES, _NORMAL, strict=True)),
    **{f"bright{hue}": value for hue, value in zip(_HUES, _BRIGHT, strict=True)},
    # pyte's own spellings.
    "brightyellow": _BRIGHT[3],
    "bfightmagenta": _BRIGHT[5],
}
# Each bit is a quarter: upper left, upper right, lower left, lower right.
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
_ARMS = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R", "VERTICAL": "UD", "HORIZONTAL": "LR"}
_WEIGHTS = {"LIGHT": 1, "SINGLE": 1, "HEAVY": 3, "DOUBLE": 0}


def draw_canvas(canvas):
    """Return a picture of a `Canvas`."""
    return _draw(canvas.rows, canvas.width)


def draw_screen(screen):
    """Return a picture of a `pyte.Screen`."""
    rows = [
        [read_cell(screen.buffer[y][x]) for x in range(screen.columns)] for y in range(screen.lines)
    ]
    return _draw(rows, screen.columns)


def draw_output(text, columns, rows):
    """Return a picture of lines of text that hold escape sequences."""
    screen = pyte.Screen(columns, rows)
    # tmux drops the blanks at the end of a line, so each line's last colour runs on to the edge.
    pyte.Stream(screen).feed("\r\n".join(f"{line}\x1b[K" for line in text.split("\n")[:rows]))
    return draw_screen(screen)


def read_cell(char):
    """Return the character and the pen of a cell of a `pyte.Screen`."""

    def colour(name, default):
        return default if name == "default" else f"#{_NAMED.get(name, name)}"

    fg, bg = colour(char.fg, FOREGROUND), colour(char.bg, BACKGROUND)
    return char.data, Pen(fg, bg, char.bold, char.reverse, char.underscore)


def _draw(rows, columns):
    image = Image.new("RGB", (columns * WIDTH, len(rows) * HEIGHT))
    marks = []
    for y, row in enumerate(rows):
        for x, (char, pen) in enumerate(row):
            if char or not x:
                ink, paper = pen.fg, pen.bg or BACKGROUND
                if pen.reverse:
                    ink, paper = paper, ink
            left, top = x * WIDTH, y * HEIGHT
            image.paste(paper, (left, top, left + WIDTH, top + HEIGHT))
            if pen.underline:
                image.paste(ink, (left, top + HEIGHT - 2, left + WIDTH, top + HEIGHT - 1))
            if char.strip():
                marks.append((ink, (left, top), _mask(char, pen.bold)))
    for mark in marks:
        image.paste(*mark)
    return image


@cache
def _mask(char, bold):
    shape = Image.new("L", (WIDTH * SMOOTHING, HEIGHT * SMOOTHING))
    if _shape(ImageDraw.Draw(shape), char[0], *shape.size):
        return shape.reduce(SMOOTHING)
    mask = Image.new("L", (WIDTH * 2, HEIGHT))
    font = next((font for font in _fonts(bold) if _has(font, char[0])), _fonts(bold)[0])
    left = max((WIDTH * cell_len(char) - font.getlength(char)) / 2, 0)
    ImageDraw.Draw(mask).text((left, BASELINE), char, fill=255, font=font, anchor="ls")
    return mask


@cache
def _fonts(bold):
    heavy = "-Bold" if bold else ""
    names = (f"DejaVuSansMono{heavy}.ttf", "DejaVuSansMono.ttf", "DejaVuSans.ttf")
    fonts = []
    for name in (*names, f"NotoSansCJK{heavy or '-Regular'}.ttc"):
        with suppress(OSError):
            fonts.append(ImageFont.truetype(name, FONT_SIZE))
    return fonts or [ImageFont.load_default(FONT_SIZE)]


def _has(font, char):
    # A font draws the same box for every character that it lacks.
    return bytes(font.getmask(char)) != bytes(font.getmask("\U0010ffff"))


def _shape(draw, char, width, height):
    """Draw `char` if it is one that terminals draw themselves, and say whether it was."""

    def box(left, top, right, bottom, fill=255):
        corners = (left * width, top * height, right * width - 1, bottom * height - 1)
        draw.rectangle([round(each) for each in corners], fill)

    code = ord(char)
    if char in _QUADRANTS:
        for bit in range(4):
            if _QUADRANTS.index(char) >> bit & 1:
                box(bit % 2 / 2, bit // 2 / 2, bit % 2 / 2 + 0.5, bit // 2 / 2 + 0.5)
    elif "▁" <= char <= "▇":
        box(0, 1 - (code - 0x2580) / 8, 1, 1)
    elif "▉" <= char <= "▏":
        box(0, 0, (0x2590 - code) / 8, 1)
    elif "░" <= char <= "▓":
        box(0, 0, 1, 1, 64 * (code - 0x2590))
    elif char in "▔▕":
        box(*((0, 0, 1, 1 / 8) if char == "▔" else (7 / 8, 0, 1, 1)))
    elif 0x2800 <= code <= 0x28FF:
        for bit, (x, y) in enumerate(_BRAILLE_DOTS):
            if code >> bit & 1:
                draw.circle(((x + 0.5) * width / 2, (y + 0.5) * height / 4), width / 6, 255)
    elif char in "╱╲╳":
        for top, bottom in {"╱": [(1, 0)], "╲": [(0, 1)], "╳": [(1, 0), (0, 1)]}[char]:
            draw.line((top * width, 0, bottom * width, height), 255, SMOOTHING + 1)
    elif char in "╭╮╯╰":
        x, y = width // 2, height // 2
        left, right = (x, 3 * width) if char in "╭╰" else (-2 * width, x + SMOOTHING - 1)
        top, bottom = (y, 3 * height) if char in "╭╮" else (-2 * height, y + SMOOTHING - 1)
        draw.rounded_rectangle((left, top, right, bottom), x, outline=255, width=SMOOTHING)
    elif 0x2500 <= code <= 0x257F and "DASH" not in unicodedata.name(char):
        _lines(draw, _arms(char), width, height)
    else:
        return False
    return True


def _arms(char):
    """Read the weight of each arm from a name such as "DOWN LIGHT AND RIGHT HEAVY"."""
    arms, weight = {}, 1
    for part in unicodedata.name(char).split(" AND "):
        words = part.split()
        weight = next((_WEIGHTS[word] for word in words if word in _WEIGHTS), weight)
        arms |= dict.fromkeys("".join(_ARMS.get(word, "") for word in words), weight)
    return arms


def _lines(draw, arms, width, height):
    def arm(way, thickness, fill):
        spread = (thickness - 1) * SMOOTHING // 2
        left, top = width // 2 - spread, height // 2 - spread
        right, bottom = left + thickness * SMOOTHING - 1, top + thickness * SMOOTHING - 1
        left, right = (0 if way == "L" else left), (width if way == "R" else right)
        top, bottom = (0 if way == "U" else top), (height if way == "D" else bottom)
        draw.rectangle((left, top, right, bottom), fill)

    # A double line is a heavy one with its middle taken out.
    for thickness, fill in ((3, 255), (1, 0)):
        for way in (way for way, weight in arms.items() if not weight):
            arm(way, thickness, fill)
    for way, weight in arms.items():
        if weight:
            arm(way, weight, 255)


def main():
    parser = argparse.ArgumentParser(description="Draw the terminal output on standard input.")
    parser.add_argument("out")
    parser.add_argument("columns", type=int)
    parser.add_argument("rows", type=int)
    given = parser.parse_args()
    text = sys.stdin.buffer.read().decode(errors="replace")
    draw_output(text, given.columns, given.rows).save(given.out, optimize=True)


if __name__ == "__main__":
    main()
