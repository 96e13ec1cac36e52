"""Painting a checkers board.

Only light squares lie beside a dark one, so outlines go there, and never hide a piece.
"""

from collections.abc import Mapping
from functools import lru_cache

from parlour.games.checkers.position import SQUARES, WHITE, Piece, cell_of
from parlour_tui.boards.checkers.inks import inks_for
from parlour_tui.boards.checkers.pieces import paint_piece, stamp
from parlour_tui.boards.in_a_row.pieces import paint_round
from parlour_tui.boards.squares import Squares
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import ink_on

MARGIN = 3, 2
"""The columns and rows that the border and the caption add to the right and below."""


class Picture:
    """One frame: the empty board, and then whatever is painted on it."""

    def __init__(self, squares: Squares, look: Look) -> None:
        self._squares, self._look, self.inks = squares, look, inks_for(look)
        self._size = squares.square_width, squares.square_height
        self.canvas = _empty_board(squares, look).copy()

    def place(self, pieces: Mapping[int, Piece], papers: Mapping[int, Colour]) -> None:
        """Paint the pieces, and give some squares another colour."""
        for square in {*pieces, *papers}:
            paper, (x, y) = papers.get(square, self.inks.dark), self._corner(square)
            if piece := pieces.get(square):
                self.canvas.paste(x, y, paint_piece(piece, *self._size, paper, self._look))
            elif paper != self.inks.dark:
                self.canvas.fill(x, y, *self._size, Pen(paper, paper))
                _number(self.canvas, self._squares, square, Pen(ink_on(paper)))

    def slide(self, piece: Piece, start: int, end: int, share: float) -> None:
        """Paint a piece part of the way from one square to another."""
        (x, y), (end_x, end_y) = self._corner(start), self._corner(end)
        tile = paint_piece(piece, *self._size, self.inks.dark, self._look)
        left, top = round(x + (end_x - x) * share), round(y + (end_y - y) * share)
        stamp(self.canvas, left, top, tile, self.inks.dark)

    def sign(self, square: int, char: str, colour: Colour) -> None:
        """Paint a sign in the middle of a square."""
        (x, y), (width, height) = self._corner(square), self._size
        if height == 1:
            self.canvas.text(x, y, " " * width, Pen(colour))
        self.canvas.put(x + width // 2, y + height // 2, char, Pen(colour, bold=True))

    def target(self, square: int) -> None:
        """Mark a square on which the chosen piece may land."""
        (x, y), (width, height), look = self._corner(square), self._size, self._look
        if height < 4 or look.ascii or not look.coloured:
            self.sign(square, look.glyph("●", "*"), self.inks.pieces[WHITE])
            return
        paper, rows = self.inks.dark, 2 - height % 2
        dot = Canvas(2 * rows + 1, rows, Pen(paper, paper))
        paint_round(dot, self.inks.number, paper)
        stamp(self.canvas, x + (width - dot.width) // 2, y + (height - rows) // 2, dot, paper)

    def outline(self, square: int, colour: Colour, sides: str) -> None:
        """Frame a square. `sides` tell one kind of frame from another without their colour."""
        (x, y), (width, height), look = self._corner(square), self._size, self._look
        if look.coloured and not look.ascii:
            for line in range(y, y + height):
                self.canvas.put(x - 1, line, "█", Pen(colour))
                self.canvas.put(x + width, line, "█", Pen(colour))
            self.canvas.text(x, y - 1, "▄" * width, Pen(colour))
            self.canvas.text(x, y + height, "▀" * width, Pen(colour))
        lines = range(y, y + height) if look.ascii or not look.coloured else [y + height // 2]
        for line in lines:
            self.canvas.put(x - 1, line, sides[0], look.chip(colour))
            self.canvas.put(x + width, line, sides[1], look.chip(colour))

    def caption(self, text: str, pen: Pen) -> None:
        """Write a line beneath the board."""
        self.canvas.centre(self.canvas.height - 1, text, pen)

    def _corner(self, square: int) -> tuple[int, int]:
        return self._squares.corner(cell_of(square))


@lru_cache(maxsize=16)
def _empty_board(squares: Squares, look: Look) -> Canvas:
    inks, size = inks_for(look), (squares.square_width, squares.square_height)
    canvas = Canvas(squares.width + MARGIN[0], squares.height + MARGIN[1], look.plain)
    left, top = min(map(squares.corner, squares))
    width, height = squares.width - left, squares.height - top
    if look.coloured:
        canvas.fill(left - 2, top - 1, width + 4, height + 2, Pen(inks.border, inks.border))
    else:
        lines = [f"╭{'─' * width}╮", *[f"│{' ' * width}│"] * height, f"╰{'─' * width}╯"]
        for y, line in enumerate(lines, top - 1):
            canvas.text(left - 1, y, line, look.plain)
    shade = " " if look.coloured else "░"
    canvas.fill(left, top, width, height, Pen(look.palette.muted, inks.light), shade)
    for square in SQUARES:
        canvas.fill(*squares.corner(cell_of(square)), *size, Pen(inks.number, inks.dark))
        _number(canvas, squares, square, Pen(inks.number))
    return canvas


def _number(canvas: Canvas, squares: Squares, square: int, pen: Pen) -> None:
    if squares.square_height > 1:
        canvas.text(*squares.corner(cell_of(square)), str(square), pen)
