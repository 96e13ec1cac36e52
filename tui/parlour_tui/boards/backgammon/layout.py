"""Where the parts of the board lie, at any size."""

from typing import NamedTuple, Self

from parlour.games.backgammon.position import BAR, OFF

BAR_COLUMN, TRAY_COLUMN = 6, 13

_SIZES = (
    *((10, 5, 5), (8, 4, 5), (6, 3, 4), (4, 2, 4), (3, 2, 4)),
    *((4, 1, 4), (3, 1, 3), (2, 1, 2), (1, 1, 1)),
)
"""A chequer's width and height, and the shortest stack worth having of those. The best is first."""


class Spot(NamedTuple):
    """A point, or half of the bar or of the tray."""

    column: int
    is_top: bool

    @classmethod
    def of(cls, point: int, is_near: bool) -> Self:
        """Return the spot of one side's point. The near side's home is at the bottom right."""
        if point in (BAR, OFF):
            return cls(BAR_COLUMN if point else TRAY_COLUMN, is_near == bool(point))
        column = point - 13 if point > 12 else 12 - point
        return cls(column + (column >= BAR_COLUMN), is_near == (point > 12))

    def point(self, is_near: bool) -> int:
        """Return what one side calls it. Both halves of the bar are the bar."""
        if self.column in (BAR_COLUMN, TRAY_COLUMN):
            return BAR if self.column == BAR_COLUMN else OFF
        column = self.column - (self.column > BAR_COLUMN)
        return 13 + column if self.is_top == is_near else 12 - column


SPOTS = [Spot(column, is_top) for is_top in (True, False) for column in range(TRAY_COLUMN + 1)]


class Layout(NamedTuple):
    """The sizes of the parts, in cells."""

    point: int
    chequer: int
    """The height of one."""
    stack: int
    """How many a point shows."""
    band: int
    """The rows between the points, where the dice fall."""
    bar: int
    rim: int

    @classmethod
    def fit(cls, width: int, height: int) -> Self:
        """Return the largest that fits."""
        for point, chequer, fewest in _SIZES:
            spare, rows = width - 12 * point, height - 2
            bar = max(min(point, spare // 2), 1)
            most, least_band = 5 if point > 3 else 6, 5 if chequer > 2 else chequer
            stack = min((rows - least_band) // 2 // chequer, most)
            if stack >= fewest and bar >= min(point, max(point - 1, 2)):
                break
        stack = max(stack, 1)
        band = min(rows - 2 * stack * chequer, 5 if point > 4 or chequer > 1 else 3)
        return cls(point, chequer, stack, max(band, 0), bar, min(max(spare - 2 * bar, 0) // 3, 2))

    @property
    def depth(self) -> int:
        """The height of a point."""
        return self.stack * self.chequer

    @property
    def half(self) -> int:
        """The width of six points."""
        return 6 * self.point

    @property
    def size(self) -> tuple[int, int]:
        """That of the whole board, with a row for numbers above and below."""
        return self.left(TRAY_COLUMN) + self.bar + self.rim, 2 * self.depth + self.band + 2

    def left(self, column: int) -> int:
        """Return where a column begins."""
        x = self.rim + column * self.point + (self.bar - self.point if column > BAR_COLUMN else 0)
        return x + self.rim if column == TRAY_COLUMN else x

    def width(self, column: int) -> int:
        """Return how wide a column is."""
        return self.bar if column in (BAR_COLUMN, TRAY_COLUMN) else self.point

    def corner(self, spot: Spot) -> tuple[int, int]:
        """Return the top left of a spot."""
        return self.left(spot.column), 1 if spot.is_top else 1 + self.depth + self.band

    def row(self, spot: Spot, place: int) -> int:
        """Return how far down a spot the chequer lies that has so many beneath it.

        Points fill from the edge. The bar fills from the middle, and leaves its ends to the cube.
        """
        offset = min(place, self.room(spot) - 1) * self.chequer
        is_downwards = spot.is_top != (spot.column == BAR_COLUMN)
        return offset if is_downwards else self.depth - self.chequer - offset

    def room(self, spot: Spot) -> int:
        """Return how many chequers a spot shows."""
        return max(self.stack - 2, 1) if spot.column == BAR_COLUMN else self.stack

    def spot_at(self, x: int, y: int) -> Spot | None:
        """Return the spot at a cell, or the nearest, if the cell is on the board."""
        width, height = self.size
        if not (0 <= x < width and 0 <= y < height):
            return None
        column = max((n for n in range(TRAY_COLUMN + 1) if self.left(n) <= x), default=0)
        return Spot(column, y < height / 2)
