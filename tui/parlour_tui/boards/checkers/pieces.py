"""Men and kings, at every size."""

from functools import lru_cache

from parlour.games.checkers.position import BLACK, Piece
from parlour.games.checkers.words import sign_of
from parlour_tui.boards.checkers.inks import inks_for
from parlour_tui.boards.in_a_row.pieces import paint_round
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look

_CROWNS = {
    3: ("▙█▟",),
    4: ("▙▗█▖▟", "▜███▛"),
    5: ("▖ ▄ ▗", "█▟█▙█", "▀▀▀▀▀"),
    6: ("▖  ▄  ▗", "█▄▟█▙▄█", "▜█████▛"),
}
"""By the height of the square."""


@lru_cache(maxsize=256)
def paint_piece(piece: Piece, width: int, height: int, paper: Colour, look: Look) -> Canvas:
    """Return a square with a piece on it. The caller must not change it."""
    tile = Canvas(width, height, Pen(look.palette.text, paper))
    if not look.has_shapes:
        _paint_lettered(tile, piece, look)
        return tile
    inks = inks_for(look)
    colour, crown = inks.pieces[piece.seat], inks.crowns[piece.seat]
    paint_round(tile, colour, paper)
    if piece.is_king and height == 1:
        tile.centre(0, "♛", Pen(crown, colour, bold=True))
    elif piece.is_king and height == 2:  # A crown will not fit on the disc, so it is its top half.
        tile.centre(0, "▙▂▆▂▟", Pen(inks.crowns[BLACK], paper))
    elif piece.is_king:
        lines = _CROWNS[min(height, max(_CROWNS))]
        for y, line in enumerate(lines, (height - len(lines)) // 2):
            tile.centre(y, line, Pen(crown, colour))
    elif height >= 4:
        ridge = Canvas(width - 4, height - 2, Pen(colour, colour))
        paint_round(ridge, inks.ridges[piece.seat], colour)
        for y, row in enumerate(ridge.rows, 1):
            for x, (char, pen) in enumerate(row, 2):
                if pen.fg != colour and tile.rows[y][x][0] == " ":
                    tile.put(x, y, char, pen)
    return tile


def _paint_lettered(tile: Canvas, piece: Piece, look: Look) -> None:
    """Paint a block with the piece's letter. Without colours, Black's is only an outline."""
    pen = look.chip(inks_for(look).pieces[piece.seat])
    width, height = max(tile.width - 2 - 2 * (tile.width > 7), 3), tile.height - (tile.height > 3)
    lines = [" " * width] * height
    if piece.seat == BLACK and not look.coloured:
        pen, inner = pen._replace(reverse=False), width - 2
        box = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (height - 2), f"╰{'─' * inner}╯"]
        lines = box if height > 1 else ["( )"]
    for y, line in enumerate(lines):
        tile.centre(y, line, pen)
    if piece.is_king and height > 1:
        tile.centre(height // 2 - 1, "\\^/", pen)
    tile.centre(height // 2, sign_of(piece), pen)
