"""Points and rectangles, in cells."""

from typing import NamedTuple


class Offset(NamedTuple):
    """A column and a row."""

    x: int
    y: int

    def towards(self, other: "Offset", share: float) -> "Offset":
        """Return the point that is a `share` of the way to another."""
        return Offset(*(round(a + (b - a) * share) for a, b in zip(self, other, strict=True)))


class Size(NamedTuple):
    """A number of columns and of rows."""

    width: int
    height: int


class Region(NamedTuple):
    """A rectangle, from its top left corner."""

    x: int
    y: int
    width: int
    height: int

    @property
    def bottom(self) -> int:
        """The first row below it."""
        return self.y + self.height

    def contains(self, x: int, y: int) -> bool:
        """Whether a cell is inside it."""
        return self.x <= x < self.x + self.width and self.y <= y < self.bottom
