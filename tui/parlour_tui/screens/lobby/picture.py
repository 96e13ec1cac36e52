"""Painting the lobby. Each part is painted once for all who see it alike."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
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
from parlour_tui.widgets.styled_app import is_narrow

_KEY_WIDTH = 6
_FEWEST_PICTURE_ROWS = 4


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
    if is_narrow(width, height):
        return _lay_out_in_a_column(width, height)
    band, left, right = max(height // 6, 4) + 1, width // 40 + 21, width * 9 // 40 + 7
    side, rest = width - right, height - band
    return Areas(
        own=Region(0, 0, side, band),
        today=Region(side, 0, right, band),
        games=Region(0, band, left, rest),
        tables=Region(side, band, right, rest // 2),
        game=Region(left, band, side - left, rest),
        chat=Region(side, band + rest // 2, right, rest - rest // 2),
    )


def _lay_out_in_a_column(width: int, height: int) -> Areas:
    """Give each part its fewest rows, and then share out the rest. The picture has none."""
    spare = max(height - 20, 0)
    rows = {"own": 3 + spare // 8, "today": 3 + spare // 9, "games": 0, "game": 6}
    rows |= {"tables": 3 + spare // 7, "chat": spare // 5}
    rows["games"] = max(height - sum(rows.values()), 0)
    tops = dict(zip(rows, accumulate(rows.values(), initial=0), strict=False))
    return Areas(**{name: Region(0, tops[name], width, rows[name]) for name in rows})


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
        if not entry.key:
            canvas.text(1, y, entry.text, Pen(palette.muted), width - 1)
            continue
        pen = Pen(palette.text, palette.background, bold=entry.is_calling or y - 1 == cursor)
        aside = Pen(palette.accent if entry.is_calling else palette.muted, bold=entry.is_calling)
        if y - 1 == cursor and has_focus:
            pen = aside = look.chip(palette.accent)
        canvas.fill(1, y, width - 1, 1, pen)
        end = width - 1 - len(entry.aside)
        x = canvas.text(2, y, "● ", pen) if entry.is_calling else 2
        room = end - x - bool(entry.aside)
        text = entry.short if entry.short and cell_len(entry.text) > room else entry.text
        canvas.text(x, y, text, pen, room)
        canvas.text(end, y, entry.aside, aside)
    lines, room = wrap(remark, width - 2), canvas.height - len(entries) - 1
    lines = (*lines[: room - 1], " ".join(lines[room - 1 :])) if 0 < room < len(lines) else lines
    for y, line in enumerate(lines, len(entries) + 1):
        canvas.text(2, y, line, Pen(palette.muted), width - 2)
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
    if top > _FEWEST_PICTURE_ROWS:
        canvas.paste(1, 1, paint_sample(preset, look, canvas.width - 2, top - 1))
    left = max((canvas.width - 32) // 2, 1)
    for y, (key, action) in enumerate(keys, top):
        canvas.text(left, y, key, Pen(palette.accent, bold=True))
        canvas.text(left + _KEY_WIDTH, y, action, look.plain, canvas.width - left - _KEY_WIDTH)
    return canvas


def paint_chat(
    look: Look, size: tuple[int, int], lines: Sequence[ChatLine], reader: Reader
) -> Canvas:
    """Paint the latest lines."""
    unread = sum(map(reader.is_new, lines))
    canvas = _headed(look, size, "Chat", f"{unread} unread" if unread else "")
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
