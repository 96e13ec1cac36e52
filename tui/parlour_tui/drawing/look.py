"""What one player's terminal can show, and in which colours."""

from dataclasses import dataclass
from enum import StrEnum

from parlour_tui.drawing.canvas import Pen
from parlour_tui.drawing.palette import Palette, ink_on


class Depth(StrEnum):
    """How many colours a terminal has."""

    TRUE = "true"
    EXTENDED = "256"
    BASIC = "16"
    NONE = "none"


@dataclass(frozen=True)
class Look:
    """All that a painter needs to know about the viewer. It is hashable, to key caches."""

    palette: Palette
    depth: Depth = Depth.TRUE
    ascii: bool = False

    @property
    def coloured(self) -> bool:
        """Whether colours show. If not, only shapes, bold, reverse and underline do."""
        return self.depth is not Depth.NONE

    @property
    def blends(self) -> bool:
        """Whether a blend shows as itself, and so the two colours of a checkered board differ."""
        return self.depth in (Depth.TRUE, Depth.EXTENDED)

    @property
    def has_shapes(self) -> bool:
        """Whether solid shapes can be drawn, which takes colours and block characters."""
        return self.coloured and not self.ascii

    @property
    def plain(self) -> Pen:
        """Ordinary text on the background."""
        return Pen(self.palette.text, self.palette.background)

    def glyph(self, fancy: str, plain: str) -> str:
        """Return `fancy`, or `plain` where only ASCII can be drawn."""
        return plain if self.ascii else fancy

    def chip(self, colour: str) -> Pen:
        """Return a pen for bold letters on a solid colour, which stands out even without one."""
        return Pen(ink_on(colour), colour, bold=True, reverse=not self.coloured)
