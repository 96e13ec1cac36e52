"""The fewest bytes that turn one canvas on a terminal into another."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import compress, count
from operator import ne

from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.output import escape, reduce_colour, to_ascii


def difference(old: Canvas, new: Canvas, left: int, top: int, look: Look) -> str:
    """Return what to write where `old` stands at `left`, `top`. Both have the same size."""
    parts: list[str] = []
    held: Pen | None = None
    change = _changer(look)
    for y, (before, after) in enumerate(zip(old.rows, new.rows, strict=True)):
        if before is after or before == after:
            continue
        cursor = None
        for x in compress(count(), map(ne, before, after)):
            char, pen = after[x]
            if not char or (char == " " == before[x][0] and _blanks_alike(pen, before[x][1])):
                continue
            if cursor is None:
                parts.append(f"\x1b[{top + y + 1};{left + x + 1}H")
            elif cursor < x:
                parts.append(f"\x1b[{x - cursor}C")
            if pen != held and not (char == " " and held and _blanks_alike(pen, held)):
                parts.append(change(held, pen))
                held = pen
            parts.append(char)
            cursor = x + (2 if x + 1 < len(after) and not after[x + 1][0] else 1)
    text = "".join(parts) + "\x1b[0m" if parts else ""
    return to_ascii(text) if look.ascii else text


@lru_cache(maxsize=32)
def _changer(look: Look) -> Callable[[Pen | None, Pen], str]:
    """A look is slow to hash and compare, so it is kept out of the inner loop."""
    return lru_cache(maxsize=4096)(partial(_change, look))


def _change(look: Look, held: Pen | None, pen: Pen) -> str:
    """Return the sequence that goes from one pen to another, with one colour if that will do."""
    if held and look.blends:
        if held._replace(fg=pen.fg) == pen:
            return f"\x1b[{';'.join(reduce_colour(pen.fg, look).get_ansi_codes())}m"
        if pen.bg and held._replace(bg=pen.bg) == pen:
            return f"\x1b[{';'.join(reduce_colour(pen.bg, look).get_ansi_codes(False))}m"
        if held._replace(reverse=pen.reverse) == pen:
            return "\x1b[7m" if pen.reverse else "\x1b[27m"
    return escape(pen, look)


def _blanks_alike(one: Pen, other: Pen) -> bool:
    return one.bg == other.bg and not (
        one.reverse or other.reverse or one.underline or other.underline
    )
