"""A position as rows of cells, from which it is drawn in plain text and told in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Square(NamedTuple):
    """One cell of a grid."""

    name: str
    """As moves name it: "e4". It is empty for a cell that is out of play."""
    sign: str
    """A few ASCII characters that draw it: "P", or "." where it is empty."""
    words: str = ""
    """What is there: "white pawn". It is empty where nothing is."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Squares from the top left, with the labels, if any, of their rows and columns."""

    squares: Sequence[Sequence[Square]]
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    title: str = ""

    def lines(self) -> Iterator[str]:
        """Draw the grid.

        >>> cells = [[Square("a1", "X", "cross"), Square("b1", ".")]]
        >>> list(Grid(cells, rows=["1"], columns=["a", "b"]).lines())
        ['  a b', '1 X .']
        """
        signs = [[square.sign for square in row] for row in self.squares]
        width = max(len(sign) for row in (*signs, self.columns) for sign in row)
        margin = max(map(len, self.rows), default=-1) + 1

        def line(label: str, cells: Sequence[str]) -> str:
            start = f"{label} ".rjust(margin) if margin else ""
            return (start + " ".join(cell.rjust(width) for cell in cells)).rstrip()

        if self.title:
            yield self.title
        if self.columns:
            yield line("", self.columns)
        yield from map(line, self.rows or [""] * len(signs), signs)
