"""Shows a match of Reversi, and turns keys and clicks into moves."""

from collections.abc import Sequence

from parlour.games.reversi import Reversi, State
from parlour.games.reversi.board import COLUMNS, NAMES, ROWS, SIDE, SQUARES
from parlour.games.reversi.state import BLACK, WHITE
from parlour.games.reversi.words import COLOURS, SIGNS
from parlour_tui.boards.reversi import wave
from parlour_tui.boards.reversi.colours import colours_for
from parlour_tui.boards.reversi.tiles import Tile, draws_discs, paint_tile
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.boards.view import BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look


class ReversiView(BoardView[Reversi, State]):
    """The board, with a cursor, and a bar that shows who holds how much of it."""

    def __init__(self, game: Reversi, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self._cursor: Square = divmod(SQUARES["d3"], SIDE)
        self._is_new = True
        self._hint: str | None = None
        self._squares, self._drawn_look = Squares.fit(0, 0), look
        self._canvas = self._squares.blank(look, ROWS, COLUMNS)
        self._drawn: dict[Square, Tile] = {}

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        squares = Squares.fit(width, height)
        if (squares, self.look) != (self._squares, self._drawn_look):
            self._squares, self._drawn_look, self._drawn = squares, self.look, {}
            self._canvas = squares.blank(self.look, ROWS, COLUMNS)
        self._follow_hint(scene)
        for square, tile in zip(squares, self._tiles(scene), strict=True):
            if self._drawn.get(square) != tile:
                self._drawn[square] = tile
                picture = paint_tile(tile, squares.square_width, squares.square_height, self.look)
                self._canvas.paste(*squares.corner(square), picture)
        return self._canvas.crop(0, 0, max(width, 0), max(height, 0))

    def paint_panel(self, scene: Scene[State], width: int, height: int) -> Canvas:
        palette, colours, counts = self.look.palette, colours_for(self.look), self._counts(scene)
        canvas = Canvas(width, min(height, 2), Pen(palette.text, palette.surface))
        black, white = (round(width * count / SIDE**2) for count in counts)
        canvas.fill(0, 0, width, 1, Pen(palette.text, colours.cloth[0]))
        for seat, x, length in ((BLACK, 0, black), (WHITE, width - white, white)):
            pen = Pen(colours.discs[seat], colours.cloth[0])
            canvas.fill(x, 0, length, 1, pen, "▬" if draws_discs(self.look) else SIGNS[seat])
        left, right = f"{COLOURS[BLACK]} {counts[BLACK]}", f"{counts[WHITE]} {COLOURS[WHITE]}"
        canvas.text(0, 1, left, Pen(palette.text))
        canvas.text(width - len(right), 1, right, Pen(palette.text))
        return canvas

    def duration(self, before: State, after: State) -> float:
        return wave.duration(after)

    def press(self, scene: Scene[State], key: str) -> Move | None:
        self._follow_hint(scene)
        if key in ("enter", "space"):
            return self._choose(scene)
        self._is_new, self._cursor = False, self._squares.step(self._cursor, key)
        return None

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        if (square := self._squares.square_at(x, y)) is None:
            return None
        self._cursor = square
        return self._choose(scene)

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        return KeyHint(self.look.glyph("←↑↓→", "Arrows"), "move"), KeyHint("Enter", "place")

    def token(self, seat: int) -> str:
        return COLOURS[seat][0] if draws_discs(self.look) else SIGNS[seat]

    def seat_colour(self, seat: int) -> Colour:
        return colours_for(self.look).discs[seat]

    def _follow_hint(self, scene: Scene[State]) -> None:
        """Start on a legal square, and go to a new hint, so that Enter takes the advice."""
        if self._is_new and scene.seats and (legal := scene.state.legal):
            self._is_new, self._cursor = False, divmod((legal & -legal).bit_length() - 1, SIDE)
        if scene.hint != self._hint and scene.hint in SQUARES:
            self._cursor = divmod(SQUARES[scene.hint], SIDE)
        self._hint = scene.hint

    def _choose(self, scene: Scene[State]) -> Move | None:
        """Offer even a square that traps nothing, since its refusal teaches the rule."""
        row, column = self._cursor
        move = self.game.forced_move(scene.state) or NAMES[row * SIDE + column]
        return Move(scene.state.seat, move) if scene.seats else None

    def _discs(self, scene: Scene[State]) -> list[tuple[int | None, int]]:
        """Return the seat that each square shows just now, and the tilt of its disc."""
        turning = wave.turning(scene.state, scene.progress) if _is_moving(scene) else {}
        return [turning.get(square) or (scene.state.owner(square), 0) for square in range(SIDE**2)]

    def _counts(self, scene: Scene[State]) -> tuple[int, int]:
        shown = [owner for owner, _ in self._discs(scene)]
        return shown.count(BLACK), shown.count(WHITE)

    def _tiles(self, scene: Scene[State]) -> list[Tile]:
        state = scene.state
        legal = state.legal if scene.seats and not _is_moving(scene) else 0
        plays = bool(scene.seats or scene.own_seats) and not state.is_over
        return [
            Tile(
                is_odd=(square // SIDE + square) % 2 == 1,
                owner=owner,
                tilt=tilt,
                legal_for=state.seat if legal >> square & 1 else None,
                is_last=square == state.last,
                is_hint=NAMES[square] == scene.hint,
                has_cursor=plays and divmod(square, SIDE) == self._cursor,
            )
            for square, (owner, tilt) in enumerate(self._discs(scene))
        ]


def _is_moving(scene: Scene[State]) -> bool:
    return scene.before is not None and scene.progress < 1
