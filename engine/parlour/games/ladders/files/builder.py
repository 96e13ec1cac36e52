"""A board as a reader gathers it, whatever the form of its file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isqrt

from parlour.core.errors import FileError
from parlour.core.parsing import file_error
from parlour.core.text import clean, quoted
from parlour.games.ladders.board import MAX_SIZE, MIN_SIZE, Board, Jump
from parlour.games.ladders.checks import Fault
from parlour.games.ladders.files import terms
from parlour.games.ladders.reading import MAX_NAME

BOARD_VERSION = 1

_NOTE_LIMIT = 10


@dataclass(frozen=True)
class BoardReading:
    """What a file says. Whether that board plays depends on the rules: see `check_board`."""

    board: Board
    source: str
    notes: tuple[str, ...]
    """What was assumed or passed over, for the player to see."""
    lines: Mapping[Jump, int | None]

    def blame(self, fault: Fault) -> FileError:
        """Return the error that reports `fault` at its line of the file."""
        jumps = fault.jumps or [jump for jump in self.lines if jump.start in fault.cells]
        lines = [line for jump in jumps if (line := self.lines.get(jump))]
        # Of two jumps with one start, the later is the surprise.
        shared = len({jump.start for jump in jumps}) == 1
        line = (max(lines) if shared else lines[0]) if lines else None
        return file_error(self.source, fault.message, line)


class BoardBuilder:
    """Takes a file's name, size and jumps, and refuses those that contradict themselves."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.name = ""
        self.size: int | None = None
        self.lines: dict[Jump, int | None] = {}
        self._notes: list[str] = []

    def error(self, cause: str, line: int | None = None) -> FileError:
        """Return an error about this file, for the caller to raise."""
        return file_error(self.source, cause, line)

    def note(self, text: str) -> None:
        """Tell the player of something that was assumed or passed over."""
        self._notes.append(text)

    def cell(self, value: object, line: int | None) -> int:
        """Read the number of a cell."""
        cell = terms.whole(value)
        if cell is not None:
            return cell
        if value in ("", None):
            raise self.error("a cell is missing. A jump needs a start and an end.", line)
        raise self.error(f"{quoted(value)} is not a cell. Write a whole number.", line)

    def kind(self, value: object, line: int | None) -> str | None:
        """Read what a jump is said to be. A blank leaves that to its direction."""
        if value in ("", None):
            return None
        if isinstance(value, str) and (kind := terms.kind_of(value)):
            return kind
        raise self.error(f'{quoted(value)} is no kind of jump. Write "snake" or "ladder".', line)

    def add(self, start: object, end: object, kind: str | None, line: int | None) -> None:
        """Take a jump, which must go the way that its `kind` does."""
        jump = Jump(self.cell(start, line), self.cell(end, line))
        if kind not in (None, jump.kind) and jump.start != jump.end:
            way = "up" if kind == "snake" else "down"
            raise self.error(
                f"the {kind} {jump} goes {way}. Swap its cells, or make it a {jump.kind}.", line
            )
        if jump in self.lines:
            self.note(f"The {jump.kind} {jump} is listed again, and counts once.")
        elif len(self.lines) == MAX_SIZE**2:
            raise self.error("there are more jumps than the largest board has cells.", line)
        else:
            self.lines[jump] = line

    def add_grid(self, rows: Sequence[tuple[int | None, Sequence[object]]]) -> None:
        """Take the zigzag grid as lines and their values, top row first."""
        size = len(rows)
        for line, row in rows:
            if len(row) != size:
                raise self.error(
                    f"a grid is square, but this one is {size} high and a row is {len(row)} wide.",
                    line,
                )
        self._fix_size(size, size * size, rows[0][0])
        grid = [(line, [self.cell(value, line) for value in row]) for line, row in rows]
        blank = -1 if any(-1 in row for _, row in grid) else 0
        board = Board(size * size)
        for depth, (line, ends) in enumerate(grid):
            for column, end in enumerate(ends):
                if end != blank:
                    self.add(board.cell_at(column, size - 1 - depth), end, None, line)

    def set_size(self, key: str, value: object, line: int | None) -> None:
        """Take a size as a side, a count of cells, "12x12" or [12, 12]."""
        parts = re.split("[xX×*]", value) if isinstance(value, str) else value
        sides = parts if isinstance(parts, list) and 1 <= len(parts) <= 2 else [value]
        for side in sides:
            number = terms.whole(side)
            if number is None or number < 1:
                raise self.error(f"{quoted(value)} is not a size. Write one such as 10.", line)
            counts_cells = len(sides) == 1 and (number >= MIN_SIZE**2 or key in terms.CELL_KEYS)
            cells = number if counts_cells else number * number
            self._fix_size(isqrt(cells), cells, line)

    def finish(self) -> BoardReading:
        """Return the board, on the smallest size that holds it if the file gave none."""
        notes = self._notes[:_NOTE_LIMIT]
        if len(self._notes) > _NOTE_LIMIT:
            notes.append(f"There are {len(self._notes) - _NOTE_LIMIT:,} more notes like these.")
        size = self.size
        if size is None:
            highest = max([MIN_SIZE**2, *map(max, self.lines)])
            size = min(isqrt(highest - 1) + 1, MAX_SIZE)
            notes.append(f"The file gives no size, so the board is taken as {size} × {size}.")
        name = clean(self.name).strip()[:MAX_NAME].strip() or Board.name
        board = Board(size * size, tuple(self.lines), name)
        return BoardReading(board, self.source, tuple(notes), self.lines)

    def _fix_size(self, size: int, cells: int, line: int | None) -> None:
        if size * size != cells:
            raise self.error(f"{cells} cells do not make a square board, as 100 or 144 do.", line)
        if not MIN_SIZE <= size <= MAX_SIZE:
            raise self.error(
                f"the size is {size} × {size}, and must be from {MIN_SIZE} × {MIN_SIZE}"
                f" to {MAX_SIZE} × {MAX_SIZE}.",
                line,
            )
        if self.size not in (None, size):
            raise self.error(
                f"the size is both {self.size} and {size}. A board is square, so give one.", line
            )
        self.size = size
