"""Setting out a board with its scoreboard and its story, as tables, replays and puzzles all do.

They stand beside the board on a wide screen, and above and below it on a narrow one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from rich.cells import cell_len
from textual.geometry import NULL_REGION, Region

from parlour_tui.boards.view import BoardView, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.screens.table.panel import Space, paint_ends, paint_rule
from parlour_tui.screens.table.scoreboard import Scoreboard
from parlour_tui.screens.table.story import Entry, Places, paint_story
from parlour_tui.widgets.styled_app import is_narrow

_Parts: TypeAlias = tuple[BoardView[Any, Any], Scene[Any], Scoreboard, bool]

_FEWEST_STORY_ROWS = 4
_OWN_SIZE = 18, 8
"""The most that a game's own part of the panel takes at 80 × 24, and below a board."""
_ROOMY_FROM = 30
"""The rows from which a narrow screen spares some of the board's for clocks and the story."""


class Overlay(NamedTuple):
    """What is added to a plain stage."""

    marked: int | None = None
    """The ply of the move that the story points to."""
    banner: tuple[str, ...] = ()
    """Lines to lay across the board."""
    frame: str = ""
    """The words of a border around the board."""
    is_waiting: bool = False
    """Whether the game has yet to begin, so that it has no part of the panel."""


@dataclass(frozen=True, slots=True)
class Stage:
    """A painted table, and where its parts ended up."""

    canvas: Canvas
    space: Space
    ends: tuple[Region, Region]
    room: Region
    """What the board had to itself."""
    board_at: tuple[int, int]
    own: Region
    story: Region
    moves: Mapping[int, Places]

    def click(self, view: BoardView[Any, Any], scene: Scene[Any], x: int, y: int) -> Move | None:
        """Pass a click on to the board or to its part of the panel."""
        if self.own.contains(x, y):
            return view.click_panel(scene, x - self.own.x, y - self.own.y)
        left, top = self.board_at
        is_on_board = self.room.contains(x, y) and x >= left and y >= top
        return view.click(scene, x - left, y - top) if is_on_board else None

    def ply_at(self, x: int, y: int) -> int | None:
        """Return the length of the log after the move that the story lists at a place."""
        places = self.moves.get(y, ()) if self.story.contains(x, y) else ()
        return next((ply for left, ply in places[::-1] if x - self.story.x >= left), None)

    def with_scoreboard(self, look: Look, scoreboard: Scoreboard) -> "Stage | None":
        """Return this stage with other clocks or chances, if they take the same room."""
        canvas = self.canvas
        for region, end in zip(self.ends, paint_ends(look, scoreboard, self.space), strict=True):
            if end.height != region.height:
                return None
            canvas = canvas.with_part(region.x, region.y, end)
        return replace(self, canvas=canvas)


