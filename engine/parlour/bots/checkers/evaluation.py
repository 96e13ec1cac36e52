"""How good a quiet position looks."""

from functools import lru_cache

from parlour.bots.checkers import network
from parlour.games.checkers.position import Position, bits, cell_of, squares_in

SCALE = 80
"""The lead that makes the odds of winning e to 1."""

_PIECE = 20
"""What a piece is worth besides the network's estimate, which levels off once a game is won."""
_DOUBLE_CORNERS = bits((1, 5, 28, 32))


def evaluate(position: Position) -> int:
    """Return the mover's lead."""
    own, other, kings, _ = position
    lead = own.bit_count() - other.bit_count()
    score = network.estimate(position) * SCALE // network.UNIT + _PIECE * lead
    if kings and lead:
        score += _hunt(own & kings, other) if lead > 0 else -_hunt(other & kings, own)
    return score


@lru_cache(maxsize=1 << 15)
def _hunt(kings: int, prey: int) -> int:
    """Reward the stronger side for closing in, and for driving the weaker from a double corner.

    Without this it would see no way forward beyond its depth, and drift into a draw.
    """
    targets = [cell_of(square) for square in squares_in(prey)]
    distance = sum(
        max(abs(row - target_row), abs(column - target_column))
        for row, column in map(cell_of, squares_in(kings))
        for target_row, target_column in targets
    )
    closeness = 2 * (7 * kings.bit_count() - distance // max(len(targets), 1))
    return closeness - 6 * (prey & _DOUBLE_CORNERS).bit_count()
