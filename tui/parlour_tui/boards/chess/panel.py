"""What stands beside the board: the pieces taken."""

from parlour.games.chess.state import BLACK, WHITE, State, owner
from parlour_tui.boards.chess.tiles import SIDES
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look

TOKENS = "WB"
HEIGHT = 3

# The outlined set serves both sides, since terminals show the solid pawn as an emoji.
_SIGNS = dict(zip("qrbnp", "♕♖♗♘♙", strict=True))


def paint_panel(state: State, prompt: str, look: Look, width: int) -> Canvas:
    """Paint what each side has taken, above a `prompt`."""
    palette = look.palette
    canvas, muted = Canvas(width, HEIGHT, Pen(palette.text, palette.surface)), Pen(palette.muted)
    for seat in (WHITE, BLACK):
        x = canvas.text(0, seat, f" {TOKENS[seat]} ", look.chip(SIDES[seat])) + 1
        taken = [piece.lower() for piece in state.captured if owner(piece) != seat]
        text = " ".join(_count(kind, taken.count(kind), look) for kind in _SIGNS if kind in taken)
        canvas.text(x, seat, text or "no captures", Pen(palette.text) if text else muted, width - x)
    canvas.text(0, 2, prompt, Pen(palette.warning, bold=True), width)
    return canvas


def _count(kind: str, count: int, look: Look) -> str:
    sign = look.glyph(_SIGNS[kind], kind.upper())
    return sign * count if count < 3 else f"{sign}{look.glyph('×', 'x')}{count}"
