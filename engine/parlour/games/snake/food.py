"""Where random food may fall. Chance writes its move as "row,col"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import overload

from parlour.games.snake.board import Board, Cell
from parlour.games.snake.body import Body
from parlour.games.snake.paged_bytes import PAGE

_MOVE = re.compile(r"(0|[1-9][0-9]{0,9}),(0|[1-9][0-9]{0,9})")


def read_food(board: Board, move: str) -> Cell | None:
    """Return the cell that a move of chance names, or None if it names none."""
    found = _MOVE.fullmatch(move)
    return board.cell(int(found[1]), int(found[2])) if found else None


class FreeCells(Sequence[str]):
    """A move for each cell outside `bodies`, in order, worked out only when asked for."""

    def __init__(self, board: Board, bodies: Sequence[Body]) -> None:
        self._board = board
        self._bodies = bodies

    def __len__(self) -> int:
        return self._board.area - sum(map(len, self._bodies))

    def __contains__(self, move: object) -> bool:
        cell = read_food(self._board, move) if isinstance(move, str) else None
        return cell is not None and not any(cell in body for body in self._bodies)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        picked = range(len(self))[index]
        if isinstance(picked, range):
            return [self[each] for each in picked]
        row, col = self._board.position(self._skip_bodies(picked))
        return f"{row},{col}"

    def _skip_bodies(self, cell: int) -> Cell:
        """Turn a count of free cells into a cell, passing whole pages where possible."""
        for start, page in self._pages:
            if cell < start:
                break
            free = page.count(0)
            if cell - start < free:
                return start + [at for at, taken in enumerate(page) if not taken][cell - start]
            cell += PAGE - free
        return cell

    @cached_property
    def _pages(self) -> list[tuple[int, bytes]]:
        """All the bodies laid on one array, as its pages in order."""
        merged: defaultdict[int, int] = defaultdict(int)
        for body in self._bodies:
            for start, page in body.links.put(body.head, 1).pages():
                merged[start] |= int.from_bytes(page)
        return [(start, merged[start].to_bytes(PAGE)) for start in sorted(merged)]
