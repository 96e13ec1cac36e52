"""A grid of characters to paint on."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, get_character_cell_size

Colour: TypeAlias = str
"""Always "#rrggbb". It is reduced to what the terminal can show on the way out."""


class Pen(NamedTuple):
    """How a character is painted. With no `bg`, it keeps the background that is there."""

    fg: Colour
    bg: Colour | None = None
    bold: bool = False
    reverse: bool = False
    underline: bool = False


Cell: TypeAlias = tuple[str, Pen]
"""A character, or "" for the right half of a wide one."""


class Canvas:
    """Rows of cells. Painting outside it is ignored, so callers need not clip.

    Copying and comparing rows is cheap, so the way to animate is to keep what stands still, and
    paint what moves on a copy. Only the cells that differ are sent to the terminal.
    """

    __slots__ = ("height", "rows", "width")

    def __init__(self, width: int, height: int, pen: Pen) -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        blank = [_cell_maker(pen)(" ")]
        self.rows: list[list[Cell]] = [blank * self.width for _ in range(self.height)]

    def copy(self) -> "Canvas":
        """Return a canvas that can be painted without changing this one."""
        return self.crop(0, 0, self.width, self.height)

    def with_part(self, x: int, y: int, part: "Canvas") -> "Canvas":
        """Return a copy with `part` pasted in. The rows that it leaves are shared, not copied."""
        whole = self.crop(0, y, self.width, part.height)
        whole.paste(x, 0, part)
        whole.rows = self.rows[:y] + whole.rows + self.rows[y + part.height :]
        whole.height = self.height
        return whole

    def crop(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """Return a copy of a part that starts inside this canvas."""
        part = Canvas.__new__(Canvas)
        part.rows = [row[x : x + width] for row in self.rows[y : y + height]]
        part.width, part.height = max(min(width, self.width - x), 0), len(part.rows)
        if part.width < self.width:
            for row in part.rows:
                _mend(row, 0)
                _mend(row, len(row))
        return part

    def put(self, x: int, y: int, char: str, pen: Pen) -> None:
        """Paint one character that is one cell wide."""
        if 0 <= x < self.width and 0 <= y < self.height:
            row = self.rows[y]
            row[x] = (char, pen if pen.bg else _over(pen, row[x][1].bg))
            _mend(row, x)
            _mend(row, x + 1)

    def text(self, x: int, y: int, text: str, pen: Pen, width: int | None = None) -> int:
        """Paint text of any script, cut to `width` cells, and return the column after it."""
        if 0 <= y < self.height and 0 <= x < self.width:  # Mostly it goes on a blank stretch.
            row = self.rows[y]
            cells = _cells(text, width, pen, (first := row[x])[1].bg)
            end = x + len(cells)
            if first[0] == " " and row[x:end].count(first) == len(cells):
                row[x:end] = cells
                return end
        chars = _split(text if width is None else clip(text, width))
        end = x + len(chars)
        left, right = max(x, 0), min(end, self.width)
        if 0 <= y < self.height and left < right:
            row, shown = self.rows[y], chars[left - x : right - x]
            papers = {pen.bg} if pen.bg else {old.bg for _, old in row[left:right]}
            if len(papers) == 1:
                row[left:right] = map(_cell_maker(_over(pen, *papers)), shown)
            else:
                beneath = zip(shown, row[left:right], strict=True)
                row[left:right] = [(char, _over(pen, old.bg)) for char, (_, old) in beneath]
            _mend(row, left)
            _mend(row, right)
        return end

    def centre(self, y: int, text: str, pen: Pen) -> None:
        """Paint text in the middle of a row."""
        self.text(max((self.width - cell_len(text)) // 2, 0), y, text, pen, self.width)

    def fill(self, x: int, y: int, width: int, height: int, pen: Pen, char: str = " ") -> None:
        """Paint a rectangle with a pen that has a background."""
        left, right = max(x, 0), min(x + width, self.width)
        if left < right:
            cells = [_cell_maker(pen)(char)] * (right - left)
            for row in self.rows[max(y, 0) : max(y + height, 0)]:
                row[left:right] = cells
                _mend(row, left)
                _mend(row, right)

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        """Paint another canvas with its top left corner at `x`, `y`."""
        left, right = max(x, 0), min(x + other.width, self.width)
        if left < right:
            is_whole, after = right - left == other.width, right % self.width
            rows = self.rows[max(y, 0) : max(y + other.height, 0)]
            for row, source in zip(rows, other.rows[max(-y, 0) :], strict=False):
                if is_whole and row[left][0] and row[after][0]:  # No wide character is cut.
                    row[left:right] = source
                else:
                    row[left:right] = source[left - x : right - x]
                    _mend(row, left)
                    _mend(row, right)

    def __str__(self) -> str:
        return "\n".join("".join(char for char, _ in row) for row in self.rows)


def clip(text: str, width: int) -> str:
    """Cut `text` to `width` cells, ending in an ellipsis if something was lost."""
    chars = _split(text)
    if len(chars) <= width:
        return text
    if width < 1:
        return ""
    keep = width - 1 if chars[width - 1] else width - 2
    return "".join(chars[:keep]) + "…"


@lru_cache(maxsize=4096)
def _over(pen: Pen, bg: Colour | None) -> Pen:
    return pen._replace(bg=bg)


@lru_cache(maxsize=2048)
def _cells(text: str, width: int | None, pen: Pen, paper: Colour | None) -> tuple[Cell, ...]:
    chars = _split(text if width is None else clip(text, width))
    return tuple(map(_cell_maker(pen if pen.bg else _over(pen, paper)), chars))


@lru_cache(maxsize=512)
def _cell_maker(pen: Pen) -> Callable[[str], Cell]:
    """Handing out the very same cells again makes unchanged text quick to compare."""
    return lru_cache(maxsize=256)(lambda char: (char, pen))


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[str, ...]:
    """Give each terminal cell its characters: accents join their letter, wide ones take two."""
    if text.isascii():
        return tuple(text)
    chars: list[str] = []
    for char in text:
        size = get_character_cell_size(char)
        if size:
            chars += [char, ""][:size]
        elif chars and char not in "\ufe0e\ufe0f":  # These change a width in some terminals only.
            chars[-1 if chars[-1] else -2] += char
    return tuple(chars)


def _mend(row: list[Cell], x: int) -> None:
    """Blank a wide character that has been cut in half just before column `x`."""
    before = row[x - 1][0] if 0 < x <= len(row) else " "
    wide = before > "\u10ff" and get_character_cell_size(before[0]) == 2
    half = x < len(row) and not row[x][0]
    if wide and not half:
        row[x - 1] = (" ", row[x - 1][1])
    elif half and not wide:
        row[x] = (" ", row[x][1])
