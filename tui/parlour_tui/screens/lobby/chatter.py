"""Who is online, and what they are saying in the lobby."""

from collections.abc import Sequence

from parlour.core.game import Remark
from parlour.hall import ChatLine
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.screens.table.story import paint_story
from parlour_tui.widgets.surface import Surface

_QUIET = (Remark("Nobody has spoken yet. Press T to talk."),)


class Chatter(Surface):
    """Drawn in a frame like those of the lists beside it."""

    DEFAULT_CLASSES = "fill"

    _online: Sequence[str] = ()
    _said: Sequence[ChatLine] = ()

    def show(self, online: Sequence[str], said: Sequence[ChatLine]) -> None:
        """Change what is shown."""
        if (online, said) != (self._online, self._said):
            self._online, self._said = online, said
            self.update()

    def paint(self, width: int, height: int) -> Canvas:
        look, palette = self.look, self.look.palette
        canvas, line = Canvas(width, height, look.plain), Pen(palette.muted, palette.background)
        canvas.fill(0, 0, 1, height, line, "│")
        canvas.fill(width - 1, 0, 1, height, line, "│")
        canvas.text(0, 0, f"╭{'─' * (width - 2)}╮", line)
        canvas.text(0, height - 1, f"╰{'─' * (width - 2)}╯", line)
        title = f" {len(self._online)} online: {', '.join(self._online[:width])} "
        canvas.text(2, 0, title, look.plain, width - 4)
        paint_story(canvas, look, self._said or _QUIET, 2, range(1, height - 1), width - 4)
        return canvas