def panel_width(width: int) -> int:
    """Return how much of a wide table's width its panel takes."""
    return max(min(20 + (width - 80) // 5, 40), 20)


def set_stage(
    view: BoardView[Any, Any],
    scene: Scene[Any],
    scoreboard: Scoreboard,
    story: Sequence[Entry],
    size: tuple[int, int],
    overlay: Overlay = Overlay(),  # noqa: B008 (it is a tuple)
) -> Stage:
    """Paint a board as large as fits, with all that goes around it."""
    look, set_out = view.look, _set_across if is_narrow(*size) else _set_beside
    stage = set_out((view, scene, scoreboard, overlay.is_waiting), Canvas(*size, look.plain))
    canvas, (x, y, width, height) = stage.canvas, stage.story
    rows, seats = range(y, y + height), view.game.players
    moves = paint_story(canvas, look, story, x, rows, width, seats, overlay.marked)
    if overlay.frame:
        _paint_frame(
            canvas, look, stage.room, overlay.frame, has_margin=stage.board_at[1] > stage.room.y
        )
    if overlay.banner:
        _paint_banner(canvas, look, stage.room, overlay.banner)
    return replace(stage, moves=moves)


def _set_beside(parts: _Parts, canvas: Canvas) -> Stage:
    (view, scene, scoreboard, is_waiting), whole = parts, Region(0, 0, canvas.width, canvas.height)
    look, (room, side) = view.look, whole.split_vertical(-panel_width(whole.width))
    rows = max(side.height - _FEWEST_STORY_ROWS - 5, 0)
    own = None if is_waiting else view.paint_panel(scene, side.width - 2, rows)
    own_rows = own.height + 1 if own else 0
    space = Space(side.width, side.height - own_rows - _FEWEST_STORY_ROWS - 2, is_across=False)
    far, near = paint_ends(look, scoreboard, space)
    _fill(canvas, look, side)
    ends = _paste(canvas, side.x, 0, far), _paste(canvas, side.x, side.height - near.height, near)
    top, bottom = far.height + own_rows + 1, ends[1].y - bool(near.height)
    for y in {far.height, top - 1, bottom}:
        paint_rule(canvas, look, side.x, y, side.width)
    own_at = _paste(canvas, side.x + 1, far.height + 1, own) if own else NULL_REGION
    board = view.paint(scene, *room.size)
    board_at = _paste(
        canvas, (room.width - board.width) // 2, (room.height - board.height) // 2, board
    )
    story = Region(side.x + 1, top, side.width - 2, max(bottom - top, 0))
    return Stage(canvas, space, ends, room, board_at.offset, own_at, story, {})


def _set_across(parts: _Parts, canvas: Canvas) -> Stage:
    (view, scene, scoreboard, is_waiting), whole = parts, Region(0, 0, canvas.width, canvas.height)
    look, (width, height), is_roomy = view.look, whole.size, whole.height >= _ROOMY_FROM
    space = Space(width, 6 if is_roomy else 2, is_across=True)
    far, near = paint_ends(look, scoreboard, space)
    kept = far.height + near.height + (_FEWEST_STORY_ROWS if is_roomy else 1)
    board = view.paint(scene, width, max(height - kept, 0))
    room = Region(0, far.height, width, board.height)
    ends = _paste(canvas, 0, 0, far), _paste(canvas, 0, room.bottom, near)
    board_at = _paste(canvas, (width - board.width) // 2, room.y, board)
    _, rest = whole.split_horizontal(ends[1].bottom)
    _fill(canvas, look, rest)
    if rest.height > _FEWEST_STORY_ROWS:
        paint_rule(canvas, look, 0, rest.y, width)
        _, rest = rest.split_horizontal(1)
    own = None if is_waiting else view.paint_panel(scene, *_OWN_SIZE)
    own_at = _paste(canvas, 1, rest.y, own) if own and own.height <= rest.height else NULL_REGION
    left = own_at.right + 2 if own_at else 1
    story = Region(left, rest.y, width - left - 1, rest.height)
    return Stage(canvas, space, ends, room, board_at.offset, own_at, story, {})


def _paste(canvas: Canvas, x: int, y: int, part: Canvas) -> Region:
    canvas.paste(x, y, part)
    return Region(x, y, part.width, part.height)


def _fill(canvas: Canvas, look: Look, region: Region) -> None:
    canvas.fill(*region, Pen(look.palette.text, look.palette.surface))


def _paint_frame(canvas: Canvas, look: Look, room: Region, words: str, *, has_margin: bool) -> None:
    pen = look.chip(look.palette.warning)
    for x in (0, room.right - 1):
        canvas.fill(x, room.y, 1, room.height, pen, look.glyph(" ", "|"))
    if has_margin:
        canvas.text(0, room.y, words.center(room.width), pen)


def _paint_banner(canvas: Canvas, look: Look, room: Region, lines: Sequence[str]) -> None:
    """Put it where it hides least, since a countdown is for finding one's snake."""
    width, height = min(max(map(cell_len, lines)) + 6, room.width), len(lines) + 2
    x, pen = (room.width - width) // 2, look.chip(look.palette.accent)

    def variety(y: int) -> int:
        rows = canvas.rows[max(y - 1, 0) : y + height + 1]
        return len({cell for row in rows for cell in row[x : x + width]})

    y = min((room.y + (room.height - height) * eighths // 8 for eighths in (4, 1, 7)), key=variety)
    banner = Canvas(width, height, pen)
    for row, line in enumerate(lines, 1):
        banner.centre(row, line, pen if row == 1 else pen._replace(bold=False))
    canvas.paste(x, y, banner)
