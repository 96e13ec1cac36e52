"""The opening book: a move and an outcome for each position that is too slow to solve in play.

The file is a line that names the format and its version, and then zlib data. Each entry is a
number, `key << 5 | (outcome + 1) << 3 | column`, for whichever of a position and its mirror image
has the smaller key. The entries are sorted, and the differences between them are stored as
eight-byte numbers: first all the lowest bytes, then all the next, which compresses best.
"""

import struct
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Self

from parlour.bots.connect_four.position import Outcome, Position
from parlour.bots.connect_four.search import WIDTH
from parlour.core.errors import FileError

BOOK_PATH = Path(__file__).with_name("openings.book")
HEADER = b"Parlour Connect Four book 1\n"


@dataclass(frozen=True, slots=True)
class Entry:
    """The move to play, and how the game then ends for the mover under best play."""

    column: int
    outcome: Outcome


class Book:
    """Entries by position."""

    def __init__(self, numbers: Iterable[int] = ()) -> None:
        self._numbers = array("q", numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    @classmethod
    def of(cls, entries: Mapping[Position, Entry]) -> Self:
        """Return a book of these entries."""
        numbers = []
        for position, entry in entries.items():
            key, flipped = _orient(position)
            column = WIDTH - 1 - entry.column if flipped else entry.column
            numbers.append(key << 5 | entry.outcome + 1 << 3 | column)
        return cls(sorted(numbers))

    def look_up(self, position: Position) -> Entry | None:
        """Return the entry for a position, if it or its mirror image has one."""
        key, flipped = _orient(position)
        index = bisect_left(self._numbers, key << 5)
        if index == len(self) or self._numbers[index] >> 5 != key:
            return None
        outcome, column = divmod(self._numbers[index] & 31, 8)
        return Entry(WIDTH - 1 - column if flipped else column, Outcome(outcome - 1))

    @classmethod
    def read(cls, path: Path) -> Self:
        """Return the book in a file."""
        try:
            data = path.read_bytes()
        except OSError as error:
            raise FileError(f"{path} cannot be read: {error.strerror}.") from error
        remedy = f"Move it aside, and run `python -m {__package__}.make_book`."
        if not data.startswith(HEADER):
            raise FileError(f"{path} is not an opening book of version 1. {remedy}")
        try:
            planes = zlib.decompress(data[len(HEADER) :])
            count = len(planes) // 8
            steps = bytearray(len(planes))
            for byte in range(8):
                steps[byte::8] = planes[byte * count : (byte + 1) * count]
            return cls(accumulate(struct.unpack(f"<{count}q", steps)))
        except (zlib.error, struct.error, ValueError, OverflowError) as error:
            raise FileError(f"{path} is damaged. {remedy}") from error

    def write(self, path: Path) -> None:
        """Put the book in a file, whole or not at all."""
        differences = (after - before for before, after in pairwise([0, *self._numbers]))
        steps = struct.pack(f"<{len(self)}q", *differences)
        planes = b"".join(steps[byte::8] for byte in range(8))
        draft = path.with_name(f"{path.name}.part")
        try:
            draft.write_bytes(HEADER + zlib.compress(planes, 9))
            draft.replace(path)
        except OSError as error:
            raise FileError(f"{path} cannot be written: {error.strerror}.") from error


@cache
def built_in_book() -> Book:
    """Return the book that comes with Parlour."""
    return Book.read(BOOK_PATH)


def _orient(position: Position) -> tuple[int, bool]:
    mirrored = position.mirrored().key
    return min(position.key, mirrored), mirrored < position.key
