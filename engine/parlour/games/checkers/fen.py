"""A position as PDN's FEN tag writes it: "W:W21,22,K10:B1-4,K30" has White to move."""

import re

from parlour.core.errors import RuleError
from parlour.core.text import quoted
from parlour.games.checkers.position import (
    BLACK,
    COLOURS,
    CROWNING_ROWS,
    SQUARES,
    WHITE,
    Position,
    bit,
    squares_in,
)

MOST_PIECES = 12
_LETTERS = "BW"
_FIELDS = re.compile(r"([BW]):([BW])([^:]*):([BW])([^:]*)(?::H\d+)?(?::F\d+)?:?")
_PIECES = re.compile(r"(K?)([0-9]+)(?:-K?([0-9]+))?")


def read_fen(text: str) -> Position:
    """Return the position that `text` describes, or raise `RuleError`."""
    fields = _FIELDS.fullmatch("".join(text.split()).strip('"').removesuffix(".").upper())
    if not fields or fields[2] == fields[4]:
        raise _fault(
            f"{quoted(text)} is not a position. Give the side to move, then each side's squares,"
            " with K for a king: B:W21,22,K10:B1-4."
        )
    pieces, kings = [0, 0], 0
    for letter, listing in (fields.group(2, 3), fields.group(4, 5)):
        for entry in filter(None, listing.split(",")):
            for square in _read_squares(entry):
                if bit(square) & (pieces[BLACK] | pieces[WHITE]):
                    raise _fault(f"The position has two pieces on {square}.")
                pieces[_LETTERS.index(letter)] |= bit(square)
                kings |= bit(square) if entry.startswith("K") else 0
    for seat, colour in enumerate(COLOURS):
        if not 1 <= (count := pieces[seat].bit_count()) <= MOST_PIECES:
            raise _fault(f"The position has {count} {colour} pieces. It needs 1 to {MOST_PIECES}.")
        for square in squares_in(pieces[seat] & CROWNING_ROWS[seat] & ~kings):
            raise _fault(f"A {colour} man on {square} would have been crowned. Write K{square}.")
    seat = _LETTERS.index(fields[1])
    position = Position(pieces[seat], pieces[1 - seat], kings, seat)
    if not position.moves():
        raise _fault(f"{COLOURS[seat].title()} has no move in that position, so the game is over.")
    return position


def write_fen(position: Position) -> str:
    """Write a position.

    >>> write_fen(read_fen("w:b1-3:wk10"))
    'W:WK10:B1,2,3'
    """

    def side(seat: int) -> str:
        squares = squares_in(position.pieces_of(seat))
        entries = (f"K{each}" if bit(each) & position.kings else str(each) for each in squares)
        return _LETTERS[seat] + ",".join(entries)

    return f"{_LETTERS[position.seat]}:{side(WHITE)}:{side(BLACK)}"


def _read_squares(entry: str) -> range:
    found = _PIECES.fullmatch(entry)
    first, last = (int(found[2]), int(found[3] or found[2])) if found else (0, 0)
    if first not in SQUARES or last not in SQUARES or last < first:
        raise _fault(f"{quoted(entry)} in the position is not a square or a run from 1 to 32.")
    return range(first, last + 1)


def _fault(message: str) -> RuleError:
    return RuleError(message, "fen")
