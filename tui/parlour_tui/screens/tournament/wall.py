"""A wall of boards: every game of a round at once, small and live."""

from collections.abc import Callable, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from parlour.games.catalog import find_preset, sample
from parlour.hall import Session, TableHandle, TableView, TournamentGame, TournamentView
from parlour_tui.boards.view import Scene, view_for
from parlour_tui.drawing.canvas import Canvas, Pen, clip
from parlour_tui.drawing.look import Look
from parlour_tui.screens.tournament.sheets import score_text

_SMALL, _LARGE = (26, 9), (35, 17)
"""The least room for a board with its caption: one like chess's, and one like Gomoku's."""
_LABELS = 3, 1
"""What coordinates take at the left and the top. The smallest boards go without."""
_MOST_BOARDS = 40
_NO_GAME = "No game has begun yet."


class Grid(NamedTuple):
    """How many boards there are across and down, and the room for each."""

    columns: int
    rows: int
    width: int
    height: int


@cache
def least_room(preset: str) -> tuple[int, int]:
    """Return the room that shows the whole of a game's board, to judge by its diagram in words."""
    match = sample(find_preset(preset))
    lines = match.game.diagram(match.state, match.names)
    return _LARGE if len(lines) > _SMALL[1] + 1 else _SMALL


def lay_out(count: int, width: int, height: int, least: tuple[int, int] = _SMALL) -> Grid:
    """Return the grid with the largest boards that has room for all, or else for most.

    >>> lay_out(1, 80, 19), lay_out(12, 80, 19)[:2], lay_out(12, 200, 55)[:2]
    (Grid(columns=1, rows=1, width=80, height=19), (3, 2), (4, 3))
    """
    count = min(max(count, 1), _MOST_BOARDS)
    most_rows = max(height // least[1], 1)
    grids = (
        Grid(columns, rows, width // columns, height // rows)
        for columns in range(1, max(width // least[0], 1) + 1)
        for rows in [min(ceil(count / columns), most_rows)]
    )
    # A cell is about twice as high as it is wide, and boards are rather wider than square.
    return max(grids, key=lambda g: (min(g.columns * g.rows, count), min(g.width, 2.5 * g.height)))


class Wall:
    """The boards of one tournament. It follows only the tables that are in view."""

    def __init__(self, session: Session, on_change: Callable[[], object]) -> None:
        self._session = session
        self._on_change = on_change
        self._held: dict[str, tuple[TableHandle, Callable[[], object]]] = {}
        self._boards: dict[str, tuple[object, Canvas]] = {}

    async def follow(self, view: TournamentView, codes: Sequence[str]) -> None:
        """Follow these tables, and no others."""
        self.let_go(besides=codes)
        for code in codes:
            if code not in self._held and (
                handle := await self._session.tournaments.board(view, code)
            ):
                self._held[code] = handle, handle.subscribe(lambda _: self._on_change())
                self._on_change()

    def let_go(self, besides: Sequence[str] = ()) -> None:
        """Stop following."""
        for code in self._held.keys() - set(besides):
            self._held.pop(code)[1]()
            self._boards.pop(code, None)

    def paint(
        self,
        look: Look,
        games: Sequence[TournamentGame],
        chosen: TournamentGame | None,
        grid: Grid,
        size: tuple[int, int],
    ) -> Canvas:
        """Paint some games, each under its players' names."""
        canvas, palette = Canvas(*size, look.plain), look.palette
        if not games:
            canvas.centre(canvas.height // 3, _NO_GAME, Pen(palette.muted))
        for number, game in enumerate(games):
            x, y = number % grid.columns * grid.width, number // grid.columns * grid.height
            pen = (
                look.chip(palette.accent) if game is chosen else Pen(palette.text, palette.surface)
            )
            score = score_text(game, look)
            first, second = (clip(each, (grid.width - len(score) - 3) // 2) for each in game.names)
            caption = Canvas(grid.width - 1, 1, pen)
            caption.centre(0, f"{first} {score} {second}", pen)
            canvas.paste(x, y, caption)
            if held := self._held.get(game.code or ""):
                board = self._board(held[0].view, look, grid.width - 1, grid.height - 1)
                canvas.paste(x + (grid.width - 1 - board.width) // 2, y + 1, board)
        return canvas

    def _board(self, table: TableView, look: Look, width: int, height: int) -> Canvas:
        key = table.revision, look, width, height
        if table.code not in self._boards or self._boards[table.code][0] != key:
            room = max(width, _SMALL[0] + _LABELS[0] - 1), max(height, _SMALL[1] + _LABELS[1] - 1)
            board = view_for(table.game, look, table.names).paint(Scene(table.state), *room)
            corner = max(board.width - width, 0), max(board.height - height, 0)
            self._boards[table.code] = key, board.crop(*corner, width, height)
        return self._boards[table.code][1]
