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
_BLOCKS = (
    *((mask, char, False) for char, mask in _UPRIGHT.items()),
    *((_UPRIGHT[char] ^ (1 << AREA) - 1, char, True) for char in " ▁▂▃▅▆▇▎▊"),
)


@lru_cache(maxsize=4096)
def block_for(mask: int) -> tuple[str, bool]:
    """Return the block most like a mask, and whether the shape is its background, not its ink."""
    misses = [(mask ^ block[0]).bit_count() for block in _BLOCKS]
    return _BLOCKS[misses.index(min(misses))][1:]


def braille_for(lines: Iterable[tuple[complex, complex]]) -> dict[Place, int]:
    """Return the dots of straight lines, as offsets from the blank braille character."""
    dots: defaultdict[Place, int] = defaultdict(int)
    for start, end in lines:
        span = end - start
        steps = round(max(abs(span.real), abs(span.imag)) / 2) or 1
        for step in range(steps + 1):
            point = (start + span * step / steps) / 2
            (x, across), (y, down) = divmod(int(point.real), 2), divmod(int(point.imag), 4)
            dots[x, y] |= _BRAILLE_BITS[across][down]
    return dots
