"""Painting the lobby. Each part is painted once for all who see it alike."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from parlour.hall import ChatLine
from parlour_tui.boards.view import KeyHint
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.lettering import wrap
from parlour_tui.drawing.look import Look
from parlour_tui.screens.chat.log import Reader, paint_line
from parlour_tui.screens.lobby.preview import paint_sample
from parlour_tui.screens.lobby.rows import Entry

_KEY_WIDTH = 6


class Areas(NamedTuple):
    """Where the parts go. The first four are lists."""

    own: Region
    today: Region
    games: Region
    tables: Region
    game: Region
    chat: Region


def lay_out(width: int, height: int) -> Areas:
    """Put what waits along the top, and under it the games, the chosen one, and the people."""
    band, left, right = max(height // 6, 3) + 1, width // 40 + 21, width * 9 // 40 + 7
    side, rest = width - right, height - band
    return Areas(
        own=Region(0, 0, side, band),
        today=Region(side, 0, right, band),
        games=Region(0, band, left, rest),
        tables=Region(side, band, right, rest // 2),
        game=Region(left, band, side - left, rest),
        chat=Region(side, band + rest // 2, right, rest - rest // 2),
    )


@lru_cache(maxsize=256)
def paint_list(
    look: Look,
    size: tuple[int, int],
    heading: tuple[str, str],
    entries: tuple[Entry, ...],
    cursor: int | None,
    remark: str,
    *,
    has_focus: bool,
) -> Canvas:
    """Paint the entries that are in view, and in any room that is left, a `remark`."""
    canvas, palette = _headed(look, size, *heading, has_focus=has_focus), look.palette
    width = canvas.width - 1
    for y, entry in enumerate(entries, 1):
        pen = Pen(palette.text, palette.background, bold=entry.is_calling or y - 1 == cursor)
        aside = Pen(palette.accent if entry.is_calling else palette.muted, bold=entry.is_calling)
        if y - 1 == cursor and has_focus:
            pen = aside = look.chip(palette.accent)
        canvas.fill(1, y, width - 1, 1, pen)
        mark = "● " * entry.is_calling
        end = width - 1 - len(entry.aside)
        canvas.text(2, y, mark + entry.text, pen, end - 2 - bool(entry.aside))
        canvas.text(end, y, entry.aside, aside)
    for y, line in enumerate(wrap(remark, width - 2), len(entries) + 1):
        canvas.text(2, y, line, Pen(palette.muted))
    return canvas


@lru_cache(maxsize=64)
def paint_game(
    look: Look,
    size: tuple[int, int],
    heading: tuple[str, str],
    preset: str,
    keys: tuple[KeyHint, ...],
) -> Canvas:
    """Paint a preset's picture, over the keys that play it."""
    canvas, palette = _headed(look, size, *heading), look.palette
    top = canvas.height - len(keys)
    canvas.paste(1, 1, paint_sample(preset, look, canvas.width - 2, top - 1))
    left = max((canvas.width - 32) // 2, 1)
    for y, (key, action) in enumerate(keys, top):
        canvas.text(left, y, key, Pen(palette.accent, bold=True))
        canvas.text(left + _KEY_WIDTH, y, action, look.plain, canvas.width - left - _KEY_WIDTH)
    return canvas


def paint_chat(
    look: Look, size: tuple[int, int], online: int, lines: Sequence[ChatLine], reader: Reader
) -> Canvas:
    """Paint how many are here, and the latest lines."""
    unread = sum(map(reader.is_new, lines))
    canvas = _headed(look, size, f"{online:,} online", f"{unread} unread" * bool(unread))
    parts: list[Canvas] = []
    room = canvas.height - 1
    for line in reversed(lines):
        part = paint_line(line, reader, look, canvas.width - 1, look.plain)
        if parts and part.height > room:
            break
        parts.append(part)
        room -= part.height
    y = 1
    for part in reversed(parts):
        canvas.paste(1, y, part)
        y += part.height
    if not lines:
        canvas.text(2, 1, "Press T to say hello.", Pen(look.palette.muted), canvas.width - 3)
    return canvas


def _headed(
    look: Look, size: tuple[int, int], title: str, aside: str, *, has_focus: bool = False
) -> Canvas:
    canvas, palette = Canvas(*size, look.plain), look.palette
    canvas.fill(1, 0, canvas.width - 2, 1, Pen(palette.panel, palette.background), "─")
    pen = Pen(palette.accent if has_focus else palette.text, bold=True)
    end = canvas.text(1, 0, f"{title} ", pen, canvas.width - 1)
    if aside and (start := canvas.width - 2 - cell_len(aside)) >= end - 1:
        canvas.text(start, 0, f" {aside}", Pen(palette.muted))
    return canvas
