"""What lies between the points, on each half of the board: dice, buttons or a few words."""

from collections.abc import Sequence

from parlour.games.backgammon.position import Dice
from parlour_tui.boards.backgammon import pieces
from parlour_tui.boards.backgammon.inks import inks_for
from parlour_tui.boards.backgammon.layout import BAR_COLUMN, Layout
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend, ink_on


class Middle:
    """Paints between the points of a board. The near side's dice fall on the right."""

    def __init__(self, canvas: Canvas, layout: Layout, look: Look) -> None:
        self._canvas, self._layout, self._look = canvas, layout, look
        self._inks = inks_for(look)

    def dice(self, is_right: bool, seat: int, dice: Dice, left: Dice) -> None:
        """Paint a roll. A die that is played is faint, and a double says how often it is left."""
        look, layout, inks = self._look, self._layout, self._inks
        faint = blend(inks.felt, inks.chequers[0], 0.3) if look.blends else look.palette.panel
        pens = {True: look.chip(inks.chequers[seat]), False: Pen(inks.felt, faint)}
        is_double, rows = dice[0] == dice[1], layout.band if layout.half >= 18 else 1
        rows = rows if layout.half > 24 else min(rows, 3)
        unplayed = [len(left) > 2, bool(left)] if is_double else [die in left for die in dice]
        parts = [
            pieces.die(face, rows, pens[is_due], look)
            if is_due or look.coloured
            else self._words(f"({face})")
            for face, is_due in zip(dice, unplayed, strict=True)
        ]
        if is_double and left and layout.half >= 18:
            parts.append(self._words(f"×{len(left)}"))
        self._row(is_right, parts)

    def buttons(self, is_right: bool, words: Sequence[str], focus: str | None) -> dict[str, range]:
        """Paint buttons, and return the columns of each."""
        look, rows, parts = self._look, 3 if self._layout.band >= 3 else 1, []
        for word in words:
            text = f"[{word.title()}]" if word == focus else f" {word.title()} "
            colour = self._inks.cursor if word == focus else self._inks.quiet
            width = len(text) + (2 if self._layout.half >= 24 else 0)
            parts.append(
                pieces.block(text, (width, rows), look.chip(colour), self._inks.felt, look)
            )
        return dict(zip(words, self._row(is_right, parts), strict=True))

    def say(self, is_right: bool, text: str) -> None:
        """Paint a few words, if they fit."""
        if len(text) <= self._layout.half:
            self._row(is_right, [self._words(text)])

    def _words(self, text: str) -> Canvas:
        pen = Pen(ink_on(self._inks.felt), self._inks.felt, bold=True)
        canvas = Canvas(len(text), 1, pen)
        canvas.text(0, 0, text, pen)
        return canvas

    def _row(self, is_right: bool, parts: Sequence[Canvas]) -> list[range]:
        layout, columns = self._layout, []
        gap = 2 if layout.half >= 24 else 1 if layout.half > 6 else 0
        width = sum(part.width + gap for part in parts) - gap
        x = layout.left(BAR_COLUMN + 1 if is_right else 0) + (layout.half - width) // 2
        for part in parts:
            if layout.band:
                self._canvas.paste(x, 1 + layout.depth + (layout.band - part.height) // 2, part)
            columns.append(range(x, x + part.width))
            x += part.width + gap
        return columns
