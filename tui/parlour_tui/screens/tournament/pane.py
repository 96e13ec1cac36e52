"""A tournament's pages, live: its standings, games, crosstable and boards."""

import asyncio
from typing import Any

from textual import events

from parlour.hall import Place, TournamentGame, TournamentView
from parlour_tui.boards.view import DIRECTIONS
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.screens.chat.log import Reader, paint_line
from parlour_tui.screens.shell import Shell
from parlour_tui.screens.tournament import picture, sheets
from parlour_tui.screens.tournament.sheets import Line
from parlour_tui.screens.tournament.wall import Grid, Wall, lay_out, least_room
from parlour_tui.widgets.frames import Frames
from parlour_tui.widgets.surface import Surface

_PAGES = ("Standings", "Games", "Crosstable", "Boards")
_STANDINGS, _GAMES, _CROSSTABLE, _BOARDS = range(4)
_SHEETS = sheets.standings, sheets.games, sheets.crosstable
_STEPS = {"pageup": -10, "pagedown": 10}
_WALL_SECONDS = 0.3
_CHAT_ROWS = 2


class TournamentPane(Surface):
    """One page of a tournament, with a cursor on a player or a game."""

    DEFAULT_CLASSES = "fill"

    def __init__(self, shell: Shell[Any], view: TournamentView) -> None:
        super().__init__()
        self.tournament = view
        self.page = _STANDINGS
        self.chosen: Place | TournamentGame | None = None
        """What the cursor is on."""
        self._shell = shell
        self._cursor = 0
        self._targets: dict[tuple[int, int], int] = {}
        """The cursor's place for each row, or for each board's column and row."""
        self._tabs: list[int] = []
        self._top, self._grid = 0, Grid(1, 1, 1, 1)
        self._timer = Frames(shell.wake)
        self._is_waking = False
        self._wall, self._on_wall = Wall(shell.context.session, self._wake_soon), list[str]()
        self._following = asyncio.Lock()

    def catch_up(self) -> None:
        """Repaint, and do so again in a second if something is counting down."""
        view, self._is_waking = self.tournament, False
        self.update()
        if not view.is_ended and (view.starts_at or view.next_round_at or view.ends_at):
            self._timer.after(1.0)

    def on_unmount(self) -> None:
        self._timer.stop()
        self._wall.let_go()

    def steer(self, key: str) -> bool:
        """Turn the page or move the cursor, and return whether the key does either."""
        across, down = DIRECTIONS.get(key, (0, _STEPS.get(key, 0)))
        if across:
            self._turn_to((self.page + across) % len(_PAGES))
        self._cursor = max(self._cursor + down, 0)
        self._shell.wake()
        return bool(across or down)

    def on_click(self, event: events.Click) -> None:
        x, y = event.offset
        cell = (
            (x // self._grid.width, (y - self._top) // self._grid.height)
            if self.page == _BOARDS
            else (0, y)
        )
        if y == picture.HEADING_ROWS - 1:
            self._turn_to(next((n for n, end in enumerate(self._tabs) if x < end), self.page))
        elif (place := self._targets.get(cell)) == self._cursor and self.table_code:
            self._shell.do(self._shell.obey("watch"))
        elif place is not None:
            self._cursor = place
        self._shell.wake()

    def on_mouse_scroll_up(self) -> None:
        self.steer("up")

    def on_mouse_scroll_down(self) -> None:
        self.steer("down")

    def paint(self, width: int, height: int) -> Canvas:
        look, view, session = self._shell.context.look, self.tournament, self._shell.context.session
        canvas, self._top = Canvas(width, height, look.plain), picture.HEADING_ROWS
        self._tabs = picture.paint_heading(canvas, look, view, session.now(), _PAGES, self.page)
        if self.page == _STANDINGS and view.podium:
            canvas.paste(0, self._top, picture.paint_podium(look, view.podium, width))
            self._top += picture.PODIUM_ROWS
        reader = Reader(session.user, self._shell.context.zone, 0)
        for line in () if self.page == _BOARDS else view.chat[-_CHAT_ROWS:][::-1]:
            height -= 1
            canvas.paste(
                0, height, paint_line(line, reader, look, width, look.plain).crop(0, 0, width, 1)
            )
        paint = self._paint_wall if self.page == _BOARDS else self._paint_sheet
        canvas.paste(0, self._top, paint(width, max(height - self._top, 1)))
        return canvas

    def _paint_sheet(self, width: int, height: int) -> Canvas:
        look = self._shell.context.look
        heading, *lines = [*_SHEETS[self.page](self.tournament, look, width - 1)] or [
            Line("Nobody is paired yet.")
        ]
        places = [row for row, line in enumerate(lines) if line.value]
        self._cursor = min(self._cursor, max(len(places) - 1, 0))
        row = places[self._cursor] if places else 0
        first = max(min(row - height // 2, len(lines) - height + 1), 0)
        if self.page == _GAMES:  # The heading is that of the round at the top.
            heading = next((each for each in lines[:first][::-1] if not each.value), heading)
        self.chosen = lines[row].value if places else None
        self._targets = {(0, self._top + 1 + at - first): place for place, at in enumerate(places)}
        shown = [heading, *lines[first : first + height - 1]]
        me = self._shell.context.session.user
        return picture.paint_lines(look, shown, lines[row] if places else None, me, (width, height))

    def _paint_wall(self, width: int, height: int) -> Canvas:
        games = self.tournament.boards
        grid = self._grid = lay_out(
            len(games), width, height, least_room(self.tournament.terms.preset)
        )
        self._cursor = min(self._cursor, max(len(games) - 1, 0))
        count = grid.columns * grid.rows
        first = self._cursor // count * count
        shown, self.chosen = games[first : first + count], games[self._cursor] if games else None
        self._targets = {
            (n % grid.columns, n // grid.columns): first + n for n in range(len(shown))
        }
        self._show_on_wall([each.code for each in shown if each.code])
        return self._wall.paint(self._shell.context.look, shown, self.chosen, grid, (width, height))

    def _wake_soon(self) -> None:
        if not self._is_waking:
            self._is_waking = True
            self._timer.after(_WALL_SECONDS)

    def _show_on_wall(self, codes: list[str]) -> None:
        async def follow() -> None:
            async with self._following:
                await self._wall.follow(self.tournament, self._on_wall)

        if codes != self._on_wall:
            self._on_wall = codes
            self._shell.do_in_background(follow())

    def _turn_to(self, page: int) -> None:
        self.page, self._cursor = page, 0
        self._show_on_wall([])

    @property
    def table_code(self) -> str | None:
        """That of the game under the cursor, if it has one."""
        return self.chosen.code if isinstance(self.chosen, TournamentGame) else None
