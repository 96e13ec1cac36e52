"""The panel beside the board: its size and rules, and then its problems or its odds."""

from collections.abc import Callable, Sequence

from textual import events

from parlour.bots.ladders.figures import Figures
from parlour.core.text import counted
from parlour.games.ladders.checks import find_warnings
from parlour_tui.boards.view import KeyHint
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.lettering import wrap
from parlour_tui.widgets.surface import Surface
from parlour_tui.workshop.chart import length_chart
from parlour_tui.workshop.odds import OddsFetcher
from parlour_tui.workshop.trial import Trial

_CHART_ROWS = range(4, 13)
_ROWS_FOR_ODDS = 12


class Report(Surface):
    """Written from the top down. What there is no room for is left out."""

    def __init__(self, odds: OddsFetcher, obey: Callable[[str], object]) -> None:
        super().__init__()
        self._obey = obey
        self._odds = odds
        self._trial: Trial | None = None
        self._settings: Sequence[KeyHint] = ()
        self._keys_by_row: dict[int, str] = {}

    def show(self, trial: Trial, settings: Sequence[KeyHint]) -> None:
        """Report on a board, under some lines that each name the command that changes them."""
        self._trial, self._settings = trial, settings
        self.update()

    def on_click(self, event: events.Click) -> None:
        if line := self._keys_by_row.get(event.y):
            self._obey(line)

    def paint(self, width: int, height: int) -> Canvas:
        palette = self.look.palette
        canvas = Canvas(width, height, Pen(palette.text, palette.surface))
        if self._trial is None:
            return canvas
        self._keys_by_row = {}
        y = self._paint_keys(canvas, 0, self._settings)
        if faults := self._trial.faults:
            y = self._paint_heading(canvas, y, counted(len(faults), "problem"), palette.bad)
            self._paint_words(canvas, y, [f"! {fault.message}" for fault in faults], palette.bad)
            return canvas
        warnings = find_warnings(self._trial.board)
        rows = sum(len(wrap(each, width - 2)) + 1 for each in warnings) + _gap(canvas)
        has_room = bool(warnings) and y + _ROWS_FOR_ODDS + rows <= height
        y = self._paint_odds(canvas, y, rows if has_room else 0)
        if has_room:
            y = self._paint_heading(canvas, y, "Worth knowing", palette.muted)
            self._paint_words(canvas, y, warnings, palette.muted)
        return canvas

    def _paint_keys(self, canvas: Canvas, y: int, keys: Sequence[KeyHint]) -> int:
        palette, widest = self.look.palette, max(len(key) for key, _ in keys)
        for key, text in keys:
            x = widest + 2 if key else 1
            canvas.text(1, y, key, Pen(palette.accent, bold=True))
            for line in wrap(text, canvas.width - x - 1):
                canvas.text(x, y, line, Pen(palette.text))
                self._keys_by_row[y], y = key, y + 1
        return y

    def _paint_odds(self, canvas: Canvas, y: int, rows_below: int) -> int:
        palette, figures, is_current = (
            self.look.palette,
            self._odds.figures,
            self._odds.is_current,
        )
        y = self._paint_heading(
            canvas, y, "Turns to finish" if is_current else "Working…", palette.muted
        )
        if figures is None:
            return canvas.height
        pen = Pen(palette.text if is_current else palette.muted, bold=True)
        for label, value in _lines(figures).items():
            canvas.text(1, y, label, Pen(palette.muted), canvas.width - 2)
            canvas.text(canvas.width - 1 - len(value), y, value, pen)
            y += 1
        rows = min(canvas.height - y - rows_below, _CHART_ROWS[-1])
        if rows not in _CHART_ROWS:
            return y
        gap = int(rows > 7)
        canvas.paste(1, y + gap, length_chart(figures, self.look, canvas.width - 2, rows - gap))
        return y + rows

    def _paint_heading(self, canvas: Canvas, y: int, text: str, colour: Colour) -> int:
        palette = self.look.palette
        y += _gap(canvas)
        canvas.fill(1, y, canvas.width - 2, 1, Pen(palette.panel, palette.surface), "─")
        canvas.text(0, y, f" {text} ", Pen(colour, bold=True), canvas.width)
        return y + 1

    def _paint_words(self, canvas: Canvas, y: int, texts: Sequence[str], colour: Colour) -> int:
        room = canvas.height - y
        lines = [line for text in texts[:room] for line in ("", *wrap(text, canvas.width - 2))][1:]
        if len(lines) > room > 0:
            lines[room - 1 :] = ["… ? shows all"]
        for row, line in enumerate(lines, y):
            canvas.text(1, row, line, Pen(colour))
        return y + len(lines)


def _gap(canvas: Canvas) -> int:
    """Return the empty rows above a heading. A small terminal has none to spare."""
    return int(canvas.height > 24)


def _lines(figures: Figures) -> dict[str, str]:
    expected = figures.expected_turns  # A cruel board can need more turns than there are columns.
    lines = {
        "Expected": f"{expected:,.2f}" if expected < 1e4 else f"{expected:.2g}",
        "Fewest": f"{figures.fewest_turns:,}",
    }
    return lines | ({"Half end by": f"{figures.half_by:,}"} if figures.half_by else {})
