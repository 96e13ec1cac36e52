"""The pieces that a side has taken, in a line."""

from parlour.games.chess.state import State, owner
from parlour_tui.drawing.look import Look

# The outlined set serves both sides, since terminals show the solid pawn as an emoji.
_SIGNS = dict(zip("qrbnp", "♕♖♗♘♙", strict=True))


def captures(state: State, seat: int, look: Look) -> str:
    """List what `seat` has taken, the most valuable first."""
    taken = [piece.lower() for piece in state.captured if owner(piece) != seat]
    return " ".join(_count(kind, taken.count(kind), look) for kind in _SIGNS if kind in taken)


def _count(kind: str, count: int, look: Look) -> str:
    sign = look.glyph(_SIGNS[kind], kind.upper())
    return sign * count if count < 3 else f"{sign}{look.glyph('×', 'x')}{count}"
