"""Painting a scoreboard: its two ends, which go at the far side of the board and the near."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from parlour_tui.drawing import numerals
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.lettering import shortened, wrap_names
from parlour_tui.drawing.look import Look
from parlour_tui.screens.table.scoreboard import Scoreboard, Standing

_TEXT = 5
"""Where a seat's words begin, after its mark and its token."""
_SHORTEST_NAME = 4


class Space(NamedTuple):
    """The room that both ends have between them, and whether they lie above and below the board."""

    width: int
    rows: int
    is_across: bool


@lru_cache(maxsize=1024)
def paint_ends(look: Look, scoreboard: Scoreboard, space: Space) -> tuple[Canvas, Canvas]:
    """Paint the far end and the near, in as much detail as there is room for."""
    seats, near = scoreboard.standings, scoreboard.near
    far = [each for number, each in enumerate(seats) if number != near]
    top = [] if space.is_across else [_paint_heading(look, scoreboard, space.width)]
    notes = [_paint_note(look, note, space.width) for note in scoreboard.notes]
    notes = [] if space.is_across else notes
    room = space.rows - sum(each.height for each in (*top, *notes))
    for is_large in (True, False):
        cards = {each: _paint_card(look, each, space, _kinds(seats), is_large) for each in seats}
        if sum(cards[each].height for each in seats) <= room:
            bottom = [] if near is None else [cards[seats[near]]]
            top += (cards[each] for each in far)
            break
    else:
        bottom = [] if near is None else [_paint_line(look, seats[near], space.width)]
        top += _paint_lines(look, far, space, max(room - len(bottom), 1 if bottom else 2))
    return _stacked(look, space.width, [*top, *notes]), _stacked(look, space.width, bottom)


class _Kinds(NamedTuple):
    """Which lines any seat has. All get the same, so that nothing moves as they fill."""

    has_detail: bool
    has_holdings: bool
    is_timed: bool


def _kinds(seats: Sequence[Standing]) -> _Kinds:
    return _Kinds(
        any(each.detail or each.clock for each in seats),
        any(each.holdings is not None for each in seats),
        all(":" in each.clock and len(each.clock) <= len("59:59") for each in seats),
    )


def _paint_card(look: Look, seat: Standing, space: Space, kinds: _Kinds, is_large: bool) -> Canvas:
    """Paint a seat's name, its rating and what it holds, with its clock beside or below them."""
    width, palette = space.width, look.palette
    is_large = is_large and kinds.is_timed and not look.ascii
    if space.is_across and not is_large:
        return _paint_line(look, seat, width)
    lines = [seat.detail] if kinds.has_detail else []
    lines += [seat.holdings or ""] if kinds.has_holdings else []
    below = numerals.HEIGHT if is_large and not space.is_across else 0
    canvas = _blank(look, width, numerals.HEIGHT if space.is_across else 1 + len(lines) + below)
    right = width - 1
    if is_large:
        colour = palette.accent if seat.is_running else palette.muted
        rows, pen = numerals.large(seat.clock), Pen(palette.bad if seat.is_low else colour)
        for y, row in enumerate(rows, canvas.height - len(rows)):
            canvas.text(right - len(row), y, row, pen)
        right -= len(numerals.large("00:00")[0]) + 1 if space.is_across else 0
    _paint_name(canvas, look, seat, right, seat.figures)
    for y, line in enumerate(lines, 1):
        is_detail = y == 1 and kinds.has_detail
        end = _paint_clock(canvas, look, y, right, seat) if is_detail and not is_large else right
        pen = Pen(palette.muted if is_detail else palette.text)
        left = _TEXT if cell_len(line) <= end - _TEXT else 1
        canvas.text(left, y, line, pen, end - left)
    return canvas


def _paint_line(look: Look, seat: Standing, width: int) -> Canvas:
    """Paint a seat in one row. What there is no room for is left out, the least needed first."""
    canvas = _blank(look, width, 1)
    right = _paint_clock(canvas, look, 0, width - 1, seat)
    parts = [each for each in (seat.detail, seat.holdings, seat.figures) if each]
    while parts[1:] and cell_len("  ".join([seat.name, *parts])) > right - _TEXT:
        del parts[0]
    _paint_name(canvas, look, seat, right, "  ".join(parts))
    return canvas


