"""Shows a game of checkers, and turns keys and clicks into moves."""

from collections.abc import Sequence
from itertools import pairwise

from parlour.games.checkers import position as rules
from parlour.games.checkers.game import Checkers
from parlour.games.checkers.position import BLACK, SQUARE_AT, SQUARES, Piece, square_between
from parlour.games.checkers.state import State
from parlour.games.checkers.words import sign_of
from parlour_tui.boards.checkers.inks import inks_for
from parlour_tui.boards.checkers.picture import MARGIN, Picture
from parlour_tui.boards.checkers.selection import Selection
from parlour_tui.boards.squares import Squares
from parlour_tui.boards.view import DIRECTIONS, BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import ink_on

_STEP_SECONDS, _JUMP_SECONDS = 0.16, 0.3
_IN_THE_AIR = 0.75
"""The share of a jump's time before it lands. The rest is a pause, so that jumps can be counted."""


class CheckersView(BoardView[Checkers, State]):
    """The board from the side of this keyboard's first seat, or else from Black's."""

    def __init__(self, game: Checkers, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self._squares = Squares.fit(0, 0)
        self._selection = Selection()
        self._choosing: State | None = None
        """The state that the selection belongs to."""
        self._hint: rules.Move | None = None
        self._rests = [11, 22]
        """Where each seat's cursor was last."""
        self._walked: tuple[State, tuple[int, ...]] | None = None
        """The squares of a move that its maker has already seen the piece visit."""

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        self._follow(scene)
        self._squares = Squares.fit(
            width - MARGIN[0], height - MARGIN[1], is_flipped=_is_flipped(scene)
        )
        picture = Picture(self._squares, self.look)
        if scene.before and scene.state.last and scene.progress < 1:
            self._paint_motion(picture, scene.before, scene.state.last, scene.progress)
        else:
            self._paint_position(picture, scene.state)
            if scene.seats:
                self._paint_choices(picture)
        return picture.canvas.crop(0, 0, max(width, 0), max(height, 0))

    def duration(self, before: State, after: State) -> float:
        if not (move := after.last):
            return 0.0
        hops = len(move.path) - self._squares_seen(before, move)
        return hops * (_JUMP_SECONDS if move.taken else _STEP_SECONDS)

    def press(self, scene: Scene[State], key: str) -> Move | None:
        self._follow(scene)
        if not scene.seats:
            return None
        if key in ("enter", "space"):
            return self._pick(scene.state, self._selection.cursor)
        if key in DIRECTIONS:
            sign = -1 if _is_flipped(scene) else 1
            self._selection.step(*(sign * each for each in DIRECTIONS[key]))
        elif key == "escape":
            self._selection.drop()
        return None

    def claims(self, scene: Scene[State], key: str) -> bool:
        return key == "escape" and self._has_picked(scene)

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        self._follow(scene)
        cell = self._squares.square_at(x, y)
        if scene.seats and cell and cell in SQUARE_AT:
            return self._pick(scene.state, SQUARE_AT[cell])
        return None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        arrows = self.look.glyph("←↑↓→", "Arrows")
        if self._has_picked(scene):
            return KeyHint(arrows, "square"), KeyHint("Enter", "move"), KeyHint("Esc", "put back")
        return KeyHint(arrows, "piece"), KeyHint("Enter", "pick up")

    def token(self, seat: int) -> str:
        return sign_of(Piece(seat, is_king=False))

    def seat_colour(self, seat: int) -> Colour:
        return inks_for(self.look).ridges[seat]

    def standing(self, scene: Scene[State], seat: int) -> str:
        return str(scene.state.position.pieces_of(seat).bit_count())

    def _has_picked(self, scene: Scene[State]) -> bool:
        return bool(scene.seats and self._selection.path) and scene.state == self._choosing

    def _follow(self, scene: Scene[State]) -> None:
        """Start afresh on each turn, and bring the cursor to a new hint, so that Enter takes it."""
        position, choosing = scene.state.position, scene.state if scene.seats else None
        if choosing != self._choosing:
            self._choosing, self._hint = choosing, None
            self._selection = Selection(position.moves() if choosing else [])
            self._selection.rest_near(self._rests[position.seat])
        hint = next((move for move in position.moves() if str(move) == scene.hint), None)
        if hint and hint != self._hint:
            self._selection.drop()
            self._selection.follow(hint)
        self._hint = hint

    def _pick(self, state: State, square: int) -> Move | None:
        selection, seat = self._selection, state.position.seat
        if move := selection.pick(square):
            self._rests[seat], self._walked = square, (state, selection.path)
            return Move(seat, str(move))
        selection.follow(self._hint)
        return None

    def _squares_seen(self, before: State, move: rules.Move) -> int:
        state, path = self._walked or (None, ())
        return len(path) if state == before and move.path[: len(path)] == path else 1

    def _paint_motion(
        self, picture: Picture, before: State, move: rules.Move, progress: float
    ) -> None:
        seen = self._squares_seen(before, move)
        hops, share = divmod(progress * (len(move.path) - seen), 1)
        done, end = move.path[: seen + int(hops)], move.path[seen + int(hops)]
        share = min(share / _IN_THE_AIR, 1) if move.taken else share
        pieces = _pieces(before, (*done, end) if share == 1 else done)
        piece = pieces.pop(end if share == 1 else done[-1])
        picture.place(pieces, dict.fromkeys(done, picture.inks.last))
        picture.slide(piece, done[-1], end, share)

    def _paint_position(self, picture: Picture, state: State) -> None:
        """Paint the pieces, with the way of the move being picked, or else of the last one."""
        inks, picked = picture.inks, self._selection.path
        path = picked or (state.last.path if state.last else ())
        pieces = _pieces(state, picked)
        picture.place(pieces, dict.fromkeys(path, inks.chosen if picked else inks.last))
        for square in set(path) - set(pieces):
            picture.sign(square, self.look.glyph("○", "o"), ink_on(inks.last))
        for square in _jumped(path):
            picture.sign(square, self.look.glyph("✕", "x"), inks.number)
        if hint := self._hint:
            for square in hint.path:
                picture.outline(square, inks.hint, "**")

    def _paint_choices(self, picture: Picture) -> None:
        inks, selection, palette = picture.inks, self._selection, self.look.palette
        must_jump = bool(selection.moves[0].taken)
        for square in selection.choices():
            if selection.path:
                picture.target(square)
            elif must_jump:
                picture.outline(square, inks.jump, "!!")
        if selection.path:
            picture.outline(selection.path[-1], inks.chosen, "()")
        picture.outline(selection.cursor, inks.cursor, "><")
        if must_jump:
            words = "Jump again" if len(selection.path) > 1 else "You must jump"
            picture.caption(words, Pen(palette.warning, bold=True))


def _is_flipped(scene: Scene[State]) -> bool:
    """Squares are numbered with Black at the top, so Black sees them flipped."""
    return next(iter(scene.own_seats), BLACK) == BLACK


def _jumped(path: Sequence[int]) -> list[int]:
    return [over for start, end in pairwise(path) if (over := square_between(start, end))]


def _pieces(state: State, path: Sequence[int]) -> dict[int, Piece]:
    """Return the pieces once one of them has gone along `path`, which may be part of a move."""
    taken = _jumped(path)
    pieces = {
        square: piece
        for square in SQUARES
        if square not in taken and (piece := state.position.piece_on(square))
    }
    if path:
        pieces[path[-1]] = pieces.pop(path[0])
    return pieces
