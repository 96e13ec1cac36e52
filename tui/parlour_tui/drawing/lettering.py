"""Fitting words to a width, in any script."""

import re
from functools import lru_cache

from rich.cells import cell_len, chop_cells

from parlour_tui.drawing.canvas import clip


@lru_cache(maxsize=4096)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Break text into lines at spaces, and within a word only if it is too long for a line."""
    lines, width = [""], max(width, 2)
    for word in text.split():
        if lines[-1] and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return tuple(lines[1:])


@lru_cache(maxsize=4096)
def wrap_names(text: str, width: int) -> tuple[str, ...]:
    """Wrap one of the game's own sentences, in which an overlong word is a name to shorten."""
    longest = max(min(width, width // 2 + 3), 1)
    words = text.split()
    return wrap(" ".join(clip(w, longest) if cell_len(w) > width - 3 else w for w in words), width)


def pad(text: str, width: int) -> str:
    """Cut or lengthen text to exactly `width` cells."""
    text = clip(text, width)
    return text + " " * (width - cell_len(text))


def shortened(name: str, width: int) -> str:
    """Return a name, without as much of a bot's as there is no room for.

    >>> [shortened("Level 2 bot 3", width) for width in (13, 10, 9)]
    ['Level 2 bot 3', 'Level 2 #3', 'Level 2']
    """
    if cell_len(name) <= width or not (bot := re.fullmatch(r"(.*) bot(?: (\d+))?", name)):
        return name
    numbered = f"{bot[1]} #{bot[2]}"
    return numbered if bot[2] and cell_len(numbered) <= width else bot[1]
