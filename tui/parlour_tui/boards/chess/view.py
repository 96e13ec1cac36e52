"""Shows a game of chess, and says which squares make its moves."""

from collections.abc import Mapping, Sequence

from parlour.games.chess import Chess, State
from parlour.games.chess.state import BLACK, EMPTY, WHITE
from parlour_tui.boards.chess.captures import captures
from parlour_tui.boards.chess.paths import named_in, paths_of, premoves
from parlour_tui.boards.chess.picture import Picture, pieces_of, to_index, to_square
from parlour_tui.boards.chess.tiles import SIDES, paint_piece
from parlour_tui.boards.grid import GridView, Path
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.boards.view import KeyHint, Scene
from parlour_tui.drawing.canvas import Canvas, Colour
from parlour_tui.drawing.look import Look

_SLIDE_SECONDS = 0.2


class ChessView(GridView[Chess, State]):
    """The board from the side of this keyboard's first seat, or else from White's."""

    can_flip = True

    def __init__(self, game: Chess, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self.squares = Squares.fit(0, 0)
        self._picture = Picture()

    def lay_out(self, scene: Scene[State], width: int, height: int) -> Squares:
        is_black = scene.own_seats[:1] == (BLACK,)
        return Squares.fit(width, height, is_flipped=is_black != self.is_flipped)

    def paint_board(self, scene: Scene[State]) -> Canvas:
        state, squares, look = scene.state, self.squares, self.look
        if scene.before and scene.progress < 1 and (move := _move_between(scene.before, state)):
            return self._picture.sliding(scene.before, move, scene.progress, squares, look)
        pieces = dict(pieces_of(state.position))
        marks, king = self.marks(scene), "K" if state.seat == WHITE else "k"
        for square in named_in(state.last_move or "", state.seat):
            marks[square] |= Mark.LAST
        if state.is_check:
            marks[to_square(state.position.pieces().index(king))] |= Mark.URGENT
        lifted = pieces[self.picked[0]] if self.picked else EMPTY
        if self._is_promoting:
            for path, choice in self.paths(scene).items():
                if path[:2] == self.picked:
                    pieces[path[2]] = choice[4].upper() if lifted.isupper() else choice[4]
                    marks[path[2]] = marks[path[2]] & Mark.CURSOR | Mark.CHOSEN
        elif self.carried:
            canvas = self._picture.still(pieces | {self.picked[0]: EMPTY}, marks, squares, look)
            paint_piece(canvas, *self.carried, lifted, squares.size, look)
            return canvas
        return self._picture.still(pieces, marks, squares, look)

    def duration(self, before: State, after: State) -> float:
        return _SLIDE_SECONDS if _move_between(before, after) else 0.0

    def first_square(self, scene: Scene[State], seat: int) -> Square:
        return named_in("e2" if seat == WHITE else "e7", seat)[0]

    def squares_in(self, scene: Scene[State], text: str) -> Path:
        return named_in(text, self.mover(scene) or WHITE)

    def legal_paths(self, scene: Scene[State], seat: int) -> Mapping[Path, str]:
        return paths_of(self.game.moves(scene.state, seat), seat)

    def premove_paths(self, scene: Scene[State], seat: int) -> Mapping[Path, str]:
        return premoves(scene.state.position, seat)

    def other_move(self, scene: Scene[State], square: Square) -> str | None:
        """Many players castle by choosing the king and then the rook."""
        if len(self.picked) != 1 or scene.state.position.piece(to_index(*self.picked)) not in "Kk":
            return None
        king = row, column = self.picked[0]
        target = {(row, 0): (row, 2), (row, 7): (row, 6)}.get(square) if column == 4 else None
        return self.paths(scene).get((king, target)) if target else None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        if self._is_promoting:
            arrows = KeyHint(self.look.glyph("↑↓", "Arrows"), "piece")
            return arrows, KeyHint("Enter", "promote"), KeyHint("Esc", "put back")
        return super().keys(scene)

    def example(self, scene: Scene[State]) -> str:
        return "Nf6" if self.mover(scene) == BLACK else "Nf3"

    def token(self, seat: int) -> str:
        return "WB"[seat]

    def seat_colour(self, seat: int) -> Colour:
        return SIDES[seat]

    def standing(self, scene: Scene[State], seat: int) -> str:
        lead = scene.state.position.lead(seat)
        return f"+{lead}" if lead > 0 else ""

    def holdings(self, scene: Scene[State], seat: int) -> str:
        state = scene.before if scene.before and scene.progress < 1 else scene.state
        if state.seat == seat and self._is_promoting:
            return "Promote to what?"
        is_check = state.seat == seat and state.is_check and not state.ending
        return "In check!" if is_check else captures(state, seat, self.look)

    @property
    def _is_promoting(self) -> bool:
        return len(self.picked) > 1


def _move_between(before: State, after: State) -> str | None:
    """Return the move that led from one state to the next, unless it was such as resigning."""
    return after.last_move if after.position != before.position else None
