"""What the search needs to know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import ClassVar, Generic, TypeVar

P = TypeVar("P")
M = TypeVar("M", bound=Hashable)


class Tree(ABC, Generic[P, M]):
    """A game in its fastest form: immutable positions of type `P`, and moves of type `M`.

    The two sides strictly take turns, so a pass is a move, and so is a whole multiple jump.
    Every score is for the side to move.
    """

    scale: ClassVar[int]
    """The lead, as `evaluate` counts it, that makes the odds of winning e to 1, or 73%."""
    can_repeat: ClassVar[bool] = False
    """Whether a position can recur. The search counts one that does as a draw."""
    reduces_late_moves: ClassVar[bool] = False
    """Whether quiet moves late in the order are first tried less deeply."""

    @abstractmethod
    def quiet_moves(self, position: P) -> Iterable[M]:
        """Return the moves that are not `captures`, the likeliest best first."""

    def captures(self, position: P) -> Iterable[M]:
        """Return the moves that swing the score, the likeliest best first."""
        return ()

    @abstractmethod
    def play(self, position: P, move: M) -> P | None:
        """Return the next position, or None if the move turns out to be illegal."""

    @abstractmethod
    def evaluate(self, position: P) -> int:
        """Estimate the mover's lead, within ±100,000."""

    @abstractmethod
    def result(self, position: P) -> int:
        """Return 1, 0 or -1 as the mover, who has no legal move, has won, drawn or lost."""

    def good_captures(self, position: P, shortfall: int) -> Iterable[M]:
        """Return the captures to follow beyond the search's depth, until all is quiet.

        One that cannot gain `shortfall` may be left out.
        """
        return self.captures(position)

    def is_forced(self, position: P) -> bool:
        """Whether `evaluate` would mislead, as in check or with a compulsory jump.

        The search then tries every move, even beyond its depth.
        """
        return False

    def is_drawn(self, position: P) -> bool:
        """Whether a rule such as that of fifty moves has drawn the game, though moves remain."""
        return False

    def key(self, position: P) -> Hashable:
        """Return what makes positions the same, for the table and for repetition."""
        return position

    def skip(self, position: P) -> P | None:
        """Return the position after a null move, where moving is surely better than not."""
        return None
