"""The board on which a move is a few squares, picked with a cursor, by clicks or by dragging."""

import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from parlour_tui.boards.marks import Mark
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.boards.view import DIRECTIONS, BoardView, G, KeyHint, Move, S, Scene
from parlour_tui.drawing.canvas import Canvas

Path: TypeAlias = tuple[Square, ...]
"""The squares that are picked, in order, to make a move."""


class GridView(BoardView[G, S]):
    """A board of squares, with a cursor and a selection. A game adds its layout and its moves."""

    squares: Squares
    """The layout that was painted last."""
    cursor: Square = (0, 0)
    picked: Path = ()
    """The squares of the move being made."""
    carried: tuple[int, int] | None = None
    """The top left of the picked piece, while it is being dragged."""

    _has_started = False
    _hint: tuple[S, str | None] | None = None
    _grabbed: Path = ()
    """What is picked if the button, which is down, comes up on another square."""
    _scrolled = (0, 0)

    @abstractmethod
    def lay_out(self, scene: Scene[S], width: int, height: int) -> Squares:
        """Return where the squares lie in some room."""

    @abstractmethod
    def paint_board(self, scene: Scene[S]) -> Canvas:
        """Return a new picture of the whole board, laid out as `squares`, with its `marks`."""

    @abstractmethod
    def first_square(self, scene: Scene[S], seat: int) -> Square:
        """Return where the cursor starts."""

    def squares_in(self, scene: Scene[S], text: str) -> Iterable[Square]:
        """Return the squares that a move or any typed text names, by default from a1 at the top."""
        names = re.findall("([a-z])([0-9]{1,2})", text.lower())
        return [(int(number) - 1, ord(letter) - ord("a")) for letter, number in names]

    def legal_paths(self, scene: Scene[S], seat: int) -> Mapping[Path, str]:
        """Return the moves of the seat whose turn it is, by the squares that make each."""
        moves = self.game.moves(scene.state, seat)
        return {tuple(self.squares_in(scene, move)): move for move in moves}

    def premove_paths(self, scene: Scene[S], seat: int) -> Mapping[Path, str]:
        """Return the moves that may be legal when a seat's turn comes, by default those now."""
        return self.legal_paths(scene, seat)

    def other_move(self, scene: Scene[S], square: Square) -> str | None:
        """Return the move that picking a square means, though it continues no path."""
        return None

    def steer(self, scene: Scene[S], across: int, down: int) -> None:
        """Move the cursor, as the board is seen."""
        self.cursor = self.squares.step(self.cursor, across, down)

    def focus(self, scene: Scene[S]) -> Square:
        """Return the square to keep in view when the board is too large for its room."""
        return self.cursor

    def paint(self, scene: Scene[S], width: int, height: int) -> Canvas:
        self.squares = self.lay_out(scene, width, height)
        self.follow(scene)
        canvas, (x, y) = self.paint_board(scene), self.squares.corner(self.focus(scene))
        self._scrolled = _scroll(x, width, canvas.width), _scroll(y, height, canvas.height)
        if canvas.width > width or canvas.height > height:
            return canvas.crop(*self._scrolled, max(width, 0), max(height, 0))
        return canvas

    def press(self, scene: Scene[S], key: str) -> Move | None:
        self.follow(scene)
        if key in DIRECTIONS:
            self.steer(scene, *DIRECTIONS[key])
        elif key == "escape" and self.picked:
            self.cursor, self.picked, self._grabbed = self.picked[0], (), ()
        elif key in ("enter", "space"):
            return self.pick(scene, self.cursor)
        return None

    def claims(self, scene: Scene[S], key: str) -> bool:
        self.follow(scene)
        return key == "escape" and bool(self.picked)

    def click(self, scene: Scene[S], x: int, y: int) -> Move | None:
        self.follow(scene)
        square, before = self.square_at(x, y), self.picked
        move = self.pick(scene, square) if square else None
        # A second click puts a piece back, unless it turns out to begin a drag.
        held = self.picked or before
        self._grabbed, self.carried = held if not move and held[-1:] == (square,) else (), None
        return move

    def drag(self, scene: Scene[S], x: int, y: int) -> None:
        self.follow(scene)
        if self._grabbed and (self.carried or self.square_at(x, y) != self._grabbed[-1]):
            (left, top), (width, height) = self._scrolled, self.squares.size
            self.picked = self._grabbed
            self.carried = left + x - width // 2, top + y - height // 2

    def drop(self, scene: Scene[S], x: int, y: int) -> Move | None:
        self.follow(scene)
        square, grabbed = self.square_at(x, y), self._grabbed
        self._grabbed, self.carried = (), None
        if not grabbed or square == grabbed[-1]:
            return None
        self.picked = grabbed
        move = self.pick(scene, square) if square else None
        if not move and len(self.picked) <= len(grabbed):
            self.cursor, self.picked = grabbed[0], ()
        return move

    def keys(self, scene: Scene[S]) -> Sequence[KeyHint]:
        arrows = KeyHint(self.look.glyph("←↑↓→", "Arrows"), "cursor")
        if self.picked:
            return arrows, KeyHint("Enter", "move here"), KeyHint("Esc", "put back")
        return arrows, KeyHint("Enter", "select piece")

    def mover(self, scene: Scene[S]) -> int | None:
        """Return the seat that the cursor belongs to. Somebody who only watches has none."""
        live = self.game.live_seats(scene.state)
        return next((seat for seat in scene.seats or scene.own_seats if seat in live), None)

    def paths(self, scene: Scene[S]) -> Mapping[Path, str]:
        """Return the moves that can be picked just now."""
        if (seat := self.mover(scene)) is None:
            return {}
        return (self.legal_paths if has_turn(scene) else self.premove_paths)(scene, seat)

    def pick(self, scene: Scene[S], square: Square) -> Move | None:
        """Take a square as the next of a move, or as the first of another, and return any move."""
        if not scene.seats or (seat := self.mover(scene)) is None:
            return None
        paths, path, self.cursor = self.paths(scene), (*self.picked, square), square
        if path not in paths and next_squares(paths, path):
            self.picked = path
            self._go_to_hint(scene)
        elif move := paths.get(path) or self.other_move(scene, square):
            self.picked = ()
            return Move(seat, move)
        else:
            is_another = square not in self.picked and next_squares(paths, (square,))
            self.picked = (square,) if is_another else ()
        return None

    def follow(self, scene: Scene[S]) -> None:
        """Keep the selection while its piece is there, and take up a hint, for Enter to play."""
        seat = self.mover(scene)
        if seat is not None and not self._has_started:
            self._has_started, self.cursor = True, self.first_square(scene, seat)
        self.picked = self._still_open(scene, self.picked)
        self._grabbed = self._still_open(scene, self._grabbed)
        if not self._grabbed:
            self.carried = None
        if has_turn(scene) and self._hint != (hint := (scene.state, scene.hint)):
            self._hint = hint
            if path := self._hinted_path(scene):
                self.picked = path[:-1][:1]
                self._go_to_hint(scene)

    def marks(self, scene: Scene[S]) -> defaultdict[Square, Mark]:
        """Return the marks that every board has, for a game to add its own to."""
        texts = [(scene.hint, Mark.HINT), (scene.premove, Mark.PREMOVE)]
        typed = scene.candidates if has_turn(scene) else (scene.typed,)
        texts += [(text, Mark.CANDIDATE if typed[1:] else Mark.TYPED) for text in typed]
        marks: defaultdict[Square, Mark] = defaultdict(lambda: Mark.NONE)
        for text, mark in texts:
            for row, column in self.squares_in(scene, text) if text else ():
                if 0 <= row < self.squares.rows and 0 <= column < self.squares.columns:
                    marks[row, column] |= mark
        for square in self.picked:
            marks[square] |= Mark.CHOSEN
        for square in next_squares(self.paths(scene), self.picked) if self.picked else ():
            marks[square] |= Mark.TARGET
        if self.mover(scene) is not None and not scene.typed:
            marks[self.cursor] |= Mark.CURSOR
        return marks

    def square_at(self, x: int, y: int) -> Square | None:
        """Return the square at a point of the canvas that `paint` last returned."""
        return self.squares.square_at(x + self._scrolled[0], y + self._scrolled[1])

    def _still_open(self, scene: Scene[S], path: Path) -> Path:
        if not path or scene.typed or (seat := self.mover(scene)) is None:
            return ()
        if next_squares(self.paths(scene), path):
            return path
        return path[:1] if next_squares(self.premove_paths(scene, seat), path[:1]) else ()

    def _hinted_path(self, scene: Scene[S]) -> Path:
        paths = self.paths(scene) if scene.hint else {}
        return next((path for path, move in paths.items() if move == scene.hint), ())

    def _go_to_hint(self, scene: Scene[S]) -> None:
        for square in next_squares([self._hinted_path(scene)], self.picked):
            self.cursor = square


def has_turn(scene: Scene[S]) -> bool:
    """Whether a move that is made now is played at once."""
    return bool(scene.seats) and not scene.is_premove


def next_squares(paths: Iterable[Path], start: Path) -> set[Square]:
    """Return the squares with which any of the paths go on after `start`."""
    done = len(start)
    return {path[done] for path in paths if len(path) > done and path[:done] == start}


def _scroll(focus: int, room: int, length: int) -> int:
    """Return where a view of `room` starts, to have `focus` near its middle."""
    return max(min(focus - room // 2, length - room), 0)
