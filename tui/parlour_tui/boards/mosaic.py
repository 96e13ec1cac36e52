"""A board's picture, kept between paints so that only the squares that changed are redrawn."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from parlour_tui.boards.squares import Square, Squares
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.look import Look

T = TypeVar("T")


class Mosaic(Generic[T]):
    """A picture made of tiles. A `T` holds all that decides how one square looks."""

    def __init__(self, paint_tile: Callable[[T, tuple[int, int], Look], Canvas]) -> None:
        self._paint_tile = paint_tile
        self._kept: tuple[Squares, Look, Canvas] | None = None
        self._tiles: dict[Square, T] = {}

    def show(self, tiles: Mapping[Square, T], squares: Squares, look: Look) -> Canvas:
        """Return a new canvas with these tiles."""
        if not self._kept or self._kept[:2] != (squares, look):
            self._kept, self._tiles = (squares, look, Canvas(*squares.extent, look.plain)), {}
        canvas = self._kept[2]
        for square, tile in tiles.items():
            if self._tiles.get(square) != tile:
                self._tiles[square] = tile
                canvas.paste(*squares.corner(square), self._paint_tile(tile, squares.size, look))
        return canvas.copy()
