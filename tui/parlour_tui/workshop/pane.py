"""The board as the workshop shows it: with its faults, the cursor, and the jump in hand."""

from collections.abc import Sequence
from dataclasses import replace

from textual import events

from parlour.games.ladders.board import Board, Jump
from parlour.games.ladders.checks import Fault
from parlour_tui.boards.ladders.camera import Camera
from parlour_tui.boards.ladders.colours import ladder_colour
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.boards.ladders.picture import Picture, Tint, picture_of
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.widgets.surface import Surface
from parlour_tui.workshop.design import Design
from parlour_tui.workshop.heat import heat_picture, paint_heat_key


class BoardPane(Surface):
    """Centres a board, or scrolls one that is too big. Its last row is a caption."""

    def __init__(self, board: Board, design: Design | None = None) -> None:
        super().__init__()
        self._board = board
        self._design = design
        self._faults: Sequence[Fault] = ()
        self._visits: tuple[float, ...] | None = None
        self._camera: Camera | None = None
        self._layout: object = None
        self._origin = (0, 0)
        self._is_following = True

    def show(
        self, board: Board, faults: Sequence[Fault], visits: tuple[float, ...] | None = None
    ) -> None:
        """Change what is shown. With `visits`, that is the heat map."""
        self._board, self._faults, self._visits = board, faults, visits
        self.update()

    def follow(self) -> None:
        """Bring the cursor into view with the next painting."""
        self._is_following = True

    def pan(self, across: int, down: int) -> None:
        """Look at another part of a big board."""
        if self._camera:
            self._camera.pan(across, down)
            self.update()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.pan(-1, 0) if event.shift or event.ctrl else self.pan(0, -1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.pan(1, 0) if event.shift or event.ctrl else self.pan(0, 1)

    def cell_at(self, screen_x: int, screen_y: int) -> int | None:
        """Return the cell that is drawn at a place on the screen, if any is."""
        x, y = (
            screen_x - self.region.x - self._origin[0],
            screen_y - self.region.y - self._origin[1],
        )
        if (camera := self._camera) and 0 <= x < camera.width and 0 <= y < camera.height:
            return camera.grid.cell_at(x + camera.x, y + camera.y)
        return None

    def paint(self, width: int, height: int) -> Canvas:
        look, rows = self.look, max(height - 1, 0)
        # Pictures are cached by their board, and a new name should not cost a new one.
        grid = Grid.fitting(replace(self._board, name=""), width, rows)
        camera = self._aim(grid, min(width, grid.columns), min(rows, grid.rows))
        picture = heat_picture(grid, look, self._visits) if self._visits else picture_of(grid, look)
        view = camera.take(self._marked(picture))
        canvas = Canvas(width, height, look.plain)
        left, top = self._origin = (width - view.width) // 2, (rows - view.height) // 2
        canvas.paste(left, top, view)
        self._paint_caption(canvas, camera, left + 1, top + view.height)
        return canvas

    def _aim(self, grid: Grid, width: int, height: int) -> Camera:
        camera, layout = Camera(grid, width, height), (grid.cells, grid.width, width, height)
        if self._camera and layout == self._layout:
            camera.x, camera.y = self._camera.x, self._camera.y
        else:
            self._layout, self._is_following = layout, True
        if self._is_following:
            camera.follow(grid.centre(self._design.cursor if self._design else 1))
        self._camera, self._is_following = camera, False
        return camera

    def _marked(self, picture: Picture) -> Canvas:
        palette, design = self.look.palette, self._design
        at_fault = {cell for fault in self._faults for cell in fault.cells}
        tints = dict.fromkeys(at_fault, Tint(palette.bad, 0.55, "!"))
        if design is None:
            return picture.tinted(tints)
        partners = {cell for jump in design.pointed_at for cell in jump}
        for cell in ({design.grip.anchor} if design.grip else partners) - {design.cursor}:
            tints.setdefault(cell, Tint(palette.accent, 0.25))
        tints.setdefault(design.cursor, Tint(palette.accent, 0.4))
        canvas = picture.tinted(tints)
        if design.grip:
            jump = design.grip.reaching(design.cursor)
            colour = ladder_colour(palette) if jump.kind == "ladder" else palette.good
            self._paint_string(canvas, picture, jump, colour)
            self._light_number(canvas, picture, design.grip.anchor, colour)
        colour = palette.bad if design.cursor in at_fault else palette.accent
        self._light_number(canvas, picture, design.cursor, colour)
        edges = "!!" if design.cursor in at_fault else "[]"
        self._paint_edges(canvas, picture.grid, design.cursor, edges, colour)
        return canvas

    def _light_number(self, canvas: Canvas, picture: Picture, cell: int, colour: Colour) -> None:
        x, y = picture.grid.corner(cell)
        canvas.text(x + picture.indents.get(cell, 0), y, str(cell), self.look.chip(colour))

    def _paint_edges(
        self, canvas: Canvas, grid: Grid, cell: int, edges: str, colour: Colour
    ) -> None:
        (x, y), pen = grid.corner(cell), self.look.chip(colour)
        for column, char in zip((x, x + grid.width - 1), edges, strict=True):
            canvas.fill(column, y + 1, 1, grid.height - 1, pen)
            canvas.put(column, y + grid.height // 2, char, pen)

    def _paint_string(self, canvas: Canvas, picture: Picture, jump: Jump, colour: Colour) -> None:
        """Stretch a dotted line along the jump in hand. Its real shape is too slow for each key."""
        (x, y), (end_x, end_y) = map(picture.grid.centre, jump)
        steps = max(abs(end_x - x) // 2, abs(end_y - y), 1)
        pen = Pen(colour, bold=True, reverse=not self.look.coloured)
        for step in range(steps + 1):
            column, row = (round(a + (b - a) * step / steps) for a, b in ((x, end_x), (y, end_y)))
            if not canvas.rows[row][column][0].isdecimal():
                canvas.put(column, row, self.look.glyph("●", "*"), pen)

    def _paint_caption(self, canvas: Canvas, camera: Camera, x: int, y: int) -> None:
        look, right = self.look, x + camera.width - 2
        if self._visits:
            x = paint_heat_key(canvas, look, x, y)
            if self._design:
                cell = self._design.cursor
                canvas.text(x + 2, y, f"{self._visits[cell]:.3g} a game on {cell}", look.plain)
        if camera.scrolls:
            signs = "".join(s for s, there in zip("←↑↓→", camera.beyond(), strict=True) if there)
            canvas.text(right - len(signs) - 5, y, f"more {signs}", Pen(look.palette.accent))
