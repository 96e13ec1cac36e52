"""The panel beside a board: who stands where, the game's own part, and the story so far."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rich.cells import cell_len

from parlour.core.game import Remark, Tone
from parlour.store.chat import ChatLine
from parlour_tui.boards.view import BoardView, Scene
from parlour_tui.drawing.canvas import Canvas, Pen, clip
from parlour_tui.drawing.lettering import wrap, wrap_names
from parlour_tui.drawing.look import Look

FEWEST_STORY_ROWS = 5
_BOT = re.compile(r" bot( \d+)?$")
"""What a name can do without, where there is no room for it. The token tells bots apart."""


@dataclass(frozen=True, slots=True)
class Standing:
    """One seat's line."""

    name: str
    figures: str = ""
    """Its cell or score, and its chance or final place."""
    is_to_move: bool = False
    is_faint: bool = False


@dataclass(frozen=True, slots=True)
class RollCall:
    """The top of the panel: every seat's line, under a heading that may be the result."""

    heading: str
    standings: Sequence[Standing]
    is_result: bool = False


@dataclass(frozen=True, slots=True)
class Panel:
    """A painted panel, and the rows that the board's view painted, for clicks."""

    canvas: Canvas
    own_rows: range


def panel_width(width: int) -> int:
    """Return how much of a table's width its panel takes."""
    return max(min(20 + (width - 80) // 5, 40), min(width // 4, 20))


def paint_panel(
    view: BoardView[Any, Any],
    scene: Scene[Any] | None,
    roll: RollCall,
    story: Sequence[Remark | ChatLine],
    size: tuple[int, int],
) -> Panel:
    """Paint the panel. Without a `scene`, the game's own part is left out."""
    (width, height), look = size, view.look
    canvas = Canvas(width, height, Pen(look.palette.text, look.palette.surface))
    own = scene and view.paint_panel(scene, width - 2, max(height - FEWEST_STORY_ROWS - 4, 0))
    y = _paint_heading(canvas, look, roll)
    room = height - y - (own.height + 1 if own else 0) - FEWEST_STORY_ROWS - 1
    y = _paint_standings(canvas, view, y, roll.standings, max(room, 2))
    own_rows = range(0)
    if own:
        y = _paint_rule(canvas, look, y)
        canvas.paste(1, y, own)
        own_rows, y = range(y, y + own.height), y + own.height
    y = _paint_rule(canvas, look, y)
    paint_story(canvas, look, story, 1, range(y, height), width - 2)
    return Panel(canvas, own_rows)


def paint_story(
    canvas: Canvas, look: Look, story: Sequence[Remark | ChatLine], x: int, rows: range, width: int
) -> None:
    """Paint as much of the end of a story as fits, the newest line last."""
    lines: list[tuple[str, Pen, str]] = []
    for entry in reversed(story):
        if len(lines) >= len(rows):
            break
        lines[:0] = _lines(look, entry, width)
    for y, (text, pen, speaker) in zip(rows, lines[max(len(lines) - len(rows), 0) :], strict=False):
        canvas.text(x, y, text, pen)
        if speaker:
            canvas.text(x, y, speaker, pen._replace(fg=look.palette.accent, bold=True), width)


@lru_cache(maxsize=2048)
def _lines(look: Look, entry: Remark | ChatLine, width: int) -> Iterable[tuple[str, Pen, str]]:
    palette = look.palette
    if isinstance(entry, ChatLine):
        colour, speaker = palette.text, clip(entry.user.name, width - 2)
        lines = wrap(f"{speaker}: {entry.text}", width - 1)
    else:
        colours = {Tone.PLAIN: palette.muted, Tone.GOOD: palette.good, Tone.BAD: palette.bad}
        lines, colour, speaker = wrap_names(entry.text, width - 1), colours[entry.tone], ""
    # Later lines hang, so that each entry can be told from the next, and none can pass for two.
    first, *rest = lines or ("",)
    return [(first, Pen(colour), speaker), *((f" {line}", Pen(colour), "") for line in rest)]


def _paint_rule(canvas: Canvas, look: Look, y: int) -> int:
    palette = look.palette
    canvas.fill(1, y, canvas.width - 2, 1, Pen(palette.panel, palette.surface), "─")
    return y + 1


def _paint_heading(canvas: Canvas, look: Look, roll: RollCall) -> int:
    if not roll.is_result:
        _paint_rule(canvas, look, 0)
        canvas.text(0, 0, f" {roll.heading} ", Pen(look.palette.muted), canvas.width)
        return 1
    lines, pen = wrap_names(roll.heading, canvas.width - 2)[:3], look.chip(look.palette.accent)
    canvas.fill(1, 1, canvas.width - 2, len(lines), pen)
    for y, line in enumerate(lines, 1):
        canvas.centre(y, line, pen)
    return len(lines) + 2


def _paint_standings(
    canvas: Canvas, view: BoardView[Any, Any], y: int, standings: Sequence[Standing], room: int
) -> int:
    look, palette, seats = view.look, view.look.palette, range(len(standings))
    if len(seats) > room:  # Show those around the seat to move.
        mover = next((seat for seat in seats if standings[seat].is_to_move), 0)
        first = max(min(mover - (room - 1) // 2, len(seats) - room + 1), 0)
        seats = seats[first : first + room - 1]
    for seat in seats:
        each = standings[seat]
        pen = Pen(palette.muted if each.is_faint else palette.text, bold=each.is_to_move)
        if each.is_to_move:
            canvas.put(0, y, look.glyph("▸", ">"), Pen(palette.accent, bold=True))
        canvas.text(1, y, f" {view.token(seat)} ", look.chip(view.seat_colour(seat)))
        start = canvas.width - 1 - cell_len(each.figures)
        width = start - 5 - bool(each.figures)
        name = each.name if cell_len(each.name) <= width else _BOT.sub("", each.name)
        canvas.text(5, y, name, pen, width)
        canvas.text(start, y, each.figures, pen)
        y += 1
    if hidden := len(standings) - len(seats):
        canvas.text(5, y, f"and {hidden} more", Pen(palette.muted), canvas.width - 6)
        y += 1
    return y
