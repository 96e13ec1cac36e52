"""The whole board, still or with a piece on its way."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from parlour.games.chess.state import EMPTY, FILES, RANKS, Position, State, ends
from parlour_tui.boards.chess.tiles import paint_piece, paint_tile
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.mosaic import Mosaic
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.look import Look


def to_square(index: int) -> Square:
    """Return the row and column of one of the game's squares."""
    return 7 - index // 8, index % 8


def to_index(square: Square) -> int:
    """Return the game's number for a row and column."""
    return (7 - square[0]) * 8 + square[1]


@lru_cache(maxsize=64)
def pieces_of(position: Position) -> Mapping[Square, str]:
    """Return what stands on each square."""
    return {to_square(index): piece for index, piece in enumerate(position.pieces())}


class Picture:
    """One viewer's picture of the board."""

    def __init__(self) -> None:
        self._mosaic = Mosaic(paint_tile)

    def still(
        self,
        pieces: Mapping[Square, str],
        marks: Mapping[Square, Mark],
        squares: Squares,
        look: Look,
    ) -> Canvas:
        """Paint every square."""
        unmarked = Mark.NONE
        tiles = {
            square: (piece, sum(square) % 2 == 0, marks.get(square, unmarked))
            for square, piece in pieces.items()
        }
        canvas = self._mosaic.show(tiles, squares, look)
        squares.label(canvas, look, RANKS[::-1], FILES)
        return canvas

    def sliding(
        self, before: State, move: str, progress: float, squares: Squares, look: Look
    ) -> Canvas:
        """Paint a move part of the way through. What it takes stays until it arrives."""
        pieces = pieces_of(before.position)
        slides = {to_square(source): to_square(target) for source, target in _slides(before, move)}
        marks = dict.fromkeys(map(to_square, ends(move)), Mark.LAST)
        canvas = self.still({**pieces, **dict.fromkeys(slides, EMPTY)}, marks, squares, look)
        for source, target in slides.items():
            x, y = squares.between(source, target, progress * (2 - progress))
            paint_piece(canvas, x, y, pieces[source], squares.size, look)
        return canvas


def _slides(before: State, move: str) -> Iterator[tuple[int, int]]:
    source, target = ends(move)
    king, other = map(before.position.piece, (source, target))
    is_onto_rook = king + other in ("KR", "kr")
    if is_onto_rook or (king in "Kk" and abs(target - source) == 2):
        home, is_short = source & 56, target > source
        yield target if is_onto_rook else home + 7 * is_short, home + (5 if is_short else 3)
        target = home + (6 if is_short else 2)
    yield source, target
