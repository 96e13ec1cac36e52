"""Shows a game of chess, and turns keys, clicks and typing into moves."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from parlour.core.errors import IllegalMove
from parlour.games.chess import Chess, State
from parlour.games.chess.state import BLACK, FILES, RANKS, SQUARES, WHITE, ends
from parlour_tui.boards.chess import colours, panel
from parlour_tui.boards.chess.picture import paint_board, paint_slide, to_index, to_square
from parlour_tui.boards.chess.selection import PROMOTIONS, Selection
from parlour_tui.boards.chess.tiles import Mark
from parlour_tui.boards.squares import Squares
from parlour_tui.boards.view import BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour
from parlour_tui.drawing.look import Look

_SLIDE_SECONDS = 0.2
_LONGEST_TYPED = 10
_ARROWS = ("up", "down", "left", "right")
_OPENERS = frozenset(f"{FILES}KQRBNO0")
"""The keys that begin a typed move, even where the table has a use for them."""
_SMALL_OPENERS = frozenset("krno")
"""These begin one if the table leaves them. Were they ignored, "nf3" would move a pawn."""
_SIGNS = {"minus": "-", "equals_sign": "=", "plus": "+", "number_sign": "#"}
_TYPED = frozenset([*_OPENERS, *_SIGNS, *RANKS, *"kqrnox", "backspace"])


class ChessView(BoardView[Chess, State]):
    """The board, with a cursor. Letters type a move, so only the arrows move the cursor."""

    def __init__(self, game: Chess, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self._squares = Squares.fit(0, 0)
        self._is_turned = False
        """Whether the player has turned the board away from their own side."""
        self._cursor: int | None = None
        self._selection = Selection(game.start(), ())
        self._has_turn = False
        self._hint: str | None = None
        self._typed = ""

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        self._follow(scene)
        state, is_flipped = scene.state, (scene.own_seats[:1] == (BLACK,)) != self._is_turned
        self._squares = squares = Squares.fit(width, height, is_flipped=is_flipped)
        if scene.before and scene.progress < 1 and (move := _move_between(scene.before, state)):
            canvas = paint_slide(scene.before, move, scene.progress, squares, self.look)
        else:
            pieces = dict(enumerate(state.position.pieces()))
            marks = self._marks(scene, pieces)
            for square, move in self._selection.promotions.items():
                pieces[square] = move[4].upper() if state.seat == WHITE else move[4]
                marks[square] = marks[square] & Mark.CURSOR | Mark.OFFERED
            canvas = paint_board(pieces, marks, squares, self.look)
        if canvas.width > width or canvas.height > height:
            return canvas.crop(0, 0, max(width, 0), max(height, 0))
        return canvas

    def paint_panel(self, scene: Scene[State], width: int, height: int) -> Canvas | None:
        if height < panel.HEIGHT:
            return None
        self._follow(scene)
        state = scene.before if scene.before and scene.progress < 1 else scene.state
        prompt = "Check!" if state.is_check and not state.ending else ""
        if self._selection.promotions:
            prompt = "Promote: Q N R B"
        return panel.paint_panel(state, self._typed, prompt, self.look, width)

    def duration(self, before: State, after: State) -> float:
        return _SLIDE_SECONDS if _move_between(before, after) else 0.0

    def claims(self, scene: Scene[State], key: str) -> bool:
        self._follow(scene)
        if not scene.seats:
            return False
        if key == "escape":
            return bool(self._typed) or self._selection.source is not None
        if self._selection.promotions:
            return key.lower() in tuple(PROMOTIONS)
        return key in (_TYPED if self._typed else _OPENERS)

    def press(self, scene: Scene[State], key: str) -> Move | None:
        self._follow(scene)
        if key == "slash" and not self._typed:
            self._is_turned = not self._is_turned
        elif key in _ARROWS and self._cursor is not None:
            self._cursor = to_index(self._squares.step(to_square(self._cursor), key))
        elif key == "escape":
            self._typed = ""
            self._selection.drop()
        elif scene.seats and self._cursor is not None:
            if key not in ("enter", "space"):
                return self._type(scene, key)
            return self._submit(scene) if self._typed else self._choose(scene, self._cursor)
        return None

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        self._follow(scene)
        square = self._squares.square_at(x, y)
        return self._choose(scene, to_index(square)) if square and scene.seats else None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        if self._typed:
            return KeyHint("Enter", "play"), KeyHint("Esc", "cancel")
        return KeyHint("Enter", "pick"), KeyHint("Nf3", "type"), KeyHint("/", "flip")

    def token(self, seat: int) -> str:
        return panel.TOKENS[seat]

    def seat_colour(self, seat: int) -> Colour:
        return colours.SIDES[seat]

    def standing(self, scene: Scene[State], seat: int) -> str:
        lead = scene.state.position.lead(seat)
        return f"+{lead}" if lead > 0 else ""

    def _follow(self, scene: Scene[State]) -> None:
        """Start afresh in a new position, and take up a new hint, so that Enter plays it."""
        state, has_turn = scene.state, bool(scene.seats)
        if (state, has_turn) != (self._selection.state, self._has_turn):
            self._selection = Selection(
                state, self.game.moves(state, state.seat) if has_turn else ()
            )
            self._has_turn, self._hint, self._typed = has_turn, None, ""
        if has_turn and self._cursor is None:  # Somebody who only watches is shown none.
            self._cursor = SQUARES.index("e2" if state.seat == WHITE else "e7")
        if scene.hint != self._hint:
            self._hint = scene.hint
            if has_turn and scene.hint and scene.hint in self.game.moves(state, state.seat):
                self._cursor = self._selection.suggest(scene.hint)

    def _choose(self, scene: Scene[State], square: int) -> Move | None:
        move, self._typed = self._selection.choose(square), ""
        self._cursor = next(iter(self._selection.promotions), square)
        return Move(scene.state.seat, move) if move else None

    def _type(self, scene: Scene[State], key: str) -> Move | None:
        if promotions := self._selection.promotions:
            named = (square for square, move in promotions.items() if move[4] == key.lower())
            square = next(named, None)
            return None if square is None else self._choose(scene, square)
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif key in (_TYPED if self._typed else _OPENERS | _SMALL_OPENERS):
            self._typed = (self._typed + _SIGNS.get(key, key))[:_LONGEST_TYPED]
            self._selection.drop()
        return None

    def _submit(self, scene: Scene[State]) -> Move:
        """Send even what is no move, so that the refusal says why."""
        move, self._typed = self._typed_move(scene.state) or self._typed, ""
        return Move(scene.state.seat, move)

    def _typed_move(self, state: State) -> str | None:
        with suppress(IllegalMove):
            return self.game.read_move(state, state.seat, self._typed, Random(0))
        return None

    def _marks(self, scene: Scene[State], pieces: dict[int, str]) -> dict[int, Mark]:
        state, selection = scene.state, self._selection
        marked = (
            [(square, Mark.LAST) for square in ends(state.last_move)] if state.last_move else []
        )
        if state.is_check:
            king = "K" if state.seat == WHITE else "k"
            marked += [(square, Mark.CHECK) for square, piece in pieces.items() if piece == king]
        if scene.hint:
            marked += [(square, Mark.HINT) for square in ends(scene.hint)]
        if self._typed:
            if move := self._typed_move(state):
                marked += zip(ends(move), (Mark.CHOSEN, Mark.TARGET), strict=True)
        elif self._cursor is not None and not state.ending:
            marked.append((self._cursor, Mark.CURSOR))
        if selection.source is not None:
            marked.append((selection.source, Mark.CHOSEN))
            marked += [(square, Mark.TARGET) for square in selection.targets()]
        marks: dict[int, Mark] = defaultdict(lambda: Mark.NONE)
        for square, mark in marked:
            marks[square] |= mark
        return marks


def _move_between(before: State, after: State) -> str | None:
    """Return the move that led from one state to the next, unless it was such as resigning."""
    return after.last_move if after.position != before.position else None
