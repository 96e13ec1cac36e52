"""The panel beside a board: who stands where, the game's own part, and the story so far."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from rich.cells import cell_len

from parlour_tui.boards.view import BoardView, Scene
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.lettering import wrap_names
from parlour_tui.drawing.look import Look
from parlour_tui.screens.table.story import Entry, Places, paint_story

FEWEST_STORY_ROWS = 5
_BOT = re.compile(r" bot( \d+)?$")
"""What a name can do without, where there is no room for it. The token tells bots apart."""
_Tokens = tuple[tuple[str, Colour], ...]


class Standing(NamedTuple):
    """One seat's lines."""

    name: str
    figures: str = ""
    """Its cell or score, and its chance or final place."""
    is_to_move: bool = False
    is_faint: bool = False
    detail: str = ""
    """Its rating."""
    is_gone: bool = False
    clock: str = ""
    is_running: bool = False
    is_low: bool = False


class Scoreboard(NamedTuple):
    """The top of the panel: every seat's lines, under a heading that may be the result."""

    heading: str
    standings: tuple[Standing, ...]
    is_result: bool = False
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Panel:
    """A painted panel: the rows of its scoreboard, and those that take clicks."""

    canvas: Canvas
    top_rows: int
    own_rows: range
    moves: Mapping[int, Places]


def panel_width(width: int) -> int:
    """Return how much of a table's width its panel takes."""
    return max(min(20 + (width - 80) // 5, 40), min(width // 4, 20))


def paint_panel(
    view: BoardView[Any, Any],
    scene: Scene[Any] | None,
    scoreboard: Scoreboard,
    story: Sequence[Entry],
    size: tuple[int, int],
    marked: int | None = None,
) -> Panel:
    """Paint the panel, with the move at ply `marked` in view. Its game's part needs a `scene`."""
    (width, height), look = size, view.look
    canvas = Canvas(width, height, Pen(look.palette.text, look.palette.surface))
    own = scene and view.paint_panel(scene, width - 2, max(height - FEWEST_STORY_ROWS - 4, 0))
    canvas.paste(0, 0, top := paint_scoreboard(view, scoreboard, size, own.height if own else 0))
    y, own_rows = top.height, range(0)
    if own:
        y = _paint_rule(canvas, look, y)
        canvas.paste(1, y, own)
        own_rows, y = range(y, y + own.height), y + own.height
    y = _paint_rule(canvas, look, y)
    rows, seats = range(y, height), view.game.players
    moves = paint_story(canvas, look, story, 1, rows, width - 2, seats, marked)
    return Panel(canvas, top.height, own_rows, moves)


def paint_scoreboard(
    view: BoardView[Any, Any], scoreboard: Scoreboard, size: tuple[int, int], own_rows: int
) -> Canvas:
    """Paint only the top of a panel in which the game's own part has so many rows."""
    tokens = tuple((view.token(n), view.seat_colour(n)) for n in range(len(scoreboard.standings)))
    return _paint_top(view.look, tokens, scoreboard, size, own_rows)


@lru_cache(maxsize=1024)
def _paint_top(
    look: Look, tokens: _Tokens, scoreboard: Scoreboard, size: tuple[int, int], own_rows: int
) -> Canvas:
    canvas = Canvas(*size, Pen(look.palette.text, look.palette.surface))
    y = _paint_heading(canvas, look, scoreboard)
    room = canvas.height - y - own_rows - bool(own_rows) - FEWEST_STORY_ROWS - 1
    y = _paint_standings(canvas, look, tokens, y, scoreboard.standings, max(room, 2))
    for row, note in enumerate(scoreboard.notes, y):
        canvas.text(1, row, note, Pen(look.palette.muted), canvas.width - 2)
    return canvas.crop(0, 0, canvas.width, y + len(scoreboard.notes))


def _paint_rule(canvas: Canvas, look: Look, y: int) -> int:
    palette = look.palette
    canvas.fill(1, y, canvas.width - 2, 1, Pen(palette.panel, palette.surface), "─")
    return y + 1


def _paint_heading(canvas: Canvas, look: Look, scoreboard: Scoreboard) -> int:
    if not scoreboard.is_result:
        _paint_rule(canvas, look, 0)
        canvas.text(0, 0, f" {scoreboard.heading} ", Pen(look.palette.muted), canvas.width)
        return 1
    lines, pen = (
        wrap_names(scoreboard.heading, canvas.width - 2)[:3],
        look.chip(look.palette.accent),
    )
    canvas.fill(1, 1, canvas.width - 2, len(lines), pen)
    for y, line in enumerate(lines, 1):
        canvas.centre(y, line, pen)
    return len(lines) + 2


def _paint_standings(
    canvas: Canvas, look: Look, tokens: _Tokens, y: int, standings: Sequence[Standing], room: int
) -> int:
    palette, seats = look.palette, range(len(standings))
    has_details = 2 * len(seats) <= room and any(each.detail or each.clock for each in standings)
    if len(seats) > room:  # Show those around the seat to move.
        mover = next((seat for seat in seats if standings[seat].is_to_move), 0)
        first = max(min(mover - (room - 1) // 2, len(seats) - room + 1), 0)
        seats = seats[first : first + room - 1]
    for seat in seats:
        each, right = standings[seat], canvas.width - 1
        pen = Pen(palette.muted if each.is_faint else palette.text, bold=each.is_to_move)
        if each.is_to_move:
            canvas.put(0, y, look.glyph("▸", ">"), Pen(palette.accent, bold=True))
        token, colour = tokens[seat]
        canvas.text(1, y, f" {token} ", look.chip(colour))
        name, figures = each.name, each.figures
        if has_details:
            detail = Pen(palette.warning, bold=True) if each.is_gone else Pen(palette.muted)
            end = _paint_clock(canvas, look, y + 1, each)
            canvas.text(5, y + 1, "gone" if each.is_gone else each.detail, detail, end - 5)
        else:
            right = _paint_clock(canvas, look, y, each)
            figures = "gone" if each.is_gone else "" if each.clock else figures
        start = right - cell_len(figures)
        width = start - 5 - bool(figures)
        canvas.text(5, y, name if cell_len(name) <= width else _BOT.sub("", name), pen, width)
        canvas.text(start, y, figures, pen)
        y += 1 + has_details
    if hidden := len(standings) - len(seats):
        canvas.text(5, y, f"and {hidden} more", Pen(palette.muted), canvas.width - 6)
        y += 1
    return y


def _paint_clock(canvas: Canvas, look: Look, y: int, standing: Standing) -> int:
    """Paint a clock at the right, solid while it runs, and return where it begins."""
    palette, text = look.palette, standing.clock and f"{' !'[standing.is_low]}{standing.clock} "
    pen = Pen(palette.bad if standing.is_low else palette.text, bold=True)
    if standing.is_running:
        pen = look.chip(palette.bad if standing.is_low else palette.accent)
    start = canvas.width - 1 - len(text)
    canvas.text(start, y, text, pen)
    return start
