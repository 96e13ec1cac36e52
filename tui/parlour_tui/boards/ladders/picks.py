"""The ways to move ordered dice, previewed on the board and listed beside it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from parlour.games.ladders.movement import SUM, Roll, Route, Way, first_step
from parlour_tui.boards.ladders.camera import Camera
from parlour_tui.boards.ladders.motion import footprints
from parlour_tui.boards.ladders.picture import Picture
from parlour_tui.boards.ladders.tokens import pointed_at
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look

MOST_PICKS = 3
"""The sum, and each die first."""


@dataclass
class Picks:
    """One decision, and which of its answers the player is looking at."""

    roll: Roll
    routes: Mapping[str, Route]
    chosen: str = SUM
    hint: str | None = None

    def suggest(self, hint: str | None) -> None:
        """Mark a hint, and turn to it when it is new."""
        if hint != self.hint and hint is not None and hint in self.routes:
            self.chosen = hint
        self.hint = hint

    def step(self, by: int) -> None:
        """Turn to the next or the previous pick."""
        moves = list(self.routes)
        self.chosen = moves[(moves.index(self.chosen) + by) % len(moves)]

    def in_row(self, row: int) -> str | None:
        """Return the pick that is listed in a row, if any is."""
        return dict(enumerate(self.routes)).get(row)

    def ending_on(self, cell: int | None) -> str | None:
        """Return a pick that ends on a cell, the chosen one for preference."""
        return next((move for move in (self.chosen, *self.routes) if self.end(move) == cell), None)

    def end(self, move: str) -> int:
        """Return the cell where a pick ends."""
        return self.routes[move][-1].end

    def paint_trail(self, canvas: Canvas, picture: Picture, camera: Camera) -> None:
        """Trace the chosen pick's route."""
        look = picture.look
        pen = Pen(look.palette.text, bold=True)
        for leg in self.routes[self.chosen]:
            for x, y in footprints(picture, leg):
                if not picture.canvas.rows[y][x][0].isdigit():
                    canvas.put(x - camera.x, y - camera.y, look.glyph("●", "*"), pen)

    def paint_ends(self, canvas: Canvas, picture: Picture, camera: Camera) -> None:
        """Put each pick's first step, which is enough to type it, on the cell where it ends."""
        look, grid = picture.look, picture.grid
        numbers: defaultdict[int, list[str]] = defaultdict(list)
        for move in self.routes:
            numbers[self.end(move)].append(first_step(move, self.roll))
        for cell, here in numbers.items():
            chosen, text = cell == self.end(self.chosen), ",".join(here)
            badge = pointed_at(look, text) if chosen else f"({text})"
            pen = look.chip(look.palette.accent if chosen else look.palette.text)
            x, y = grid.centre(cell)
            canvas.text(x - len(badge) // 2 - camera.x, y - camera.y, badge, pen)

    def paint_list(self, canvas: Canvas, look: Look, top: int) -> None:
        """List the picks, one a row: "3 then 5   ↑26"."""
        palette = look.palette
        for row, (move, route) in enumerate(self.routes.items()):
            chosen = move == self.chosen
            pen = look.chip(palette.accent) if chosen else Pen(palette.text, palette.surface)
            canvas.fill(0, top + row, canvas.width, 1, pen)
            if move == self.hint:
                canvas.text(0, top + row, look.glyph("★", "*"), pen)
            label = f"{sum(self.roll)} at once" if move == SUM else move
            canvas.text(2, top + row, label, pen)
            end = f"{arrow(look, route)}{route[-1].end}"
            canvas.text(canvas.width - len(end), top + row, end, pen)


def arrow(look: Look, route: Route) -> str:
    """Return a sign of how a route goes: by its last ladder or snake, on foot, or nowhere."""
    for leg in reversed(route):
        if leg.way is Way.LADDER:
            return look.glyph("↑", "^")
        if leg.way in (Way.SNAKE, Way.CANCEL):
            return look.glyph("↓", "v")
    return "=" if route[0].start == route[-1].end else look.glyph("→", ">")
