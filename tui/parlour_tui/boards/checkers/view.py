"""Shows a game of checkers, and says which squares make its moves."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from parlour.games.checkers import position as rules
from parlour.games.checkers.game import Checkers
from parlour.games.checkers.position import BLACK, SQUARE_AT, SQUARES, Piece, cell_of
from parlour.games.checkers.state import State
from parlour.games.checkers.words import sign_of
from parlour_tui.boards.checkers.inks import inks_for
from parlour_tui.boards.checkers.picture import paint_board, paint_moving
from parlour_tui.boards.grid import GridView, Path, has_turn, next_squares
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.boards.view import Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour, Pen

_STEP_SECONDS, _JUMP_SECONDS = 0.16, 0.3
_IN_THE_AIR = 0.75
"""The share of a jump's time before it lands. The rest is a pause, so that jumps can be counted."""


class CheckersView(GridView[Checkers, State]):
    """The board from the side of this keyboard's first seat, or else from Black's.

    The cursor rests only on squares that lead to a move: a piece, and then each landing.
    """

    can_flip = True
    squares = Squares.fit(0, 0)
    _walked: tuple[State, Path] | None = None
    """The squares of a move that its maker has already seen the piece visit."""

    def lay_out(self, scene: Scene[State], width: int, height: int) -> Squares:
        # Squares are numbered with Black at the top, so Black sees them flipped.
        is_black = next(iter(scene.own_seats), BLACK) == BLACK
        return Squares.fit(width, height, is_flipped=is_black != self.is_flipped)

    def paint_board(self, scene: Scene[State]) -> Canvas:
        state, marks = scene.state, self.marks(scene)
        if scene.before and state.last and scene.progress < 1:
            return self._paint_motion(scene.before, state.last, scene.progress)
        last = _path_of(state.last) if state.last and not self.picked else ()
        for square in last:
            marks[square] |= Mark.LAST
        jumpers = rules.squares_in(state.position.jumpers()) if has_turn(scene) else []
        for number in () if self.picked else jumpers:
            marks[cell_of(number)] |= Mark.URGENT
        pieces = _pieces(state, self.picked)
        lifted = pieces.pop(self.picked[-1]) if self.carried else None
        canvas = paint_board(pieces, marks, _jumped(self.picked or last), self.squares, self.look)
        if lifted and self.carried:
            paint_moving(canvas, *self.carried, lifted, self.squares.size, self.look)
        if jumpers and self.squares.top:
            words = "Jump again" if self.picked[1:] else "You must jump"
            canvas.centre(0, words, Pen(self.look.palette.warning, bold=True))
        return canvas

    def duration(self, before: State, after: State) -> float:
        if not (move := after.last):
            return 0.0
        hops = len(move.path) - self._squares_seen(before, move)
        return hops * (_JUMP_SECONDS if move.taken else _STEP_SECONDS)

    def first_square(self, scene: Scene[State], seat: int) -> Square:
        return cell_of(11 if seat == BLACK else 22)

    def squares_in(self, scene: Scene[State], text: str) -> Path:
        return tuple(cell_of(n) for n in map(int, re.findall("[0-9]{1,3}", text)) if n in SQUARES)

    def premove_paths(self, scene: Scene[State], seat: int) -> Mapping[Path, str]:
        """A jump is given by its ends, since what it will take may not be there yet."""
        paths: dict[Path, str] = {}
        for start, piece in _pieces(scene.state, ()).items():
            for end, number in SQUARE_AT.items() if piece.seat == seat else ():
                down, across = end[0] - start[0], abs(end[1] - start[1])
                ahead = abs(down) if piece.is_king else down if seat == BLACK else -down
                is_jump = ahead % 2 == 0 and (ahead + across) % 4 == 0 and end != start
                if ahead == across == 1 or (is_jump and (piece.is_king or ahead >= across)):
                    paths[start, end] = f"{SQUARE_AT[start]}{'x' if is_jump else '-'}{number}"
        return paths

    def other_move(self, scene: Scene[State], square: Square) -> str | None:
        """The end of a multiple jump settles it, if no other ends there."""
        paths, done = self.paths(scene), len(self.picked)
        ending = [path for path in paths if (path[:done], path[-1]) == (self.picked, square)]
        return paths[ending[0]] if done and len(ending) == 1 else None

    def pick(self, scene: Scene[State], square: Square) -> Move | None:
        walked = scene.state, self.picked
        if move := super().pick(scene, square):
            self._walked = walked
        return move

    def follow(self, scene: Scene[State]) -> None:
        super().follow(scene)
        row, column = self.cursor
        distances = {(r, c): abs(r - row) + abs(c - column) for r, c in self._stops(scene)}
        self.cursor = min(distances, key=distances.__getitem__, default=self.cursor)

    def steer(self, scene: Scene[State], across: int, down: int) -> None:
        """Going across visits every stop, so that none is out of reach."""
        (row, column), sign = self.cursor, -1 if self.squares.is_flipped else 1
        ahead = {}
        for stop in self._stops(scene):
            rows, columns = sign * (stop[0] - row), sign * (stop[1] - column)
            if (offset := (across * columns, across * rows)) > (0, 0):
                ahead[stop] = offset
            elif down * rows > 0:
                ahead[stop] = abs(rows) + 2 * abs(columns), abs(rows)
        self.cursor = min(ahead, key=ahead.__getitem__, default=self.cursor)

    def example(self, scene: Scene[State]) -> str:
        return "22-18" if self.mover(scene) else "11-15"

    def token(self, seat: int) -> str:
        return sign_of(Piece(seat, is_king=False))

    def seat_colour(self, seat: int) -> Colour:
        return inks_for(self.look).ridges[seat]

    def standing(self, scene: Scene[State], seat: int) -> str:
        return str(scene.state.position.pieces_of(seat).bit_count())

    def _stops(self, scene: Scene[State]) -> list[Square]:
        paths = self.paths(scene)
        return sorted(next_squares(paths, self.picked) or next_squares(paths, ()))

    def _squares_seen(self, before: State, move: rules.Move) -> int:
        state, path = self._walked or (None, ())
        return len(path) if path and state == before and _path_of(move)[: len(path)] == path else 1

    def _paint_motion(self, before: State, move: rules.Move, progress: float) -> Canvas:
        path, seen = _path_of(move), self._squares_seen(before, move)
        hops, share = divmod(progress * (len(path) - seen), 1)
        done, end = path[: seen + int(hops)], path[seen + int(hops)]
        share = min(share / _IN_THE_AIR, 1) if move.taken else share
        pieces = _pieces(before, (*done, end) if share == 1 else done)
        piece, squares = pieces.pop(end if share == 1 else done[-1]), self.squares
        canvas = paint_board(pieces, dict.fromkeys(done, Mark.LAST), (), squares, self.look)
        paint_moving(canvas, *squares.between(done[-1], end, share), piece, squares.size, self.look)
        return canvas


def _path_of(move: rules.Move) -> Path:
    return tuple(map(cell_of, move.path))


def _jumped(path: Sequence[Square]) -> list[Square]:
    hops = ((start, end) for start, end in pairwise(path) if abs(start[0] - end[0]) == 2)
    return [((start[0] + end[0]) // 2, (start[1] + end[1]) // 2) for start, end in hops]


def _pieces(state: State, path: Path) -> dict[Square, Piece]:
    """Return the pieces once one of them has gone along `path`, which may be part of a move."""
    taken = _jumped(path)
    pieces = {
        square: piece
        for square, number in SQUARE_AT.items()
        if square not in taken and (piece := state.position.piece_on(number))
    }
    if path:
        pieces[path[-1]] = pieces.pop(path[0])
    return pieces
