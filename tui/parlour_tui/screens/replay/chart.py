"""How the chances swung: one band for each seat, as thick as its chance of winning."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

from parlour.bots.strategy import Forecast
from parlour_tui.boards.view import BoardView
from parlour_tui.drawing.canvas import Canvas, Cell, Colour, Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend, ink_on

_EIGHTHS = " ▁▂▃▄▅▆▇"
_SHADES, _PLAIN_SHADES = "▓░█▒", "#.%:"
_STRENGTH_PAST, _STRENGTH_AHEAD = 0.85, 0.4
_THINNEST_LABELLED = 0.75
"""In rows. The label of a thinner band would hide its neighbours."""


def paint_chart(
    view: BoardView[Any, Any], forecasts: Sequence[Forecast | None], height: int, marked: int
) -> Canvas:
    """Paint a column for each forecast, the first seat lowest, and a line down column `marked`."""
    look, palette = view.look, view.look.palette
    canvas = Canvas(len(forecasts), height, Pen(palette.muted, palette.surface))
    colours = tuple(map(view.seat_colour, range(view.game.players)))
    for x, forecast in enumerate(forecasts):
        if forecast:
            strength = _STRENGTH_PAST if x <= marked else _STRENGTH_AHEAD
            for y, cell in enumerate(_column(look, colours, forecast, height, strength)):
                canvas.put(x, y, *cell)
    _label_bands(canvas, view, forecasts, marked)
    line = Pen(palette.text, palette.background, bold=True)
    canvas.fill(marked, 0, 1, height, line, "┃")
    return canvas


def _seats_down(forecast: Forecast, slices: int) -> list[int]:
    """Cut a column into slices, and return whose band each lies in."""
    edges = list(accumulate(forecast.chances))[:-1]
    return [bisect(edges, (index + 0.5) / slices) for index in reversed(range(slices))]


@lru_cache(maxsize=1024)
def _column(
    look: Look, colours: tuple[Colour, ...], forecast: Forecast, height: int, strength: float
) -> Sequence[Cell]:
    if not look.coloured:
        shades = look.glyph(_SHADES, _PLAIN_SHADES)
        return [(shades[seat % len(shades)], look.plain) for seat in _seats_down(forecast, height)]
    fine = 1 if look.ascii else len(_EIGHTHS)
    seats, cells = _seats_down(forecast, height * fine), []
    for y in range(height):
        # A character has two colours, so a third band within it gives way.
        slices = seats[y * fine : (y + 1) * fine]
        largest = [seat for seat, _ in Counter(slices).most_common(2)]
        upper, lower = max(largest), min(largest)
        pen = Pen(_faded(look, colours[lower], strength), _faded(look, colours[upper], strength))
        cells.append((_EIGHTHS[sum(seat <= lower < upper for seat in slices)], pen))
    return cells


def _faded(look: Look, colour: Colour, strength: float) -> Colour:
    # With 16 colours, a blend might come out as another seat's colour.
    return colour if look.depth is Depth.BASIC else blend(look.palette.panel, colour, strength)


def _label_bands(
    canvas: Canvas, view: BoardView[Any, Any], forecasts: Sequence[Forecast | None], marked: int
) -> None:
    """Put each seat's token where its band is thickest, so that colour does not speak alone."""
    inner = range(1, canvas.width - 1)
    columns = {x: each for x in inner if (each := forecasts[x]) and x != marked}
    for seat in range(view.game.players if columns else 0):
        thickness = {x: each.chances[seat] for x, each in columns.items()}
        x = max(thickness, key=thickness.__getitem__)
        rows = [
            y for y, owner in enumerate(_seats_down(columns[x], canvas.height)) if owner == seat
        ]
        if rows and thickness[x] * canvas.height >= _THINNEST_LABELLED:
            colour = _faded(
                view.look,
                view.seat_colour(seat),
                _STRENGTH_PAST if x <= marked else _STRENGTH_AHEAD,
            )
            pen = Pen(ink_on(colour), colour, bold=True)
            canvas.put(x, rows[len(rows) // 2], view.token(seat), pen)
