"""The whole board, still or with a piece on its way."""

from collections.abc import Iterator, Mapping

from parlour.games.chess.state import EMPTY, FILES, RANKS, State, ends
from parlour_tui.boards.chess.tiles import Mark, paint_piece, paint_tile
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.look import Look


def to_square(index: int) -> Square:
    """Return the row and column of one of the game's squares."""
    return 7 - index // 8, index % 8


def to_index(square: Square) -> int:
    """Return the game's number for a row and column."""
    return (7 - square[0]) * 8 + square[1]


def paint_board(
    pieces: Mapping[int, str], marks: Mapping[int, Mark], squares: Squares, look: Look
) -> Canvas:
    """Paint every square."""
    canvas = squares.blank(look, RANKS[::-1], FILES)
    size = squares.square_width, squares.square_height
    for square in squares:
        index, is_light = to_index(square), sum(square) % 2 == 0
        tile = paint_tile(pieces[index], is_light, marks.get(index, Mark.NONE), size, look)
        canvas.paste(*squares.corner(square), tile)
    return canvas


def paint_slide(before: State, move: str, progress: float, squares: Squares, look: Look) -> Canvas:
    """Paint a move part of the way through. What it takes stays until it arrives."""
    pieces = dict(enumerate(before.position.pieces()))
    slides = [(pieces[source], source, target) for source, target in _slides(before, move)]
    pieces |= {source: EMPTY for _, source, _ in slides}
    canvas = paint_board(pieces, dict.fromkeys(ends(move), Mark.LAST), squares, look)
    share, size = progress * (2 - progress), (squares.square_width, squares.square_height)
    for piece, source, target in slides:
        start, end = squares.corner(to_square(source)), squares.corner(to_square(target))
        x, y = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
        paint_piece(canvas, x, y, piece, size, look)
    return canvas


def _slides(before: State, move: str) -> Iterator[tuple[int, int]]:
    source, target = ends(move)
    if before.position.piece(source) in "Kk" and abs(target - source) == 2:
        yield source + 3 if target > source else source - 4, (source + target) // 2
    yield source, target
