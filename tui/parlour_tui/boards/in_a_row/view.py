"""Shows a match of pieces in a row, and turns keys and clicks into moves."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from parlour.games.in_a_row.board import EMPTY, Cell
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.notation import write_move
from parlour.games.in_a_row.state import Placed, State
from parlour_tui.boards.in_a_row import pieces, stones
from parlour_tui.boards.in_a_row.picture import Picture
from parlour_tui.boards.in_a_row.tiles import Mark, paint_waiting
from parlour_tui.boards.in_a_row.tiling import fit_tiling, has_stones
from parlour_tui.boards.view import DIRECTIONS, BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.look import Look

_ONE_ROW_FALL = 0.15
"""The seconds that a disc takes to fall its first row. It speeds up from there."""
_DIGITS = "123456789"


class InARowView(BoardView[InARow, State]):
    """The board, with a cursor that picks a cell, or a column where discs fall."""

    def __init__(self, game: InARow, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self._cursor = (game.height // 2, game.width // 2)
        self._has_cursor = False
        """Somebody who only watches is shown none."""
        self._hint: str | None = None
        self._room: tuple[int, int, Look] | None = None
        self._picture: Picture | None = None
        self._scrolled = (0, 0)
        choices = game.width * (1 if game.gravity else game.height)
        # With more choices than digits, the 1 of a typed 12 would already be a move.
        self._digits = tuple(_DIGITS[:choices]) if choices <= len(_DIGITS) else ()

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        if self._picture is None or self._room != (width, height, self.look):
            tiling = fit_tiling(self.game, self.look, width, height)
            self._picture = Picture(tiling, self.look, bool(self._digits) and not self.game.gravity)
            self._room = (width, height, self.look)
        self._follow(scene)
        state, tiling = scene.state, self._picture.tiling
        if falling := self._falling(scene):
            canvas = self._picture.show(falling, {})
        else:
            canvas = self._picture.show(state.board.cells, self._marks(scene))
            if tiling.lane and scene.seats:
                x, _ = tiling.corner(self._cursor)
                canvas.paste(x, 0, paint_waiting(state.seat, tiling, self.look))

        x, y = tiling.corner(self._focus(scene))
        self._scrolled = (_scroll(x, width, canvas.width), _scroll(y, height, canvas.height))
        if canvas.width > width or canvas.height > height:
            return canvas.crop(*self._scrolled, max(width, 0), max(height, 0))
        return canvas

    def duration(self, before: State, after: State) -> float:
        if self.game.gravity and isinstance(after.event, Placed):
            return _ONE_ROW_FALL * sqrt(after.event.cell[0])
        return 0.0

    def press(self, scene: Scene[State], key: str) -> Move | None:
        self._follow(scene)
        if key in DIRECTIONS:
            (across, down), (row, column) = DIRECTIONS[key], self._cursor
            self._cursor = (
                min(max(row + down, 0), self.game.height - 1),
                min(max(column + across, 0), self.game.width - 1),
            )
        elif key in self._digits:
            return self._choose(scene, divmod(int(key) - 1, self.game.width))
        elif key in ("enter", "space"):
            return self._choose(scene, self._cursor)
        return None

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        left, top = self._scrolled
        cell = self._picture.tiling.cell_at(x + left, y + top) if self._picture else None
        return self._choose(scene, cell) if cell else None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        falls, glyph = self.game.gravity, self.look.glyph
        arrows = KeyHint(glyph("←→" if falls else "←↑↓→", "Arrows"), "move")
        enter = KeyHint("Enter", "drop" if falls else "place")
        if not self._digits:
            return arrows, enter
        return arrows, enter, KeyHint(f"1-{self._digits[-1]}", "column" if falls else "cell")

    def token(self, seat: int) -> str:
        return (stones.token if has_stones(self.game) else pieces.token)(seat, self.look)

    def _follow(self, scene: Scene[State]) -> None:
        """Bring the cursor to a new hint, so that Enter takes the advice."""
        self._has_cursor |= bool(scene.seats)
        if scene.hint != self._hint:
            self._hint = scene.hint
            self._cursor = self._hinted(scene) or self._cursor

    def _hinted(self, scene: Scene[State]) -> Cell | None:
        state = scene.state
        if scene.hint and scene.hint in self.game.moves(state, state.seat):
            return self.game.target(state, scene.hint)
        return None

    def _choose(self, scene: Scene[State], cell: Cell) -> Move | None:
        self._cursor = cell
        if scene.seats and self._target(scene.state):
            return Move(scene.state.seat, write_move(cell, self.game.gravity))
        return None

    def _target(self, state: State) -> Cell | None:
        """Return the cell that playing at the cursor would fill, if it can."""
        if self.game.gravity:
            return state.board.landing(self._cursor[1])
        return self._cursor if state.board.owner(*self._cursor) is None else None

    def _focus(self, scene: Scene[State]) -> Cell:
        """Return the cell to keep in view when the board is too large for the terminal."""
        if scene.seats or not scene.state.placed:
            return self._target(scene.state) or self._cursor
        return scene.state.placed[-1]

    def _marks(self, scene: Scene[State]) -> dict[int, Mark]:
        state = scene.state
        marked = [(cell, Mark.WON) for cell in state.line]
        marked += [(cell, Mark.LAST) for cell in state.placed[-1:]]
        if hinted := self._hinted(scene):
            marked.append((hinted, Mark.HINT))
        if scene.seats and (target := self._target(state)):
            marked.append((target, Mark.CURSOR | Mark.READY))
        elif self._has_cursor and not (self.game.gravity or state.is_over):
            marked.append((self._cursor, Mark.CURSOR))
        marks: dict[int, Mark] = defaultdict(lambda: Mark.NONE)
        for (row, column), mark in marked:
            marks[row * self.game.width + column] |= mark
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


def _scroll(focus: int, room: int, length: int) -> int:
    """Return where a view of `room` starts, to have `focus` near its middle."""
    return max(min(focus - room // 2, length - room), 0)
