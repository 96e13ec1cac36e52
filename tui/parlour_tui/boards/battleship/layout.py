"""Where the two seas lie in some room."""

from functools import lru_cache
from typing import NamedTuple

from parlour.games.battleship.fleet import SIDE
from parlour_tui.boards.squares import Squares

_GAP = 3


class Place(NamedTuple):
    """One sea's layout, the top left of its picture, and the row of its title."""

    sea: Squares
    x: int
    y: int
    title: int = 0

    @property
    def squares(self) -> Squares:
        """Where its cells lie on the whole canvas."""
        sea = self.sea
        return Squares(*sea.size, SIDE, SIDE, left=self.x + sea.left, top=self.y + sea.top)


class Layout(NamedTuple):
    """The viewer's own sea, the one that they fire at, and the rows of what is written below."""

    own: Place
    target: Place
    caption: int
    buttons: int

    @property
    def is_even(self) -> bool:
        """Whether the seas are of one size. If not, a fleet is placed in the larger."""
        return self.own.sea == self.target.sea

    @property
    def extent(self) -> tuple[int, int]:
        """The width and height of the whole picture."""
        own, target = self.own.squares, self.target.squares
        return max(own.right, target.right), max(own.bottom, self.buttons + 1)


@lru_cache(maxsize=64)
def fit_layout(width: int, height: int) -> Layout:
    """Return the layout with the largest target that fits, or failing that the smallest."""
    large, medium, small = (Squares(*size, SIDE, SIDE) for size in ((7, 3), (4, 2), (2, 1)))
    bare, tiny = (Squares(across, 1, SIDE, SIDE, left=0, top=0) for across in (2, 1))
    below = medium.bottom + 1
    layouts = (
        _side_by_side(large),
        _side_by_side(medium),
        Layout(Place(bare, 13, below + 2, below + 1), Place(medium, 0, 1), below, below + 2),
        _side_by_side(small),
        Layout(Place(tiny, small.right + _GAP, 2), Place(small, 0, 1), 13, 14),
    )
    fitting = (each for each in layouts if each.extent[0] <= width and each.extent[1] <= height)
    return next(fitting, layouts[-1])


def _side_by_side(sea: Squares) -> Layout:
    return Layout(Place(sea, 0, 2), Place(sea, sea.right + _GAP, 2), sea.bottom + 3, sea.bottom + 5)
