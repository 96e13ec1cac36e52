"""What each feature of a position is worth, in hundredths of a pawn.

Each has two values, for the middlegame and the endgame. They are packed into one number, so that
one addition serves both. All follow the usual principles of play, and none is fitted to games.
"""

from parlour.bots.chess.attacks import KING, PAWN


def both(middle: int, end: int) -> int:
    """Pack the two values of a feature."""
    return middle + (end << 16)


PRICES = [100, 325, 335, 510, 980, 0]
"""One value for each kind of piece, for weighing an exchange."""

TEMPO = 12
BISHOP_PAIR = both(28, 48)
DOUBLED, ISOLATED, SUPPORTED = both(-10, -20), both(-11, -12), both(7, 6)
PASSED = list(map(both, (0, 0, 4, 10, 26, 50, 85), (0, 8, 14, 30, 58, 100, 155)))
"""By rank, counted from the pawn's own side."""
ESCORT = [both(0, each) for each in (0, 0, 0, 2, 4, 6, 8)]
"""By a passed pawn's rank, what each step of the kings' distance from it counts in an endgame."""
OPEN_FILE, HALF_OPEN_FILE = both(26, 8), both(12, 6)
MOBILITY = [0, both(5, 4), both(5, 4), both(2, 4), both(1, 3)]
"""By kind, for each square within reach that no enemy pawn guards."""
HARRIED = both(30, 24)
"""For each enemy piece that a lesser one attacks."""
HANGING = both(12, 14)
"""For each enemy piece or pawn that is attacked and has no guard."""
SHELTER = [both(0, 0), both(-10, 0), both(-26, 0)]
"""For each file at the king, as its pawn stands one step ahead, two steps, or further."""
MENACE = [0, 3, 2, 3, 4]
"""By kind, for each square at the enemy king that it attacks. The sum is squared."""
SAFE_CHECK = 6
"""The menace of each unguarded square from which check could be given."""

_MATERIAL = (both(85, 112), both(320, 305), both(332, 325), both(460, 545), both(970, 990), 0)
# A square's worth is that of its file (from the edge inwards) plus that of its rank.
_MIDDLE_FILES = (
    (-6, 0, 0, 4),
    (-22, -5, 5, 10),
    (-8, 3, 2, 3),
    (-5, -2, 3, 7),
    (-5, 0, 1, 2),
    (22, 36, 4, -12),
)
_MIDDLE_RANKS = (
    (0, 0, 1, 3, 8, 16, 30, 0),
    (-18, -6, 6, 12, 20, 22, 4, -25),
    (-12, 3, 6, 6, 6, 6, 0, -10),
    (0, -6, -6, -5, 0, 5, 20, 10),
    (0, 3, 1, -2, -4, -4, -4, -6),
    (0, -18, -45, -65, -80, -90, -90, -90),
)
_CENTRALITY = (0, 9, 4, 0, 6, 13)
"""By kind, for each step from the edge in an endgame."""
_CENTRE_PAWN = (0, -10, 3, 18, 16, 6, 0, 0)
_END_PAWN = (0, 0, 0, 3, 9, 18, 28, 0)


def _place(kind: int, square: int) -> int:
    """Return the worth of a white piece on a square."""
    rank, file = divmod(square, 8)
    inward, upward = min(file, 7 - file), min(rank, 7 - rank)
    middle = _MIDDLE_FILES[kind][inward] + _MIDDLE_RANKS[kind][rank]
    end = _CENTRALITY[kind] * (inward + upward - 3)
    if kind == PAWN:
        middle += _CENTRE_PAWN[rank] * max(inward - 1, 0) ** 2 // 4
        end += _END_PAWN[rank]
    return _MATERIAL[kind] + both(middle, end)


PLACES = [
    _place(kind, square ^ mirror)
    for mirror in (0, 56)
    for kind in range(KING + 1)
    for square in range(64)
]
"""By seat, kind and square: what a piece is worth there."""
