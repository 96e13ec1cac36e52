"""Shows a match of Reversi."""

from collections.abc import Mapping, Sequence

from parlour.games.reversi import Reversi, State
from parlour.games.reversi.board import COLUMNS, NAMES, ROWS, SIDE, squares_in
from parlour.games.reversi.state import BLACK, WHITE
from parlour.games.reversi.words import COLOURS, SIGNS
from parlour_tui.boards.grid import GridView, Path, has_turn
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.mosaic import Mosaic
from parlour_tui.boards.reversi import wave
from parlour_tui.boards.reversi.colours import colours_for
from parlour_tui.boards.reversi.tiles import Tile, paint_tile
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.boards.view import KeyHint, Scene
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look


class ReversiView(GridView[Reversi, State]):
    """The board, and a bar that shows who holds how much of it."""

    def __init__(self, game: Reversi, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self.squares = Squares.fit(0, 0)
        self._mosaic = Mosaic(paint_tile)

    def lay_out(self, scene: Scene[State], width: int, height: int) -> Squares:
        return Squares.fit(width, height)

    def paint_board(self, scene: Scene[State]) -> Canvas:
        state, squares, marks = scene.state, self.squares, self.marks(scene)
        legal = state.legal if scene.seats and not _is_moving(scene) else 0
        if state.last is not None:
            marks[divmod(state.last, SIDE)] |= Mark.LAST
        tiles = {}
        for index, (owner, tilt) in enumerate(self._discs(scene)):
            square, legal_for = divmod(index, SIDE), state.seat if legal >> index & 1 else None
            mark = marks.get(square, Mark.NONE)
            tiles[square] = Tile(sum(square) % 2 == 1, owner, tilt, legal_for, mark)
        canvas = self._mosaic.show(tiles, squares, self.look)
        squares.label(canvas, self.look, ROWS, COLUMNS)
        return canvas

    def paint_panel(self, scene: Scene[State], width: int, height: int) -> Canvas:
        palette, colours = self.look.palette, colours_for(self.look)
        shown = [owner for owner, _ in self._discs(scene)]
        counts = shown.count(BLACK), shown.count(WHITE)
        canvas = Canvas(width, min(height, 2), Pen(palette.text, palette.surface))
        black, white = (round(width * count / SIDE**2) for count in counts)
        canvas.fill(0, 0, width, 1, Pen(palette.text, colours.cloth[0]))
        for seat, x, length in ((BLACK, 0, black), (WHITE, width - white, white)):
            pen = Pen(colours.discs[seat], colours.cloth[0])
            canvas.fill(x, 0, length, 1, pen, "▬" if self.look.has_shapes else SIGNS[seat])
        left, right = f"{COLOURS[BLACK]} {counts[BLACK]}", f"{counts[WHITE]} {COLOURS[WHITE]}"
        canvas.text(0, 1, left, Pen(palette.text))
        canvas.text(width - len(right), 1, right, Pen(palette.text))
        return canvas

    def duration(self, before: State, after: State) -> float:
        return wave.duration(after)

    def first_square(self, scene: Scene[State], seat: int) -> Square:
        return divmod(min(squares_in(scene.state.legal), default=0), SIDE)

    def premove_paths(self, scene: Scene[State], seat: int) -> Mapping[Path, str]:
        empty = (index for index in range(SIDE**2) if scene.state.owner(index) is None)
        return {(divmod(index, SIDE),): NAMES[index] for index in empty}

    def other_move(self, scene: Scene[State], square: Square) -> str | None:
        """Offer even a square that traps nothing, since its refusal teaches the rule."""
        move = self.game.forced_move(scene.state) or NAMES[square[0] * SIDE + square[1]]
        return move if has_turn(scene) else None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        return KeyHint(self.look.glyph("←↑↓→", "Arrows"), "cursor"), KeyHint("Enter", "place")

    def example(self, scene: Scene[State]) -> str:
        return "f5"

    def token(self, seat: int) -> str:
        return COLOURS[seat][0] if self.look.has_shapes else SIGNS[seat]

    def seat_colour(self, seat: int) -> Colour:
        return colours_for(self.look).discs[seat]

    def _discs(self, scene: Scene[State]) -> list[tuple[int | None, int]]:
        """Return the seat that each square shows just now, and the tilt of its disc."""
        turning = wave.turning(scene.state, scene.progress) if _is_moving(scene) else {}
        return [turning.get(square) or (scene.state.owner(square), 0) for square in range(SIDE**2)]


def _is_moving(scene: Scene[State]) -> bool:
    return scene.before is not None and scene.progress < 1
