"""The chart of how many turns a game lasts."""

from math import ceil

from parlour.bots.ladders.figures import Figures
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SLIVER = 0.1
"""The part of an eighth that is too little to draw."""


def length_chart(figures: Figures, look: Look, width: int, height: int) -> Canvas:
    """Draw a column for each span of turns, over an axis that marks the expected number."""
    palette, needed = look.palette, max(figures.most_by, 1)
    canvas = Canvas(width, height, Pen(palette.muted, palette.surface))
    span, thickness = ceil(needed / width), max(width // needed, 1)
    turns = width // thickness * span
    shares = [sum(figures.lengths[turn : turn + span]) for turn in range(1, turns + 1, span)]
    rows, tallest = height - 2, max(shares) or 1.0
    expected = int((min(figures.expected_turns, 2 * span * width) - 0.5) // span)
    for index, share in enumerate(shares):
        eighths = ceil(share / tallest * rows * 8 - _SLIVER)
        pen = Pen(palette.accent if index == expected else palette.frame)
        for row in range(rows):
            block = _EIGHTHS[max(min(eighths - 8 * row, 8), 0)]
            canvas.text(index * thickness, rows - 1 - row, block * thickness, pen)
    muted, end, last = Pen(palette.muted), len(shares) * thickness, f"{turns:,} turns"
    canvas.text(0, rows, "─" * end, muted)
    if expected < len(shares):
        canvas.put(expected * thickness, rows, "▲", Pen(palette.accent))
    canvas.text(0, rows + 1, "1", muted)
    canvas.text(max(end - len(last), 2), rows + 1, last, muted)
    return canvas
