"""How good a quiet position looks, in hundredths of a man."""

from functools import lru_cache

from parlour.games.checkers.position import (
    BLACK,
    BOARD,
    SQUARES,
    WHITE,
    Position,
    bits,
    cell_of,
    squares_in,
)

MAN, KING = 100, 135
ENDGAME = 10
"""With so few pieces on the board, men should run and kings should hunt."""

CENTRE = bits((10, 11, 14, 15, 18, 19, 22, 23))
_EDGE = bits(square for square in SQUARES if {0, 7} & {*cell_of(square)})
_DOUBLE_CORNERS = bits((1, 5, 28, 32))

_FOR_A_MAN = (
    *(8, 7, 12, 0),
    *(0, 2, 2, 0),
    *(1, 4, 4, 0),
    *(0, 6, 5, 2),
    *(1, 5, 8, 2),
    *(3, 8, 8, 7),
    *(9, 12, 12, 4),
)
"""What squares 1 to 28 are worth to a black man: the back row, the centre, and a crown in sight."""


def evaluate(position: Position) -> int:
    """Return the mover's lead."""
    own, other, kings, seat = position
    black, white = (other, own) if seat == WHITE else (own, other)
    is_endgame = (own | other).bit_count() <= ENDGAME
    black_material, black_places = _worth(black & ~kings, black & kings, BLACK, is_endgame)
    white_material, white_places = _worth(white & ~kings, white & kings, WHITE, is_endgame)
    lead = black_material - white_material
    # The same lead is worth more with fewer pieces, so whoever is ahead exchanges.
    score = lead + int(400 * lead / (black_material + white_material)) + black_places - white_places

    empty = BOARD ^ own ^ other
    for room in (empty >> 4, empty >> 5):
        score += 2 * ((room & black).bit_count() - (room & white & kings).bit_count())
    for room in (empty << 4, empty << 5):
        score += 2 * ((room & black & kings).bit_count() - (room & white).bit_count())

    if kings and abs(lead) > KING - MAN:
        score += _hunt(black & kings, white) if lead > 0 else -_hunt(white & kings, black)
    return -score if seat == WHITE else score


@lru_cache(maxsize=1 << 15)
def _worth(men: int, kings: int, seat: int, is_endgame: bool) -> tuple[int, int]:
    """Return the worth of one side's pieces, and of their squares."""
    squares = [33 - square if seat == WHITE else square for square in squares_in(men)]
    places = sum(4 * cell_of(each)[0] if is_endgame else _FOR_A_MAN[each - 1] for each in squares)
    places += 22 * kings.bit_count() if is_endgame else 0
    places += 5 * (kings & CENTRE).bit_count() - 5 * (kings & _EDGE).bit_count()
    return MAN * len(squares) + KING * kings.bit_count(), places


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
    closeness = 4 * (7 * kings.bit_count() - distance // max(len(targets), 1))
    return closeness - 12 * (prey & _DOUBLE_CORNERS).bit_count()
