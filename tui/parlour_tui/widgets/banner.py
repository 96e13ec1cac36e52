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
        left, top = (width - _PITCH * len(_LETTERS) + 2) // 2, height - 7
        colours = (*palette.seats[:5], palette.accent, palette.good)
        for number, (pixels, colour) in enumerate(zip(_LETTERS, colours, strict=True)):
            for y, rows in enumerate(zip(pixels[::2], pixels[1::2], strict=True)):
                text = "".join(halves[upper + lower] for upper, lower in zip(*rows, strict=True))
                canvas.text(left + number * _PITCH, top + y, text, Pen(colour))
        canvas.centre(top + 5, "A game room for your terminal", Pen(palette.muted))
        return canvas
