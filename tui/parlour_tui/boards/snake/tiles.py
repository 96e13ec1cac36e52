"""The board in whole characters: at the usual small size, and at any size in ASCII."""

from collections.abc import Iterable

from parlour.games.snake.board import Board, Cell
from parlour_tui.boards.snake.inks import TOKENS, Inks
from parlour_tui.boards.snake.pieces import Figure, Food, Head, Pieces, Segment
from parlour_tui.boards.snake.skin import Skin, pen_for
from parlour_tui.drawing.canvas import Colour, Pen

_EYES = {"up": "••", "down": "••", "left": ": ", "right": " :"}
ARROWS = {"up": "▲^", "down": "▼v", "left": "◀<", "right": "▶>"}
# Each seat's marks for running across, running up or down, and the four turns.
_SPINES = ("━┃┏┓┗┛", "═║╔╗╚╝", "─│╭╮╰╯", "┅┇┏┓┗┛")
_ASCII_SPINES = ("-|++++", "=H####", "~!****", ".:oooo")


class TileSkin(Skin):
    """Each cell is a tile of its own, so `pitch` is even."""

    def __init__(self, board: Board, inks: Inks, pitch: int) -> None:
        super().__init__(board, inks, pitch)
        self._figures: dict[Cell, Figure] = {}
        # Blocks carry no pattern, so rivals that have no colour need lines.
        self._in_blocks = not inks.look.ascii and (inks.look.coloured or not inks.is_duel)

    @property
    def size(self) -> tuple[int, int]:
        return self.board.width * self.pitch + 2, self.board.height * self.pitch // 2 + 2

    def _clear(self) -> None:
        look, window, canvas = self.inks.look, self._window, self._canvas
        width, height = self.size
        pen, x, y = pen_for(look.palette.frame, look.palette.background), -window.x, -window.y
        for side in (x, x + width - 1):
            canvas.fill(side, y + 1, 1, height - 2, pen, look.glyph("█", "#"))
        canvas.fill(x, y, width, 1, pen, look.glyph("▄", "#"))
        canvas.fill(x, y + height - 1, width, 1, pen, look.glyph("▀", "#"))
        rows = _in_view(window.y, window.height, self.pitch // 2, self.board.height)
        for row in rows:
            for col in _in_view(window.x, window.width, self.pitch, self.board.width):
                self._draw(row * self.board.width + col, None, None)

    def _update(self, pieces: Pieces, cells: Iterable[Cell]) -> None:
        before, self._figures = self._figures, pieces.figures()
        for cell in {*cells, *before, *self._figures}:
            self._draw(cell, pieces.segment(cell), self._figures.get(cell))

    def _draw(self, cell: Cell, segment: Segment | None, figure: Figure | None) -> None:
        row, col = self.board.position(cell)
        x, y, floor = 1 + col * self.pitch, 1 + row * self.pitch // 2, self.inks.floor(row, col)
        text, pen = self._mark(segment, figure, floor)
        if self.pitch == 2:
            self._put(x, y, text[0], pen)
            self._put(x + 1, y, text[1], pen)
            return
        # A larger tile keeps its last row and two columns as a gap, bridged where the snake joins.
        blank = pen_for(floor, floor)
        bridge = self._mark(segment, None, floor)[1]
        text, pen = text.center(self.pitch - 2), pen._replace(reverse=bool(segment or figure))
        for down in range(self.pitch // 2):
            for across in range(self.pitch):
                below, beside = down == self.pitch // 2 - 1, across >= self.pitch - 2
                if not (below or beside):
                    self._put(x + across, y + down, " " if down else text[across], pen)
                elif segment and below != beside and segment.joins("down" if below else "right"):
                    self._put(x + across, y + down, " ", bridge)
                else:
                    self._put(x + across, y + down, " ", blank)

    def _mark(
        self, segment: Segment | None, figure: Figure | None, floor: Colour
    ) -> tuple[str, Pen]:
        """Return the two characters that stand for a cell's contents."""
        inks, look = self.inks, self.inks.look
        if isinstance(figure, Food):
            return look.glyph("⢾⡷", "()"), pen_for(inks.food, floor)
        if figure:
            colour = inks.head(figure.seat, dead=figure.dead)
            return self._face(figure), pen_for(colour, floor, reverse=segment is not None)
        if not segment:
            return "  ", pen_for(floor, floor)
        colour, seat = inks.body(segment.seat, dead=segment.dead), segment.seat
        if self.pitch > 2:
            return (TOKENS[seat].lower() if inks.is_duel else " ") + " ", pen_for(
                colour, floor, reverse=True
            )
        if self._in_blocks:
            return _blocks(segment), pen_for(colour, floor)
        marks = look.glyph(_SPINES[seat], _ASCII_SPINES[seat])
        return _spine(segment, marks), pen_for(colour, floor, reverse=look.coloured)

    def _face(self, head: Head) -> str:
        look, token = self.inks.look, TOKENS[head.seat]
        if head.dead:
            return token + look.glyph("×", "x") if self.inks.is_duel else look.glyph("××", "xx")
        arrow = look.glyph(*ARROWS[head.heading])
        if self.inks.is_duel:
            return arrow + token if head.heading == "left" else token + arrow
        return look.glyph(_EYES[head.heading], arrow * 2)


def _blocks(segment: Segment) -> str:
    """Draw three quarters of a cell, so that runs which lie side by side stay apart."""
    if segment.joins("up"):
        return "█▆" if segment.joins("right") else "█▌"
    return "▆▆" if segment.joins("right") else "▆▖"


def _spine(segment: Segment, marks: str) -> str:
    left, right, up, down = map(segment.joins, ("left", "right", "up", "down"))
    index = 2 + left + 2 * up if (left or right) and (up or down) else up or down
    return marks[index] + (marks[0] if right else " ")


def _in_view(start: int, span: int, step: int, count: int) -> range:
    """Return the rows or columns of cells that a window shows at least a part of."""
    return range(max((start - 1) // step, 0), min((start + span) // step + 1, count))
