"""Shows both seas of Battleship, and turns keys and clicks into a fleet and then into shots."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import SystemRandom

from rich.cells import cell_len

from parlour.games.battleship.fleet import (
    RANDOM,
    SHIP_NAMES,
    SIDE,
    read_fleet,
    shared_cells,
    write_fleet,
)
from parlour.games.battleship.game import Battleship
from parlour.games.battleship.state import Sea, State
from parlour_tui.boards.battleship.layout import Place, fit_layout
from parlour_tui.boards.battleship.panel import paint_afloat
from parlour_tui.boards.battleship.picture import Picture, paint_map
from parlour_tui.boards.battleship.placing import READY, SHUFFLE, Placing
from parlour_tui.boards.grid import GridView, has_turn
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.boards.view import KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour, Pen, clip
from parlour_tui.drawing.look import Look

_SHOT_SECONDS = 0.5
_IMPACT = 0.35
"""The share of that time before the shot lands."""
_BUTTONS = {SHUFFLE: " Shuffle ", READY: " Ready "}


class BattleshipView(GridView[Battleship, State]):
    """The viewer's own sea and the other. `squares` are those of the one that takes input."""

    def __init__(self, game: Battleship, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self._layout = fit_layout(0, 0)
        self.squares = self._layout.target.squares
        self._placings: defaultdict[int, Placing] = defaultdict(lambda: Placing(SystemRandom()))

    def lay_out(self, scene: Scene[State], width: int, height: int) -> Squares:
        self._layout = fit_layout(width, height)
        seat, places = self.mover(scene) or 0, self._places(scene)
        owner = seat if scene.state.is_placing else 1 - seat
        return places.get(owner, self._layout.target).squares

    def paint_board(self, scene: Scene[State]) -> Canvas:
        layout, palette = self._layout, self.look.palette
        canvas = Canvas(*layout.extent, self.look.plain)
        for owner, place in self._places(scene).items():
            self._paint_title(canvas, place, owner, scene)
            canvas.paste(place.x, place.y, self._paint_sea(scene, owner, place.sea))
        canvas.centre(layout.caption, *self._caption(scene))
        if placing := self._placing(scene):
            for button, columns in self._buttons().items():
                label, colour = _BUTTONS[button], palette.panel
                if button == placing.focus:
                    label, colour = f"[{label.strip()}]", palette.accent
                canvas.text(columns.start, layout.buttons, label, self.look.chip(colour))
        return canvas

    def paint_panel(self, scene: Scene[State], width: int, height: int) -> Canvas:
        seas = _landed(scene).seas
        sides = [(seas[n].afloat, self.token(n), self.seat_colour(n)) for n in _owners(scene)]
        return paint_afloat(sides, width, self.look)

    def duration(self, before: State, after: State) -> float:
        return _SHOT_SECONDS if after.last_shot else 0.0

    def first_square(self, scene: Scene[State], seat: int) -> Square:
        return 4, 4

    def squares_in(self, scene: Scene[State], text: str) -> Iterable[Square]:
        return () if scene.state.is_placing else super().squares_in(scene, text)

    def press(self, scene: Scene[State], key: str) -> Move | None:
        if placing := self._placing(scene):
            return _send(scene, placing) if placing.press(key) else None
        return super().press(scene, key)

    def claims(self, scene: Scene[State], key: str) -> bool:
        placing = self._placing(scene)
        return key == "escape" and placing is not None and placing.is_held

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        if not (placing := self._placing(scene)):
            return super().click(scene, x, y)
        if square := self.square_at(x, y):
            placing.touch(square)
        for button, columns in self._buttons().items():
            if x in columns and y == self._layout.buttons and placing.push(button):
                return _send(scene, placing)
        return None

    def drag(self, scene: Scene[State], x: int, y: int) -> None:
        if placing := self._placing(scene):
            placing.drag(self.square_at(x, y))

    def drop(self, scene: Scene[State], x: int, y: int) -> Move | None:
        if placing := self._placing(scene):
            placing.release(self.square_at(x, y))
        return None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        arrows, placing = self.look.glyph("←↑↓→", "Arrows"), self._placing(scene)
        if not placing:
            return KeyHint(arrows, "aim"), KeyHint("Enter", "fire")
        if placing.is_held:
            return KeyHint(arrows, "move"), KeyHint("Space", "turn"), KeyHint("Enter", "put down")
        action = _BUTTONS.get(placing.focus, "move ship").strip().lower()
        return KeyHint(self.look.glyph("←→", "Arrows"), "choose ship"), KeyHint("Enter", action)

    def example(self, scene: Scene[State]) -> str:
        return RANDOM if scene.state.is_placing else "e5"

    def standing(self, scene: Scene[State], seat: int) -> str:
        return str(len(_landed(scene).seas[seat].afloat))

    def _placing(self, scene: Scene[State]) -> Placing | None:
        is_placing = has_turn(scene) and scene.state.is_placing
        return self._placings[scene.seats[0]] if is_placing else None

    def _places(self, scene: Scene[State]) -> dict[int, Place]:
        """Return where each owner's sea is shown."""
        layout, (own, rival) = self._layout, _owners(scene)
        if scene.state.is_placing and not layout.is_even:
            return {next(iter(scene.seats), own): layout.target}
        return {own: layout.own, rival: layout.target}

    def _buttons(self) -> dict[int, range]:
        middle = self._layout.extent[0] // 2
        return {
            SHUFFLE: range(middle - len(_BUTTONS[SHUFFLE]), middle),
            READY: range(middle + 2, middle + 2 + len(_BUTTONS[READY])),
        }

    def _paint_title(self, canvas: Canvas, place: Place, owner: int, scene: Scene[State]) -> None:
        squares, chip = place.squares, self.look.chip(self.seat_colour(owner))
        x = canvas.text(squares.left, place.title, f" {self.token(owner)} ", chip) + 1
        room = squares.right - x
        title = f"{self.names[owner]}'s sea"
        if scene.own_seats == (owner,):
            title = "Your sea" if room > 7 else "Yours"
        elif cell_len(title) > room:
            title = clip(self.names[owner], room)
        canvas.text(x, place.title, title, Pen(self.look.palette.text, bold=True))

    def _paint_sea(self, scene: Scene[State], owner: int, squares: Squares) -> Canvas:
        state, mover = _landed(scene), self.mover(scene)
        if squares.square_width == 1:
            return paint_map(state.seas[owner], self.look)
        is_target = not state.is_placing and owner != (state.shooter if mover is None else mover)
        marks = self.marks(scene) if is_target else {}
        is_aiming = bool(scene.seats) and Mark.CURSOR in marks.get(self.cursor, Mark.NONE)
        picture = Picture(squares, self.look, self.cursor if is_aiming else None)
        if (placing := self._placing(scene)) and mover == owner:
            _paint_placing(picture, placing)
            return picture.canvas
        sea = state.seas[owner]
        if scene.sealed and scene.own_seats == (owner,):
            sea = Sea(read_fleet(scene.sealed))
        picture.sea(sea)
        if sea.shots:
            picture.last(sea.shots[-1])
        if owner == scene.state.shooter:
            _paint_flight(picture, scene, self.look.palette.accent)
        shots = {divmod(shot.cell, SIDE): shot for shot in sea.shots}
        for square, mark in marks.items():
            picture.signs(square, mark, shots.get(square), is_aiming)
        return picture.canvas

    def _caption(self, scene: Scene[State]) -> tuple[str, Pen]:
        palette, state = self.look.palette, _landed(scene)
        quiet, warning = Pen(palette.muted), Pen(palette.warning, bold=True)
        if placing := self._placing(scene):
            if shared_cells(placing.fleet):
                return "Ships may touch, but not overlap", warning
            if placing.focus in _BUTTONS:
                return "Move your ships, or keep this fleet", Pen(palette.text)
            name, ship = SHIP_NAMES[placing.focus].title(), placing.fleet[placing.focus]
            return f"{'Moving: ' if placing.is_held else ''}{name}, {ship}", Pen(palette.text)
        if state.is_placing and state.loser is None:
            return "The fleets are being placed", quiet
        if not (shot := state.last_shot):
            return "", quiet
        remark = self.game.narrate(state, self.names)[0]
        return remark.text, Pen(palette.text, bold=True) if shot.is_hit else quiet


def _landed(scene: Scene[State]) -> State:
    """Return the state to show: a shot's answer must not come before the shot does."""
    return scene.before if scene.before and scene.progress < _IMPACT else scene.state


def _owners(scene: Scene[State]) -> tuple[int, int]:
    first = next(iter(scene.own_seats), 0)
    return first, 1 - first


def _send(scene: Scene[State], placing: Placing) -> Move:
    return Move(scene.seats[0], write_fleet(placing.fleet))


def _paint_flight(picture: Picture, scene: Scene[State], accent: Colour) -> None:
    """Close a ring on the shot that is falling, and then spread one from it."""
    if not (scene.before and scene.progress < 1 and (shot := scene.state.last_shot)):
        return
    if scene.progress < _IMPACT:
        picture.ripple(shot.cell, 2 - 1.7 * scene.progress / _IMPACT, accent)
    else:
        colour = picture.inks.hit if shot.is_hit else picture.inks.miss
        picture.ripple(shot.cell, 0.2 + 1.6 * scene.progress, colour)


def _paint_placing(picture: Picture, placing: Placing) -> None:
    # The ship in focus comes last, to lie over any that it crosses.
    for number, ship in sorted(enumerate(placing.fleet), key=lambda each: each[0] == placing.focus):
        picture.ship(number, ship, is_chosen=number == placing.focus)
    for cell in shared_cells(placing.fleet):
        picture.hit(cell)
