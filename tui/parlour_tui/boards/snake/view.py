"""Snake on screen: choosing a scale, following the head, and the keys."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.cells import cell_len

from parlour.core.turn import Over
from parlour.games.snake.board import OPPOSITE, STEPS
from parlour.games.snake.game import Snakes
from parlour.games.snake.state import State
from parlour_tui.boards.snake.camera import follow
from parlour_tui.boards.snake.inks import TOKENS, Inks
from parlour_tui.boards.snake.pieces import Pieces
from parlour_tui.boards.snake.pixels import PixelSkin
from parlour_tui.boards.snake.skin import Skin, Window
from parlour_tui.boards.snake.tiles import ARROWS, TileSkin
from parlour_tui.boards.view import DIRECTIONS, BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour, Pen, clip
from parlour_tui.drawing.look import Look

_WAYS = {(across, down): way for way, (down, across) in STEPS.items()}
_SECOND_KEYS = frozenset("wasd")
_LARGEST_PITCH = 6
_LARGEST_DUEL_PITCH = 5
"""Every snake on the board adds to the bytes of a tick, and so does every step up in scale."""


class SnakeView(BoardView[Snakes, State]):
    """The board at the largest scale that fits, or else at the smallest, following a head."""

    def __init__(self, game: Snakes, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self._inks = Inks(look, game.players)
        self._skins = list(self._make_skins())
        self._window: Window | None = None
        self._followed = 0
        self._head = (0, 0)
        """Where the followed head was last painted."""

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        state, room = scene.state, (max(width, 0), max(height, 0))
        fitting = (each for each in self._skins if each.size[0] <= width and each.size[1] <= height)
        skin = next(fitting, self._skins[-1])
        focus = skin.centre(state.snakes[self._follow(scene)].body.head)
        window = self._window = follow(self._window, skin.size, room, focus)
        self._head = focus[0] - window.x, focus[1] - window.y
        is_over = isinstance(self.game.turn(state), Over)
        canvas = skin.paint(Pieces(self.game.board, state, is_over), window)
        if state.food is not None:
            self._point_to(canvas, window, *skin.centre(state.food))
        if state.ticks == 0 and self._inks.is_duel:
            for seat in state.live:
                self._name(canvas, window, skin, state, seat)
        return canvas

    def paint_panel(self, scene: Scene[State], width: int, height: int) -> Canvas:
        state, game, palette = scene.state, self.game, self.look.palette
        canvas = Canvas(width, min(height, 2), Pen(palette.text, palette.surface))
        if game.tick_limit is None:
            length = state.snakes[0].body.length
            label, value, share = "Length", f"{length:,}", length / game.board.area
        else:
            left = game.tick_limit - state.ticks
            minutes, seconds = divmod(ceil(round(left * game.tick_seconds(), 3)), 60)
            label, value, share = "Time left", f"{minutes}:{seconds:02}", left / game.tick_limit
        canvas.text(0, 0, label, Pen(palette.muted))
        canvas.text(canvas.width - len(value), 0, value, Pen(palette.text, bold=True))
        canvas.text(0, 1, self.look.glyph("─", ".") * canvas.width, Pen(palette.panel))
        bar = self.look.glyph("━", "=") * ceil(share * canvas.width)
        canvas.text(0, 1, bar, Pen(palette.accent))
        return canvas

    def press(self, scene: Scene[State], key: str) -> Move | None:
        if key not in DIRECTIONS or not scene.seats:
            return None
        shared = len(scene.seats) > 1
        return Move(scene.seats[shared and key in _SECOND_KEYS], _WAYS[DIRECTIONS[key]])

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        """Turn towards a tap. One that lies mostly ahead or behind turns to its side."""
        if not scene.seats:
            return None
        seat, across, down = scene.seats[0], x - self._head[0], 2 * (y - self._head[1])
        lengths = {
            "right" if across > 0 else "left": abs(across),
            "down" if down > 0 else "up": abs(down),
        }
        heading = self.game.coast(scene.state, seat)
        useless = (heading, OPPOSITE[heading]) if scene.state.ticks else ()
        ways = [way for way, length in lengths.items() if length and way not in useless]
        return Move(seat, max(ways, key=lengths.__getitem__)) if ways else None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        arrows = self.look.glyph("←↑↓→", "Arrows")
        if len(scene.seats) < 2:
            return (KeyHint(arrows, "steer"),)
        first, second = (TOKENS[seat] for seat in scene.seats[:2])
        return KeyHint(arrows, f"steer {first}"), KeyHint("WASD", f"steer {second}")

    def seat_colour(self, seat: int) -> Colour:
        return self._inks.body(seat)

    def standing(self, scene: Scene[State], seat: int) -> str:
        return str(self.game.score(scene.state, seat))

    def _make_skins(self) -> Iterator[Skin]:
        """Yield every scale that this terminal can draw, from the largest."""
        board, inks = self.game.board, self._inks
        for pitch in range(_LARGEST_DUEL_PITCH if inks.is_duel else _LARGEST_PITCH, 2, -1):
            if not self.look.ascii:
                yield PixelSkin(board, inks, pitch)
            elif pitch % 2 == 0:
                yield TileSkin(board, inks, pitch)
        yield TileSkin(board, inks, 2)
        # One pixel has no shape, so only colour could tell food from a snake.
        if self.look.coloured and not self.look.ascii:
            yield PixelSkin(board, inks, 1)

    def _follow(self, scene: Scene[State]) -> int:
        """Return the seat to keep in view: this keyboard's, or else the same one while it lives."""
        live = scene.state.live
        if scene.seats:
            self._followed = scene.seats[0]
        elif len(live) > 1 and self._followed not in live:
            self._followed = live[0]
        return self._followed

    def _point_to(self, canvas: Canvas, window: Window, x: int, y: int) -> None:
        """If the food is out of view, show at the edge which way it lies."""
        x, y = x - window.x, y - window.y
        across = (x >= window.width) - (x < 0)
        down = 0 if across else (y >= window.height) - (y < 0)
        if across or down:
            arrow = self.look.glyph(*ARROWS[_WAYS[across, down]])
            x, y = max(min(x, window.width - 1), 0), max(min(y, window.height - 1), 0)
            canvas.put(x, y, arrow, self.look.chip(self._inks.food))

    def _name(self, canvas: Canvas, window: Window, skin: Skin, state: State, seat: int) -> None:
        """Before the start, say on the wall beside each snake whose it is."""
        width, height = skin.size
        row, col = self.game.board.position(state.snakes[seat].body.head)
        room = width // 2 - 2
        name = self.names[seat]
        label = f" {TOKENS[seat]} {name} "
        if cell_len(label) > room:
            label = clip(label, room) if not self.look.ascii else f" {TOKENS[seat]} "
        x = width - 1 - cell_len(label) if col else 1
        y = height - 1 if row else 0
        canvas.text(x - window.x, y - window.y, label, self.look.chip(self._inks.body(seat)))
