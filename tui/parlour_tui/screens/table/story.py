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
Places: TypeAlias = tuple[tuple[int, int], ...]
"""Where each move of a line begins, and its ply."""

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
    marked: int | None = None,
) -> dict[int, Places]:
    """Paint as much of the end of a story as fits, and return where its moves are, by row.

    The move at ply `marked` stands out and stays in view. Without one, the newest does.
    """
    lines: list[tuple[_Line, Places]] = []
    is_due = marked is not None
    for block in _blocks(look, story, width, seats, marked):
        lines[:0] = block
        if is_due and any(ply == marked for _, places in block for _, ply in places):
            is_due = False
            del lines[len(rows) :]
        if len(lines) >= len(rows) and not is_due:
            break
    shown, found = lines if is_due else lines[max(len(lines) - len(rows), 0) :], {}
    for y, (line, places) in zip(rows, shown, strict=False):
        if 0 <= y < canvas.height and 0 <= x < canvas.width:
            canvas.paste(x, y, _paint_line(line, width, canvas.rows[y][x][1]))
            found[y] = places
    return found


def _blocks(
    look: Look, story: Sequence[Entry], width: int, seats: int, marked: int | None
) -> Iterator[Sequence[tuple[_Line, Places]]]:
    """Yield the lines of each round or paragraph, newest first."""
    for number, group in groupby(_paragraphs(story), key=lambda each: _round_of(each[0])):
        if number:
            moves = [(e.seat or 0, e.notation or "", n) for e, n in group if isinstance(e, Step)]
            marked = moves[0][2] if marked is None else marked
            own = marked if any(ply == marked for *_, ply in moves) else None
            yield _columns(look.palette, number, tuple(moves[::-1]), width, seats, own)
        else:
            for entry, ply in group:
                if not isinstance(entry, Step):
                    yield [
                        (line, ((0, ply),) if ply else ()) for line in _prose(look, entry, width)
                    ]


def news_in(step: Step) -> list[Remark]:
    """Return a step's remarks, but for any that only says what its notation does."""
    if step.is_roll:
        return [remark for remark in step.remarks if remark.seat is None]
    return [
        remark
        for remark in step.remarks
        if not (step.notation and remark.seat == step.seat and remark.tone is Tone.PLAIN)
    ]


def _paragraphs(story: Sequence[Entry]) -> Iterator[tuple[Entry, int]]:
    """Yield what is shown, newest first, each with the ply of its move if it tells of one."""
    for entry in reversed(story):
        if isinstance(entry, Step):
            yield from ((remark, entry.ply) for remark in reversed(news_in(entry)))
        if not isinstance(entry, Step) or entry.notation:
            yield entry, entry.ply if isinstance(entry, Step) else 0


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
    moves: tuple[tuple[int, str, int], ...],
    width: int,
    seats: int,
    marked: int | None,
) -> Sequence[tuple[_Line, Places]]:
    """Set out one round, each seat in its own column, and on a further line where it must be."""
    room = width - _NUMBER_WIDTH + 1
    column = min(max(room // seats, _COLUMN_WIDTHS[0]), _COLUMN_WIDTHS[-1])
    lines: list[tuple[_Line, Places]] = [(((0, f"{number:>2}.", Pen(palette.muted)),), ())]
    end = 0
    parts = ((s, part, ply) for s, text, ply in moves for part in wrap(text, room - 1))
    for seat, text, ply in parts:
        offset = _NUMBER_WIDTH + column * (seat % max(room // column, 1))
        offset = max(min(offset, width - cell_len(text)), _NUMBER_WIDTH)
        line, places = ((), ()) if offset < end else lines.pop()
        pen = Pen(palette.accent, bold=True) if ply == marked else Pen(palette.text)
        lines.append(((*line, (offset, text, pen)), (*places, (offset if places else 0, ply))))
        end = offset + cell_len(text) + 1
    return lines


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
