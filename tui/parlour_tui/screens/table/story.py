"""Painting what has happened: moves in numbered columns, and events and chat in prose."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from rich.cells import cell_len

from parlour.core.game import Remark, Tone
from parlour.core.story import Step
from parlour.hall import ChatLine
from parlour_tui.drawing.canvas import Canvas, Pen, clip
from parlour_tui.drawing.lettering import wrap, wrap_names
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import Palette

Entry: TypeAlias = Step | Remark | ChatLine
_Line: TypeAlias = tuple[tuple[int, str, Pen], ...]
"""Runs of text, each at its distance from the left."""

_NUMBER_WIDTH = 4
_COLUMN_WIDTHS = range(4, 13)


def paint_story(
    canvas: Canvas,
    look: Look,
    story: Sequence[Entry],
    x: int,
    rows: range,
    width: int,
    seats: int = 2,
) -> None:
    """Paint as much of the end of a story as fits, the newest line last."""
    lines: list[_Line] = []
    for number, group in groupby(_paragraphs(story), key=_round_of):
        if len(lines) >= len(rows):
            break
        if number:
            moves = [(e.seat or 0, e.notation or "") for e in group if isinstance(e, Step)]
            lines[:0] = _columns(
                look.palette, number, tuple(moves[::-1]), width, seats, is_newest=not lines
            )
            continue
        for entry in group:
            if len(lines) < len(rows) and not isinstance(entry, Step):
                lines[:0] = _prose(look, entry, width)
    for y, line in zip(rows, lines[max(len(lines) - len(rows), 0) :], strict=False):
        if 0 <= y < canvas.height and 0 <= x < canvas.width:
            canvas.paste(x, y, _paint_line(line, width, canvas.rows[y][x][1]))


def news_in(step: Step) -> list[Remark]:
    """Return a step's remarks, but for any that only says what its notation does."""
    return [
        remark
        for remark in step.remarks
        if not (step.notation and remark.seat == step.seat and remark.tone is Tone.PLAIN)
    ]


def _paragraphs(story: Sequence[Entry]) -> Iterator[Entry]:
    """Yield what is shown, newest first."""
    for entry in reversed(story):
        if isinstance(entry, Step):
            yield from reversed(news_in(entry))
        if not isinstance(entry, Step) or entry.notation:
            yield entry


def _round_of(entry: Entry) -> int:
    return entry.round if isinstance(entry, Step) else 0


@lru_cache(maxsize=4096)
def _paint_line(line: _Line, width: int, paper: Pen) -> Canvas:
    canvas = Canvas(width, 1, paper)
    for offset, text, pen in line:
        canvas.text(offset, 0, text, pen, width - offset)
    return canvas


@lru_cache(maxsize=4096)
def _columns(
    palette: Palette,
    number: int,
    moves: tuple[tuple[int, str], ...],
    width: int,
    seats: int,
    *,
    is_newest: bool,
) -> Sequence[_Line]:
    """Set out one round, each seat in its own column, and on a further line where it must be."""
    room = width - _NUMBER_WIDTH + 1
    column = min(max(room // seats, _COLUMN_WIDTHS[0]), _COLUMN_WIDTHS[-1])
    lines, end = [[(0, f"{number:>2}.", Pen(palette.muted))]], 0
    for place, (seat, text) in enumerate(moves, 1):
        offset = _NUMBER_WIDTH + column * (seat % max(room // column, 1))
        offset = max(min(offset, width - cell_len(text)), _NUMBER_WIDTH)
        if offset < end:
            lines.append([])
        is_last = is_newest and place == len(moves)
        lines[-1].append(
            (offset, text, Pen(palette.accent if is_last else palette.text, bold=is_last))
        )
        end = offset + cell_len(text) + 1
    return [tuple(line) for line in lines]


@lru_cache(maxsize=2048)
def _prose(look: Look, entry: Remark | ChatLine, width: int) -> Sequence[_Line]:
    palette, speaker = look.palette, ""
    if isinstance(entry, ChatLine):
        colour, speaker = palette.text, clip(entry.user.name, width - 2)
        lines = wrap(f"{speaker}: {entry.text}", width - 1)
    else:
        colours = {Tone.PLAIN: palette.muted, Tone.GOOD: palette.good, Tone.BAD: palette.bad}
        lines, colour = wrap_names(entry.text, width - 1), colours[entry.tone]
    # Later lines hang, so that each entry can be told from the next, and none can pass for two.
    first, *rest = lines or ("",)
    opening = (0, first, Pen(colour)), (0, speaker, Pen(palette.accent, bold=True))
    return [opening, *(((1, line, Pen(colour)),) for line in rest)]
