"""A board's odds as text charts. Colour only adds to them: the characters say it all."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, count

import click

from parlour.games.ladders.board import Board
from parlour_tui.drawing.shading import ASCII_SHADES, SHADES, top_of_scale

_BARS = 14
_BAR_WIDTH = 48
_SHOWN = 0.99
"""The share of games that get bars of their own. One more bar holds the long tail."""
_EIGHTHS = " ▏▎▍▌▋▊▉"
_COLOURS = ("blue", "cyan", "green", "yellow", "red")
_PAGE_WIDTH = 78


def length_chart(lengths: Sequence[float], ascii: bool) -> Iterator[str]:
    """Draw a bar for each span of turns, as long as the share of games that end in it."""
    first = next((turn for turn, chance in enumerate(lengths) if chance), 1)
    last = min(bisect_left(list(accumulate(lengths)), _SHOWN), len(lengths) - 1)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _BARS > last - first)
    starts = range(first - (first - 1) % step, last + 1, step)
    bars = {
        str(turn) if step == 1 else f"{turn}-{turn + step - 1}": sum(lengths[turn : turn + step])
        for turn in starts
    }
    if (rest := 1 - sum(bars.values())) >= 0.0005:
        bars[f"{starts[-1] + step}+"] = rest
    longest, width = max(bars.values()), max(map(len, bars))
    for label, share in bars.items():
        whole, part = divmod(round(share / longest * _BAR_WIDTH * 8), 8)
        bar = "#" * (whole + (part >= 4)) if ascii else "█" * whole + _EIGHTHS[part].strip()
        yield f"  {label:>{width}} {share:6.1%}  {click.style(bar, 'cyan')}".rstrip()


def heat_map(board: Board, visits: Sequence[float], ascii: bool) -> Iterator[str]:
    """Draw the board with each cell shaded by its landings in a game, and then a key."""
    top = top_of_scale(visits)
    bounds = [top * (band + 1) / len(SHADES) for band in range(len(SHADES) - 1)]

    def shade(landings: float) -> str:
        band = bisect_left(bounds, landings)
        glyphs = (ASCII_SHADES if ascii else SHADES)[band] * 2
        return click.style(glyphs, _COLOURS[band]) if landings else "  "

    numbered = board.size * 6 <= _PAGE_WIDTH
    for row in reversed(range(board.size)):
        cells = [board.cell_at(column, row) for column in range(board.size)]
        if numbered:
            yield " " + "".join(f"{cell:>4}{shade(visits[cell])}" for cell in cells)
        else:
            yield f"  {cells[0]:>3} {''.join(shade(visits[cell]) for cell in cells)} {cells[-1]}"
    key = [f"{shade(bound)} to {bound:.2f}" for bound in bounds]
    yield ""
    yield "  " + "   ".join([*key, f"{shade(top)} more"])
