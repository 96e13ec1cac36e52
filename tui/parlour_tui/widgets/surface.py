"""A widget that paints a canvas, and sends the terminal only the cells that change."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Self, TypeVar

from rich.ansi import AnsiDecoder
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from parlour_tui.drawing.canvas import Canvas, Cell, Pen
from parlour_tui.drawing.difference import difference
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.output import escape, to_ascii
from parlour_tui.textual_private.screen import PatchedScreen
from parlour_tui.widgets.styled_app import styled

PICTURES_KEPT = 3
"""By a bar, which from turn to turn goes to and fro between two."""
SHARED_PICTURES = 16
"""Those who watch one table are painted one after another, so few need be kept."""

T = TypeVar("T")


class Surface(Widget):
    """For all that moves. It has no border or padding, and only its screen's `cover` may lie on it.

    Textual's compositor costs several milliseconds a frame and rewrites whole lines, so `update`
    goes round it whenever this surface's screen is the one on top.
    """

    ALLOW_SELECT = False

    _difference: Callable[[Canvas, Canvas, int, int, Look], str] = staticmethod(
        lru_cache(SHARED_PICTURES)(difference)
    )
    _canvas: Canvas | None = None
    _shown_at: Region | None = None

    @property
    def look(self) -> Look:
        """What the viewer's terminal can show."""
        return styled(self).look

    def paint(self, width: int, height: int) -> Canvas:
        """Return a canvas of exactly this size, which will not be painted on again."""
        raise NotImplementedError

    def update(self) -> None:
        """Show what `paint` gives now."""
        old, app, region = self._canvas, styled(self), self._shown_at
        is_direct = self.is_attached and self._is_uppermost
        if not (old and region) or (is_direct and region != self.region):
            self.refresh()
        elif (new := self.paint(old.width, old.height)) is not old:
            self._canvas = new
            if is_direct:
                app.write_now(self._difference(old, new, region.x, region.y, app.look))
            elif changed := [y for y, row in enumerate(new.rows) if row != old.rows[y]]:
                super().refresh(*(Region(0, y, new.width, 1) for y in changed))

    @property
    def _is_uppermost(self) -> bool:
        screen, stack = self.screen, self.app.screen_stack
        cover: Widget | None = getattr(screen, "cover", None)
        is_clear = cover in (None, self) or self.styles.dock == "bottom"
        return bool(stack) and screen is stack[-1] and is_clear

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._canvas = None
        return super().refresh(repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas, look, self._shown_at = self._canvas, self.look, self.region
        if canvas is None or (canvas.width, canvas.height) != self.size:
            canvas = self._canvas = self.paint(*self.size)
        return [_strip(tuple(row), look) for row in canvas.crop(*crop).rows]


class Bar(Surface):
    """A surface whose `paint` mostly returns a canvas that it has returned before."""

    def __init__(self) -> None:
        super().__init__()
        self._difference = lru_cache(PICTURES_KEPT)(difference)


class SurfaceScreen(PatchedScreen[T]):
    """A screen that its surfaces cover, so that its own background should cost nothing."""

    def render_lines(self, crop: Region) -> list[Strip]:
        look = styled(self).look
        return [_strip(((" ", look.plain),) * crop.width, look)] * crop.height


class _Row(Strip):
    """Textual's strip caches itself as its only part, and then needs a full collection."""

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        inside = [cut for cut in cuts if cut <= self.cell_length]
        return [self] if inside == [self.cell_length] else super().divide(inside)


@lru_cache(maxsize=512)
def _strip(row: tuple[Cell, ...], look: Look) -> Strip:
    """A strip keeps its escape codes, so a row that many see is encoded once."""
    segments = []
    for pen, cells in groupby(row, key=lambda cell: cell[1]):
        text = "".join([char for char, _ in cells])
        segments.append(Segment(to_ascii(text) if look.ascii else text, _style(pen, look)))
    return _Row(segments, len(row))


@lru_cache(maxsize=4096)
def _style(pen: Pen, look: Look) -> Style:
    """Read a pen's own escape codes, so that both ways to the terminal draw alike."""
    decoder = AnsiDecoder()
    decoder.decode_line(escape(pen, look))
    return decoder.style
