"""Shows both seas of Battleship, and turns keys and clicks into a fleet and then into shots."""

from collections import defaultdict
from collections.abc import Sequence
from random import SystemRandom

from rich.cells import cell_len

from parlour.games.battleship.fleet import (
    LENGTHS,
    SHIP_NAMES,
    SIDE,
    name_of,
    read_cell,
    read_fleet,
    shared_cells,
    write_fleet,
)
from parlour.games.battleship.game import Battleship
from parlour.games.battleship.state import Sea, State
from parlour_tui.boards.battleship.panel import paint_afloat
from parlour_tui.boards.battleship.picture import SIZES, Picture
from parlour_tui.boards.battleship.placing import Placing
from parlour_tui.boards.squares import Squares
from parlour_tui.boards.view import DIRECTIONS, BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour, Pen, clip
from parlour_tui.drawing.look import Look

_SHOT_SECONDS = 0.5
_IMPACT = 0.35
"""The share of that time before the shot lands."""
_GAP, _ABOVE, _BELOW = 3, 2, 4
"""The columns between the seas, and the rows for their titles and for the caption and buttons."""
_SHIP_KEYS = [str(number + 1) for number in range(len(LENGTHS))]
_BUTTONS = {"r": " Random ", "enter": " Ready "}


class BattleshipView(BoardView[Battleship, State]):
    """The viewer's own sea is on the left."""

    def __init__(self, game: Battleship, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self._squares = Squares(*SIZES[-1], SIDE, SIDE)
        self._placings: defaultdict[int, Placing] = defaultdict(lambda: Placing(SystemRandom()))
        self._aims = [read_cell("e5")] * 2
        """Each seat's cursor."""
        self._hint: int | None = None

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        self._follow(scene)
        room = (width - _GAP) // 2, height - _ABOVE - _BELOW
        self._squares = squares = Squares.fit(*room, rows=SIDE, columns=SIDE, sizes=SIZES)
        canvas = Canvas(2 * squares.width + _GAP, _ABOVE + squares.height + _BELOW, self.look.plain)
        for x, owner in self._seas(scene):
            self._paint_title(canvas, x + squares.corner((0, 0))[0], owner, scene)
            canvas.paste(x, _ABOVE, self._paint_sea(scene, owner))
        canvas.centre(canvas.height - 3, *self._caption(scene))
        if self._placing(scene):
            for key, columns in self._buttons().items():
                pen = self.look.chip(self.look.palette.panel)
                canvas.text(columns.start, canvas.height - 1, _BUTTONS[key], pen)
        return canvas.crop(0, 0, max(width, 0), max(height, 0))

    def paint_panel(self, scene: Scene[State], width: int, height: int) -> Canvas:
        seas = _landed(scene).seas
        sides = [(seas[n].afloat, self.token(n), self.seat_colour(n)) for _, n in self._seas(scene)]
        return paint_afloat(sides, width, self.look)

    def duration(self, before: State, after: State) -> float:
        return _SHOT_SECONDS if after.last_shot else 0.0

    def press(self, scene: Scene[State], key: str) -> Move | None:
        self._follow(scene)
        if placing := self._placing(scene):
            return _arrange(placing, scene.seats[0], key.lower())
        if scene.seats and key in ("enter", "space"):
            return self._fire(scene, self._aims[scene.seats[0]])
        if (seat := _aimer(scene)) is not None:
            row, column = self._squares.step(divmod(self._aims[seat], SIDE), key)
            self._aims[seat] = row * SIDE + column
        return None

    def claims(self, scene: Scene[State], key: str) -> bool:
        return key in ("r", "R") and self._placing(scene) is not None

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        if not scene.seats:
            return None
        seat, placing = scene.seats[0], self._placing(scene)
        if placing and y == _ABOVE + self._squares.height + _BELOW - 1:
            key = next((key for key, columns in self._buttons().items() if x in columns), None)
            return _arrange(placing, seat, key) if key else None
        left = next(left for left, owner in self._seas(scene) if (owner == seat) == bool(placing))
        if (square := self._squares.square_at(x - left, y - _ABOVE)) is None:
            return None
        cell = square[0] * SIDE + square[1]
        if not placing:
            return self._fire(scene, cell)
        if placing.fleet:
            placing.touch(cell)
        else:
            placing.shuffle()
        return None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        arrows, placing = self.look.glyph("←↑↓→", "Arrows"), self._placing(scene)
        if not placing:
            return KeyHint(arrows, "aim"), KeyHint("Enter", "fire")
        if not placing.fleet:
            return (KeyHint("R", "random fleet"),)
        return (
            KeyHint("1-5", "ship"),
            KeyHint(arrows, "move"),
            KeyHint("Space", "turn"),
            KeyHint("R", "random"),
            KeyHint("Enter", "ready"),
        )

    def standing(self, scene: Scene[State], seat: int) -> str:
        return str(len(_landed(scene).seas[seat].afloat))

    def _follow(self, scene: Scene[State]) -> None:
        """Bring the cursor to a new hint, so that Enter takes the advice."""
        hint = read_cell(scene.hint) if scene.hint and not scene.state.is_placing else None
        if hint is not None and hint != self._hint:
            self._aims[scene.state.shooter] = hint
        self._hint = hint

    def _placing(self, scene: Scene[State]) -> Placing | None:
        return self._placings[scene.seats[0]] if scene.seats and scene.state.is_placing else None

    def _fire(self, scene: Scene[State], cell: int) -> Move | None:
        seat = scene.seats[0]
        self._aims[seat] = cell
        return Move(seat, name_of(cell)) if cell in scene.state.seas[1 - seat].untried else None

    def _seas(self, scene: Scene[State]) -> list[tuple[int, int]]:
        """Return the left edge of each sea, and its owner."""
        first = next(iter(scene.own_seats), 0)
        return [(0, first), (self._squares.width + _GAP, 1 - first)]

    def _buttons(self) -> dict[str, range]:
        middle = self._squares.width + _GAP // 2
        return {
            "r": range(middle - len(_BUTTONS["r"]), middle),
            "enter": range(middle + 2, middle + 2 + len(_BUTTONS["enter"])),
        }

    def _paint_title(self, canvas: Canvas, x: int, owner: int, scene: Scene[State]) -> None:
        x = canvas.text(x, 0, f" {self.token(owner)} ", self.look.chip(self.seat_colour(owner)))
        room = SIDE * self._squares.square_width - 4
        title = f"{self.names[owner]}'s sea"
        if scene.own_seats == (owner,):
            title = "Your sea"
        elif cell_len(title) > room:
            title = clip(self.names[owner], room)
        canvas.text(x + 1, 0, title, Pen(self.look.palette.text, bold=True))

    def _paint_sea(self, scene: Scene[State], owner: int) -> Canvas:
        look, palette, state = self.look, self.look.palette, _landed(scene)
        aim = self._aims[1 - owner] if _aimer(scene) == 1 - owner else None
        is_aiming = aim is not None and bool(scene.seats)
        picture = Picture(self._squares, look, aim if is_aiming else None)
        if (placing := self._placing(scene)) and scene.seats[0] == owner:
            _paint_placing(picture, placing)
            return picture.canvas
        sea = state.seas[owner]
        if scene.sealed and scene.own_seats == (owner,):
            sea = Sea(read_fleet(scene.sealed))
        picture.sea(sea)
        if sea.shots:
            picture.last(sea.shots[-1])
        if owner == scene.state.shooter:
            _paint_flight(picture, scene, palette.accent)
        if self._hint is not None and owner != state.shooter:
            picture.mark(self._hint, "****", "**", Pen(palette.good, bold=True))
        beneath = next((each for each in sea.shots if each.cell == aim), None)
        if aim is not None and (is_aiming or beneath is None):
            colour = palette.good if aim == self._hint else palette.accent
            picture.cursor(aim, beneath, colour, is_aiming)
        return picture.canvas

    def _caption(self, scene: Scene[State]) -> tuple[str, Pen]:
        palette, state = self.look.palette, _landed(scene)
        quiet, warning = Pen(palette.muted), Pen(palette.warning, bold=True)
        if placing := self._placing(scene):
            if not placing.fleet:
                return "Press R for a random fleet, then move its ships", Pen(palette.text)
            if shared_cells(placing.fleet):
                return "Ships may touch, but not overlap", warning
            ship = f"{SHIP_NAMES[placing.chosen].title()}, {placing.fleet[placing.chosen]}"
            return f"{placing.chosen + 1}: {ship}", Pen(palette.text)
        if state.is_placing and state.loser is None:
            return "The fleets are being placed", quiet
        if not (shot := state.last_shot):
            return "", quiet
        remark = self.game.narrate(state, self.names)[0]
        return remark.text, Pen(palette.text, bold=True) if shot.is_hit else quiet


def _landed(scene: Scene[State]) -> State:
    """Return the state to show: a shot's answer must not come before the shot does."""
    return scene.before if scene.before and scene.progress < _IMPACT else scene.state


def _aimer(scene: Scene[State]) -> int | None:
    """Return the seat whose cursor shows. A player may aim while the other is to fire."""
    if scene.state.is_placing or scene.state.loser is not None:
        return None
    return next(iter(scene.seats or scene.own_seats), None)


def _arrange(placing: Placing, seat: int, key: str) -> Move | None:
    if key == "r" or (key in ("enter", "space") and not placing.fleet):
        placing.shuffle()
    elif not placing.fleet:
        return None
    elif key == "enter" and not shared_cells(placing.fleet):
        return Move(seat, write_fleet(placing.fleet))
    elif key == "space":
        placing.turn()
    elif key in _SHIP_KEYS:
        placing.chosen = _SHIP_KEYS.index(key)
    elif key in DIRECTIONS:
        placing.shift(*DIRECTIONS[key])
    return None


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
    for number, ship in enumerate(placing.fleet):
        if number != placing.chosen:
            picture.ship(number, ship)
    if placing.fleet:
        picture.ship(placing.chosen, placing.fleet[placing.chosen], is_chosen=True)
    for cell in shared_cells(placing.fleet):
        picture.hit(cell)
