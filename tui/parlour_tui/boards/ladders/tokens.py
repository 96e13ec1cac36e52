"""Tokens, alone and in crowds."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look

CHIP = 3
COIN = 5
"""The widths of a flat token, and of the round one that taller cells have room for."""


class Token(NamedTuple):
    """A letter on a colour."""

    letter: str
    colour: Colour
    active: bool = False


def paint_chips(
    canvas: Canvas, look: Look, x: int, y: int, room: int, tokens: Sequence[Token]
) -> None:
    """Paint tokens in one row from `x`, closing ranks and then counting, as in "AB+3"."""
    for text, pen in _chips(look, room, tokens):
        x = canvas.text(x, y, text, pen)


def paint_crowd(
    canvas: Canvas, look: Look, x: int, y: int, room: int, tokens: Sequence[Token], *, tall: bool
) -> None:
    """Paint tokens around column `x`, as coins if the cell is `tall` and they fit."""
    if tall and not look.ascii and len(tokens) * COIN <= room:
        left = x - len(tokens) * COIN // 2
        for index, token in enumerate(tokens):
            _paint_coin(canvas, look, left + index * COIN, y, token)
    else:
        width = sum(len(text) for text, _ in _chips(look, room, tokens))
        paint_chips(canvas, look, x - width // 2, y, room, tokens)


def pointed_at(look: Look, text: str) -> str:
    """Mark text as the one that matters now, in a way that needs no colour."""
    return look.glyph(f"▸{text}◂", f">{text}<")


def _face(look: Look, token: Token) -> str:
    return pointed_at(look, token.letter) if token.active else f" {token.letter} "


def _chips(look: Look, room: int, tokens: Sequence[Token]) -> list[tuple[str, Pen]]:
    if len(tokens) * CHIP <= room:
        return [(_face(look, token), look.chip(token.colour)) for token in tokens]
    shown = tokens
    if len(tokens) > room - 2:
        shown = sorted(tokens, key=lambda token: not token.active)[: max(room - 4, 1)]
    chips = [(t.letter, look.chip(t.colour)._replace(underline=t.active)) for t in shown]
    if hidden := len(tokens) - len(shown):
        chips.append((f"+{hidden}", look.chip(look.palette.text)))
    return chips


def _paint_coin(canvas: Canvas, look: Look, x: int, y: int, token: Token) -> None:
    rim = Pen(token.colour)
    for row, edge, pen in ((y - 1, "▃▄▃", rim), (y + 1, "▅▄▅", rim._replace(reverse=True))):
        for column, char in enumerate(edge, x + 1):
            inside = 0 <= row < canvas.height and 0 <= column < canvas.width
            if inside and not canvas.rows[row][column][0].isdigit():
                canvas.put(column, row, char, pen)
    canvas.text(x, y, "▐   ▌", rim)
    canvas.text(x + 1, y, _face(look, token), look.chip(token.colour))
