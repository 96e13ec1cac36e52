"""The cells that one snake covers."""

from collections.abc import Iterator
from dataclasses import dataclass

from parlour.games.snake.board import DIRECTIONS, STEPS, Board, Cell
from parlour.games.snake.paged_bytes import PagedBytes

_LINKS = (None, *DIRECTIONS)
_CODES = {direction: code for code, direction in enumerate(_LINKS)}


@dataclass(frozen=True, slots=True)
class Body:
    """An immutable chain of cells, which iterates from the tail to the head.

    Each cell behind the head records which way the next one lies. A step writes one such link
    and rubs out another, so it costs the same at any length, and from any earlier body too.
    """

    width: int
    """The board's, which turns a direction into a cell."""
    head: Cell
    tail: Cell
    length: int
    links: PagedBytes

    @classmethod
    def at(cls, board: Board, cell: Cell) -> "Body":
        """Return a body of one cell."""
        return cls(board.width, cell, cell, 1, PagedBytes.blank(board.area))

    def __len__(self) -> int:
        return self.length

    def __contains__(self, cell: Cell) -> bool:
        return cell == self.head or self.links[cell] != 0

    def __iter__(self) -> Iterator[Cell]:
        offsets = (0, *map(self._offset, DIRECTIONS))
        cell, links = self.tail, self.links
        for _ in range(self.length):
            yield cell
            cell += offsets[links[cell]]

    def link(self, cell: Cell) -> str | None:
        """Return the way from a cell towards the head, or None on the head or off the body."""
        return _LINKS[self.links[cell]]

    def advanced(self, direction: str, *, grow: bool) -> "Body":
        """Return the body after a step that hits nothing."""
        head = self.head + self._offset(direction)
        links = self.links.put(self.head, _CODES[direction])
        if grow:
            return Body(self.width, head, self.tail, self.length + 1, links)
        tail = self.tail + self._offset(DIRECTIONS[links[self.tail] - 1])
        return Body(self.width, head, tail, self.length, links.put(self.tail, 0))

    def _offset(self, direction: str) -> int:
        down, across = STEPS[direction]
        return down * self.width + across
