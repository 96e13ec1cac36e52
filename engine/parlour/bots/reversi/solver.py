"""Playing the end of a game perfectly.

The shared search proves who wins. This one finds by how much, and gets several squares further in
the same time, since it estimates nothing and tries first the moves that leave the fewest replies.
"""

from parlour.bots.budget import Budget
from parlour.games.reversi.board import FULL, flips, legal_squares, mask_of, squares_in

CORNERS = mask_of("a1 h1 a8 h8")
MOST = 64
"""The widest margin."""

_FEW = 5
"""With no more empty squares than this, ordering moves costs more than it saves."""
_TABLE_SIZE = 200_000
_QUARTERS = (0x0F0F0F0F, 0xF0F0F0F0, 0x0F0F0F0F << 32, 0xF0F0F0F0 << 32)


def final_margin(mine: int, theirs: int) -> int:
    """Return the mover's lead in a finished game. As in tournaments, the winner gets any gaps."""
    own, other = mine.bit_count(), theirs.bit_count()
    if own == other:
        return 0
    return MOST - 2 * other if own > other else 2 * own - MOST


class Solver:
    """Answers questions about endgames, each helping the next, until its budget is spent."""

    def __init__(self, budget: Budget | None = None) -> None:
        self._budget = budget or Budget()
        self._table: dict[tuple[int, int], tuple[int, int, int]] = {}
        """The least and the most that a position is worth, and the move that reached the least."""

    def margin(self, mine: int, theirs: int, guess: int = 0) -> int:
        """Return the mover's final margin with best play. A good `guess` saves time."""
        least, most = -MOST, MOST
        while least < most:
            goal = min(max(guess, least + 1), most)
            guess = self.bound(mine, theirs, goal)
            least, most = (guess, most) if guess >= goal else (least, guess)
        return least

    def bound(self, mine: int, theirs: int, goal: int) -> int:
        """Return a margin that the mover is sure of if it reaches `goal`, or else cannot beat."""
        empty = FULL ^ mine ^ theirs
        if empty.bit_count() <= _FEW:
            # Whoever moves last in a region gains, so regions with an odd number come first.
            odd = sum(empty & each for each in _QUARTERS if (empty & each).bit_count() & 1)
            return _finish(mine, theirs, goal, (*squares_in(odd), *squares_in(empty ^ odd)))
        self._budget.check()
        least, most, first = self._table.get((mine, theirs), (-MOST, MOST, -1))
        if least >= goal or most < goal:
            return least if least >= goal else most
        if not (legal := legal_squares(mine, theirs)):
            if legal_squares(theirs, mine):
                return -self.bound(theirs, mine, 1 - goal)
            return final_margin(mine, theirs)

        best = -MOST
        for _, square, waiting, moved in _children(mine, theirs, legal, first):
            best = max(best, -self.bound(waiting, moved, 1 - goal))
            if best >= goal:
                least, first = best, square
                break
        else:
            most = best
        if len(self._table) >= _TABLE_SIZE:
            self._table.clear()
        self._table[mine, theirs] = least, most, first
        return best


def _children(mine: int, theirs: int, legal: int, first: int) -> list[tuple[int, int, int, int]]:
    """Return each move's rank, its square and the discs after it, in the order to try them."""
    children = []
    for square in squares_in(legal):
        turned = flips(mine, theirs, square)
        waiting, moved = theirs ^ turned, mine | turned | 1 << square
        replies = legal_squares(waiting, moved)
        rank = 2 * (replies.bit_count() + (replies & CORNERS).bit_count()) - (CORNERS >> square & 1)
        children.append((-MOST if square == first else rank, square, waiting, moved))
    return sorted(children)


def _finish(
    mine: int, theirs: int, goal: int, empty: tuple[int, ...], has_passed: bool = False
) -> int:
    """Do as `Solver.bound` does, by simply trying each of a few `empty` squares."""
    if len(empty) == 1:
        margin = 2 * mine.bit_count() - MOST
        if turned := flips(mine, theirs, empty[0]):
            return margin + 2 * turned.bit_count() + 2
        if turned := flips(theirs, mine, empty[0]):
            return margin - 2 * turned.bit_count()
        return final_margin(mine, theirs)
    best = stuck = -MOST - 1
    for index, square in enumerate(empty):
        if turned := flips(mine, theirs, square):
            rest = empty[:index] + empty[index + 1 :]
            score = -_finish(theirs ^ turned, mine | turned | 1 << square, 1 - goal, rest)
            if score >= goal:
                return score
            if score > best:
                best = score
    if best > stuck:
        return best
    if has_passed:
        return final_margin(mine, theirs)
    return -_finish(theirs, mine, 1 - goal, empty, has_passed=True)
