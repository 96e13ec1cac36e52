"""Parlour's name in large letters."""

from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.widgets.surface import Surface

# Each letter is eight pixels tall, and two pixels make one character.
_LETTERS = (
    ("#####.", "##..##", "##..##", "##..##", "#####.", "##....", "##....", "##...."),
    (".####.", "##..##", "##..##", "##..##", "######", "##..##", "##..##", "##..##"),
    ("#####.", "##..##", "##..##", "##..##", "#####.", "##.##.", "##..##", "##..##"),
    ("##....", "##....", "##....", "##....", "##....", "##....", "##....", "######"),
    (".####.", "##..##", "##..##", "##..##", "##..##", "##..##", "##..##", ".####."),
    ("##..##", "##..##", "##..##", "##..##", "##..##", "##..##", "##..##", ".####."),
    ("#####.", "##..##", "##..##", "##..##", "#####.", "##.##.", "##..##", "##..##"),
)
_HALVES = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}
_ASCII_HALVES = {"##": "#", "#.": '"', ".#": ".", "..": " "}
_PITCH = 8


class Banner(Surface):
    """Heads the login screen."""

    def paint(self, width: int, height: int) -> Canvas:
        look, palette = self.look, self.look.palette
        canvas = Canvas(width, height, look.plain)
        halves = _ASCII_HALVES if look.ascii else _HALVES
        is_slim = width < _PITCH * len(_LETTERS)
        pitch, columns = (5, (0, 2, 3, 5)) if is_slim else (_PITCH, range(6))
        left, top = (width - pitch * len(_LETTERS) + 2) // 2, height - 7
        colours = (*palette.seats[:5], palette.accent, palette.good)
        for number, (pixels, colour) in enumerate(zip(_LETTERS, colours, strict=True)):
            for y, (upper, lower) in enumerate(zip(pixels[::2], pixels[1::2], strict=True)):
                text = "".join(halves[upper[x] + lower[x]] for x in columns)
                canvas.text(left + number * pitch, top + y, text, Pen(colour))
        canvas.centre(top + 5, "A game room for your terminal", Pen(palette.muted))
        return canvas
