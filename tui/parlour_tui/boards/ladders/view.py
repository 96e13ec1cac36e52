"""Snake & Ladder on screen: what moves over the still picture, and what the keys do."""

from collections import defaultdict
from collections.abc import Sequence

from parlour.games.ladders.game import ROLL, Ladders
from parlour.games.ladders.state import Moved, Phase, State
from parlour_tui.boards.ladders import dice, motion
from parlour_tui.boards.ladders.camera import Camera
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.boards.ladders.picks import MOST_PICKS, Picks, arrow
from parlour_tui.boards.ladders.picture import Picture, picture_of
from parlour_tui.boards.ladders.tokens import CHIP, Token, paint_chips, paint_crowd
from parlour_tui.boards.marks import PREMOVE_COLOUR
from parlour_tui.boards.view import DIRECTIONS, BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.stencil import Place

_CONFIRM = ("space", "enter")
_TUMBLES = 5


class LaddersView(BoardView[Ladders, State]):
    """The board, with the start tray as its last row, and the dice beside it."""

    def __init__(self, game: Ladders, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self._picture: Picture | None = None
        self._camera: Camera | None = None
        self._size = (0, 0)
        self._followed: tuple[Sequence[int], Sequence[Place]] | None = None
        self._own: int | None = None
        """The seat that this keyboard last had to move."""
        self._picks: tuple[State, Picks] | None = None

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        picture, camera = self._frame(width, height)
        grid, look, picks = picture.grid, self.look, self._picks_in(scene)
        cells, flying = self._whereabouts(scene, picture)
        self._follow(scene, camera, list(flying.values()) or self._interest(scene, grid, cells))
        canvas = Canvas(camera.width, min(camera.height + 1, height), look.plain)
        canvas.paste(0, 0, camera.take(picture.canvas))

        def paint_tokens(place: Place, tokens: Sequence[Token]) -> None:
            x, y = place[0] - camera.x, place[1] - camera.y
            paint_crowd(canvas, look, x, y, grid.width, tokens, tall=grid.tall)

        crowds: defaultdict[int, list[Token]] = defaultdict(list)
        for seat, cell in cells.items():
            crowds[cell].append(self._token(scene, seat))
        waiting = crowds.pop(0, [])
        if picks:
            picks.paint_trail(canvas, picture, camera)
        if (goal := self.game.board.goal) in crowds:  # Tokens take the place of the word "HOME".
            x, y = grid.corner(goal)[0] - camera.x, grid.centre(goal)[1] - camera.y
            canvas.fill(x, y, grid.width, 1, Pen(look.palette.text, look.palette.accent))
        for cell, crowd in crowds.items():
            paint_tokens(grid.centre(cell), crowd)
        if picks:
            picks.paint_ends(canvas, picture, camera)
        self._paint_tray(canvas, camera, waiting)
        for seat, place in flying.items():
            paint_tokens(place, [self._token(scene, seat)])
        return canvas

    def paint_panel(self, scene: Scene[State], width: int, height: int) -> Canvas:
        palette, movement = self.look.palette, self.game.movement
        rows = dice.HEIGHT + (MOST_PICKS if movement.ordered else 1)
        canvas = Canvas(width, min(rows, height), Pen(palette.text, palette.surface))
        faces = self._faces(scene)
        left = (width - len(faces) * dice.WIDTH) // 2
        for index, face in enumerate(faces):
            canvas.paste(left + index * dice.WIDTH, 0, dice.die(self.look, face, movement.faces))
        event = scene.state.event
        if picks := self._picks_in(scene):
            picks.paint_list(canvas, self.look, dice.HEIGHT)
        elif scene.premove:
            canvas.centre(dice.HEIGHT, " Ready to roll ", self.look.chip(PREMOVE_COLOUR))
        elif isinstance(event, Moved) and not _moment(scene):
            route = event.route
            text = f" {route[0].start} {arrow(self.look, route)} {route[-1].end}"
            x = (width - len(text) - CHIP) // 2
            token = Token(self.token(event.seat), palette.seat(event.seat))
            paint_chips(canvas, self.look, x, dice.HEIGHT, CHIP, [token])
            canvas.text(x + CHIP, dice.HEIGHT, text, Pen(palette.text))
        return canvas

    def duration(self, before: State, after: State) -> float:
        return motion.duration(after)

    def press(self, scene: Scene[State], key: str) -> Move | None:
        picks = self._picks_in(scene)
        if key in DIRECTIONS:
            if picks and scene.state.seat in scene.seats:
                picks.step(sum(DIRECTIONS[key]))
            elif self._camera:
                self._camera.pan(*DIRECTIONS[key])
        elif key in _CONFIRM:
            return _move(scene, picks.chosen) if picks and not scene.is_premove else _roll(scene)
        return None

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        picks, camera = self._picks_in(scene), self._camera
        if picks and camera and y < camera.height:
            return _move(scene, picks.ending_on(camera.grid.cell_at(x + camera.x, y + camera.y)))
        return None if scene.is_premove else _roll(scene)

    def click_panel(self, scene: Scene[State], x: int, y: int) -> Move | None:
        if (picks := self._picks_in(scene)) and not scene.is_premove:
            return _move(scene, picks.in_row(y - dice.HEIGHT))
        return _roll(scene)

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        if scene.state.phase is Phase.PICK and scene.state.seat in scene.seats:
            return KeyHint(self.look.glyph("↑↓", "Arrows"), "compare"), KeyHint("Enter", "move")
        if self._camera and self._camera.scrolls:
            return KeyHint("Space", "roll"), KeyHint("Arrows", "look")
        return (KeyHint("Space", "roll"),)

    def standing(self, scene: Scene[State], seat: int) -> str:
        state = scene.before if scene.before and _moment(scene) else scene.state
        return str(state.cells[seat])

    def _frame(self, width: int, height: int) -> tuple[Picture, Camera]:
        if not (self._picture and self._camera and self._size == (width, height)):
            rows = max(height - 1, 0)
            grid = Grid.fitting(self.game.board, width, rows)
            self._size, self._followed = (width, height), None
            self._picture = picture_of(grid, self.look)
            self._camera = Camera(grid, min(width, grid.columns), min(rows, grid.rows))
        return self._picture, self._camera

    def _picks_in(self, scene: Scene[State]) -> Picks | None:
        state = scene.state
        if state.phase is not Phase.PICK or _moment(scene):
            return None
        if not self._picks or self._picks[0] != state:
            self._picks = state, Picks(state.roll, self.game.picks(state))
        picks = self._picks[1]
        picks.suggest(scene.hint)
        if len(scene.candidates) == 1 and scene.candidates[0] in picks.routes:
            picks.chosen = scene.candidates[0]
        return picks

    def _whereabouts(
        self, scene: Scene[State], picture: Picture
    ) -> tuple[dict[int, int], dict[int, Place]]:
        """Return the cell of each seat that stands on one, and the place of one that moves."""
        cells, event = dict(enumerate(scene.state.cells)), scene.state.event
        moment = _moment(scene)
        if moment and isinstance(event, Moved):
            cells[event.seat] = event.route[0].start
            if moment.leg:
                del cells[event.seat]
                return cells, {event.seat: motion.position(picture, moment.leg, moment.done)}
        return cells, {}

    def _interest(self, scene: Scene[State], grid: Grid, cells: dict[int, int]) -> list[Place]:
        """Return the places to keep in view while no token moves, the most important last."""
        state = scene.state
        seat = state.event.seat if isinstance(state.event, Moved) else state.seat
        if _moment(scene):
            return [grid.centre(cells[seat])]
        if state.seat in scene.seats:
            seat = self._own = state.seat
        elif self._followed and self._own not in (None, seat):
            # Chasing rivals whose moves are not animated would only make the board flicker.
            return []
        wanted = [cells[seat]]
        if picks := self._picks_in(scene):
            wanted.append(picks.end(picks.chosen))
        return [grid.centre(cell) for cell in wanted]

    def _follow(self, scene: Scene[State], camera: Camera, places: Sequence[Place]) -> None:
        """Turn the camera only when something happens, so that a player can look around."""
        if self._followed != (scene.seats, places):
            self._followed = scene.seats, places
            for place in places:
                camera.follow(place)

    def _token(self, scene: Scene[State], seat: int) -> Token:
        state, palette = scene.state, self.look.palette
        playing = state.phase is not Phase.OVER
        left = playing and state.places[seat] and state.cells[seat] != self.game.board.goal
        active = playing and seat == state.seat and not _moment(scene)
        return Token(self.token(seat), palette.muted if left else palette.seat(seat), active)

    def _paint_tray(self, canvas: Canvas, camera: Camera, waiting: Sequence[Token]) -> None:
        look, y = self.look, canvas.height - 1
        canvas.fill(0, y, canvas.width, 1, look.plain)
        x = canvas.text(camera.grid.margin, y, "START ", Pen(look.palette.muted, bold=True))
        right = canvas.width
        if camera.scrolls:
            signs = zip(look.glyph("←↑↓→", "<^v>"), camera.beyond(), strict=True)
            more = "".join(sign if there else " " for sign, there in signs)
            right -= len(more)
            canvas.text(right, y, more, Pen(look.palette.accent, bold=True))
        paint_chips(canvas, look, x, y, right - x, waiting)

    def _faces(self, scene: Scene[State]) -> Sequence[int | None]:
        movement, roll, moment = self.game.movement, scene.state.roll, _moment(scene)
        if moment and not moment.leg:
            turns = _TUMBLES - int(moment.done * _TUMBLES)
            return [(face + turns * turns + i) % movement.faces + 1 for i, face in enumerate(roll)]
        return roll or [None] * movement.dice


def _moment(scene: Scene[State]) -> motion.Moment | None:
    return None if scene.before is None else motion.moment_at(scene.state, scene.progress)


def _move(scene: Scene[State], text: str | None) -> Move | None:
    seat = scene.state.seat
    return Move(seat, text) if text and seat in scene.seats else None


def _roll(scene: Scene[State]) -> Move | None:
    if scene.is_premove:
        return Move(scene.seats[0], ROLL)
    return _move(scene, ROLL) if scene.state.phase is Phase.ROLL else None
