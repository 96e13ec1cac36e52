"""Shows a match of pieces in a row."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt

from parlour.games.in_a_row.board import EMPTY
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.notation import write_move
from parlour.games.in_a_row.state import Placed, State
from parlour_tui.boards.grid import GridView
from parlour_tui.boards.in_a_row import pieces, stones
from parlour_tui.boards.in_a_row.layout import Layout, fit_layout, has_stones
from parlour_tui.boards.in_a_row.picture import Picture
from parlour_tui.boards.in_a_row.tiles import paint_waiting
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.squares import Square
from parlour_tui.boards.view import KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour
from parlour_tui.drawing.look import Look

_ONE_ROW_FALL = 0.15
"""The seconds that a disc takes to fall its first row. It speeds up from there."""
_DIGITS = "123456789"


class InARowView(GridView[InARow, State]):
    """The board. Where discs fall, the top square of a column stands for the whole of it."""

    squares: Layout

    def __init__(self, game: InARow, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self.squares = fit_layout(game, look, 0, 0)
        self._picture: Picture | None = None
        choices = game.width * (1 if game.gravity else game.height)
        # With more choices than digits, the 1 of a typed 12 would already be a move.
        self._digits = tuple(_DIGITS[:choices]) if choices <= len(_DIGITS) else ()

    def lay_out(self, scene: Scene[State], width: int, height: int) -> Layout:
        return fit_layout(self.game, self.look, width, height)

    def paint_board(self, scene: Scene[State]) -> Canvas:
        state, layout, look = scene.state, self.squares, self.look
        if not self._picture or (self._picture.layout, self._picture.look) != (layout, look):
            self._picture = Picture(layout, look, bool(self._digits) and not self.game.gravity)
        if falling := self._falling(scene):
            return self._picture.show(falling, {})
        canvas = self._picture.show(state.board.cells, self._landed_marks(scene))
        if layout.lane and scene.seats and not scene.typed:
            canvas.paste(layout.corner(self.cursor)[0], 0, paint_waiting(state.seat, layout, look))
        return canvas

    def duration(self, before: State, after: State) -> float:
        if self.game.gravity and isinstance(after.event, Placed):
            return _ONE_ROW_FALL * sqrt(after.event.cell[0])
        return 0.0

    def first_square(self, scene: Scene[State], seat: int) -> Square:
        return 0 if self.game.gravity else self.game.height // 2, self.game.width // 2

    def squares_in(self, scene: Scene[State], text: str) -> Iterable[Square]:
        if self.game.gravity:
            return [(0, int(number) - 1) for number in re.findall("[0-9]{1,3}", text)]
        return super().squares_in(scene, text)

    def steer(self, scene: Scene[State], across: int, down: int) -> None:
        super().steer(scene, across, 0 if self.game.gravity else down)

    def focus(self, scene: Scene[State]) -> Square:
        if scene.state.placed and not scene.seats:
            return scene.state.placed[-1]
        return (self.game.gravity and scene.state.board.landing(self.cursor[1])) or self.cursor

    def press(self, scene: Scene[State], key: str) -> Move | None:
        if key in self._digits:
            self.follow(scene)
            return self.pick(scene, divmod(int(key) - 1, self.game.width))
        return super().press(scene, key)

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        falls, glyph = self.game.gravity, self.look.glyph
        arrows = KeyHint(glyph("←→" if falls else "←↑↓→", "Arrows"), "cursor")
        enter = KeyHint("Enter", "drop" if falls else "place")
        if not self._digits:
            return arrows, enter
        return arrows, enter, KeyHint(f"1-{self._digits[-1]}", "column" if falls else "cell")

    def example(self, scene: Scene[State]) -> str:
        return write_move(self.first_square(scene, 0), self.game.gravity)

    def token(self, seat: int) -> str:
        return (stones.token if has_stones(self.game) else pieces.token)(seat, self.look)

    def seat_colour(self, seat: int) -> Colour:
        if has_stones(self.game):
            return stones.colour_of(seat, self.look)
        return super().seat_colour(seat)

    def _landed_marks(self, scene: Scene[State]) -> dict[Square, Mark]:
        """Return the marks, with those of a column on the square where its next disc lands."""
        state = scene.state
        marks: dict[Square, Mark] = defaultdict(lambda: Mark.NONE)
        for square, mark in self.marks(scene).items():
            if landing := state.board.landing(square[1]) if self.game.gravity else square:
                marks[landing] = mark
        for square in state.line:
            marks[square] |= Mark.WON
        for square in state.placed[-1:]:
            marks[square] |= Mark.LAST
        return marks

    def _falling(self, scene: Scene[State]) -> bytes | None:
        """Return the cells with the new disc on its way down, while it is."""
        event, width = scene.state.event, self.game.width
        moving = self.game.gravity and scene.before is not None and scene.progress < 1
        if not (moving and isinstance(event, Placed)):
            return None
        row, column = event.cell
        cells = bytearray(scene.state.board.cells)
        cells[row * width + column] = EMPTY
        cells[round(row * scene.progress**2) * width + column] = event.seat
        return bytes(cells)