def _paint_lines(look: Look, seats: Sequence[Standing], space: Space, rows: int) -> list[Canvas]:
    """Paint the seats around the one to move, a row each, or on a narrow screen two to a row."""
    abreast = 2 if space.is_across and len(seats) > rows else 1
    room, shown = rows * abreast, seats
    if len(seats) > room:
        mover = next((number for number, each in enumerate(seats) if each.is_to_move), 0)
        first = max(min(mover - (room - 1) // 2, len(seats) - room + 1), 0)
        shown = seats[first : first + room - 1]
    width = space.width // abreast
    cells = [_paint_line(look, each, width) for each in shown]
    if hidden := len(seats) - len(shown):
        cells.append(_paint_note(look, f"and {hidden} more", width))
    lines = [_blank(look, space.width, 1) for _ in cells[::abreast]]
    for number, cell in enumerate(cells):
        lines[number // abreast].paste(number % abreast * width, 0, cell)
    return lines


def _paint_name(canvas: Canvas, look: Look, seat: Standing, right: int, figures: str) -> None:
    palette, figures = look.palette, "gone" if seat.is_gone else figures
    pen = Pen(palette.muted if seat.is_faint else palette.text, bold=seat.is_to_move)
    if seat.is_to_move:
        canvas.put(0, 0, look.glyph("▸", ">"), Pen(palette.accent, bold=True))
    canvas.text(1, 0, f" {seat.token} ", look.chip(seat.colour))
    start = max(right - cell_len(figures), _TEXT - 1)
    if (width := start - _TEXT - bool(figures)) >= _SHORTEST_NAME:
        canvas.text(_TEXT, 0, shortened(seat.name, width), pen, width)
    canvas.text(start, 0, figures, Pen(palette.warning, bold=True) if seat.is_gone else pen)


def _paint_clock(canvas: Canvas, look: Look, y: int, right: int, seat: Standing) -> int:
    """Paint a small clock, solid while it runs, and return where it begins."""
    palette, text = look.palette, seat.clock and f"{'!' if seat.is_low else ' '}{seat.clock} "
    pen = Pen(palette.bad if seat.is_low else palette.text, bold=True)
    if seat.is_running:
        pen = look.chip(palette.bad if seat.is_low else palette.accent)
    canvas.text(right - len(text), y, text, pen)
    return right - len(text)


def _paint_heading(look: Look, scoreboard: Scoreboard, width: int) -> Canvas:
    if not scoreboard.is_result:
        paint_rule(canvas := _blank(look, width, 1), look, 0, 0, width)
        canvas.text(0, 0, f" {scoreboard.heading} ", Pen(look.palette.muted), width)
        return canvas
    lines, pen = wrap_names(scoreboard.heading, width - 2)[:3], look.chip(look.palette.accent)
    canvas = _blank(look, width, len(lines))
    canvas.fill(1, 0, width - 2, len(lines), pen)
    for y, line in enumerate(lines):
        canvas.centre(y, line, pen)
    return canvas


def _paint_note(look: Look, text: str, width: int) -> Canvas:
    canvas = _blank(look, width, 1)
    canvas.text(1, 0, text, Pen(look.palette.muted), width - 2)
    return canvas


def paint_rule(canvas: Canvas, look: Look, x: int, y: int, width: int) -> None:
    """Paint a line across a panel."""
    canvas.fill(x + 1, y, width - 2, 1, Pen(look.palette.panel, look.palette.surface), "─")


def _stacked(look: Look, width: int, parts: Sequence[Canvas]) -> Canvas:
    canvas, y = _blank(look, width, sum(part.height for part in parts)), 0
    for part in parts:
        canvas.paste(0, y, part)
        y += part.height
    return canvas


def _blank(look: Look, width: int, height: int) -> Canvas:
    return Canvas(width, height, Pen(look.palette.text, look.palette.surface))
