"""Shapes finer than a character, and the block and braille characters that come closest.

Distances are in points. A character is 4 points wide and 8 high, so a point is about square.
A position is a complex number, across plus down times j, which makes turning a multiplication.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil, sqrt
from typing import TypeAlias

ACROSS, DOWN = 4, 8
AREA = ACROSS * DOWN

Place: TypeAlias = tuple[int, int]
"""A character's column and row."""
Dot: TypeAlias = tuple[int, int]
"""A square pixel, coarser than a point."""

_BLANK_BRAILLE = 0x2800
_BRAILLE_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


def place_of(point: complex) -> Place:
    """Return the character that holds a point."""
    return int(point.real // ACROSS), int(point.imag // DOWN)


def middle_of(x: float, y: float) -> complex:
    """Return the point in the middle of a character."""
    return complex((x + 0.5) * ACROSS, (y + 0.5) * DOWN)


class Stencil:
    """A solid shape, built up from discs."""

    def __init__(self) -> None:
        self._lines: defaultdict[int, int] = defaultdict(int)
        """One bit for each point, the lowest on the left."""

    def disc(self, centre: complex, radius: float) -> None:
        """Add a disc."""
        x, y = centre.real, centre.imag - 0.5
        for line in range(ceil(y - radius), ceil(y + radius)):
            reach = sqrt(abs(radius * radius - (line - y) ** 2))
            left, right = round(x - reach), round(x + reach)
            if right > 0:
                self._lines[line] |= (1 << right) - (1 << left if left > 0 else 1)

    def stroke(self, start: complex, end: complex, radius: float) -> None:
        """Add a straight line with round ends."""
        steps = ceil(abs(end - start) / max(radius * 0.7, 1)) or 1
        for step in range(steps + 1):
            self.disc(start + (end - start) * step / steps, radius)

    def rounded_box(self, corner: complex, opposite: complex, radius: float) -> None:
        """Add a rectangle with round corners, given its top left and its bottom right."""
        for line in range(round(corner.imag), round(opposite.imag)):
            depth = min(line + 0.5 - corner.imag, opposite.imag - line - 0.5, radius)
            inset = radius - sqrt(radius**2 - (radius - depth) ** 2)
            left, right = round(corner.real + inset), round(opposite.real - inset)
            if right > left:
                self._lines[line] |= (1 << right) - (1 << left)

    def masks(self) -> Iterator[tuple[Place, int]]:
        """Yield each character that the shape touches, with one bit for each point covered."""
        for y in sorted({line // DOWN for line in self._lines}):
            lines = [self._lines.get(y * DOWN + line, 0) for line in reversed(range(DOWN))]
            remaining = 0
            for bits in lines:
                remaining |= bits
            while remaining:
                x, mask = (remaining.bit_length() - 1) // ACROSS, 0
                for bits in lines:
                    mask = mask << ACROSS | bits >> x * ACROSS & 0xF
                remaining &= (1 << x * ACROSS) - 1
                yield (x, y), mask


def _box(left: int, top: int, right: int, bottom: int) -> int:
    return sum(1 << y * ACROSS + x for x in range(left, right) for y in range(top, bottom))


_QUARTERS = (_box(0, 0, 2, 4), _box(2, 0, 4, 4), _box(0, 4, 2, 8), _box(2, 4, 4, 8))
_UPRIGHT = {
    **{
        char: sum(quarter for bit, quarter in enumerate(_QUARTERS) if index >> bit & 1)
        for index, char in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟")
    },
    **{char: _box(0, DOWN - 1 - index, 4, DOWN) for index, char in enumerate("▁▂▃▄▅▆▇")},
    **{char: _box(0, 0, index + 1, DOWN) for index, char in enumerate("▎▌▊")},
}
_REVERSED = " ▁▂▃▅▆▇▎▊"
"""Unicode's blocks grow from the bottom and the left. Reversed, they grow from the other sides."""
_BLOCKS = (*((char, False) for char in _UPRIGHT), *((char, True) for char in _REVERSED))
_SHAPES = [_UPRIGHT[char] ^ _box(0, 0, ACROSS, DOWN) * reverse for char, reverse in _BLOCKS]


@lru_cache(maxsize=4096)
def block_for(mask: int, *, vital: bool) -> tuple[str, bool]:
    """Return the block most like a mask, and whether it is to be painted in reverse.

    A thin line would break where a `vital` part is left out, so there too much is better.
    """
    care = 2 if vital and mask.bit_count() < AREA * 0.4 else 0
    misses = [(mask ^ each).bit_count() + care * (mask & ~each).bit_count() for each in _SHAPES]
    return _BLOCKS[misses.index(min(misses))]


def dots_along(start: Dot, end: Dot) -> list[Dot]:
    """Return the dots of a straight line, with both its ends."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    return [
        (x + (across * step + steps // 2) // steps, y + (down * step + steps // 2) // steps)
        for step in range(steps + 1)
    ]


def braille_for(dots: Iterable[Dot]) -> dict[Place, str]:
    """Return the characters that show dots two points wide and high."""
    codes: defaultdict[Place, int] = defaultdict(lambda: _BLANK_BRAILLE)
    for x, y in dots:
        codes[x // 2, y // 4] |= _BRAILLE_BITS[x % 2][y % 4]
    return {place: chr(code) for place, code in codes.items()}


def half_blocks_for(dots: Iterable[Dot]) -> dict[Place, str]:
    """Return the characters that show dots four points wide and high."""
    halves: defaultdict[Place, int] = defaultdict(int)
    for x, y in dots:
        halves[x, y // 2] |= 1 << y % 2
    return {place: " ▀▄█"[bits] for place, bits in halves.items()}
