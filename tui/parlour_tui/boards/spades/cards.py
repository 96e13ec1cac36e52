"""Painting cards: one on the table, the viewer's fan, and the others' hands."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from parlour.games.spades.cards import HAND, RANKS, SUIT_SIGNS, SUITS, cards_in
from parlour.games.spades.state import Deal
from parlour_tui.boards.spades.geometry import Offset, Region, Size
from parlour_tui.boards.spades.inks import inks_for
from parlour_tui.boards.spades.layout import FAN_ROWS, Layout
from parlour_tui.boards.spades.signs import LARGE_RANKS, LARGE_SUITS, SMALL_SUITS
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look

_SUIT_ORDER = [SUITS.index(suit) for suit in "SHCD"]
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MINIATURE = Size(7, 5)
_LARGE_FROM = 7
"""The rows from which a card's rank is drawn in blocks."""


class Finish(Enum):
    """How a card is shown. In a fan each has its own height, as well as its own paper."""

    PLAIN = auto()
    DULL = auto()
    LIT = auto()


def arranged(cards: int, count: int) -> list[int | None]:
    """Return a hand as people hold one, with red between black. None is a card that is unknown."""
    known = sorted(cards_in(cards), key=lambda card: (_SUIT_ORDER.index(card // HAND), -card))
    return [*known, *[None] * (count - len(known))]


def paint_played(
    canvas: Canvas, look: Look, at: Offset, size: Size, card: int, finish: Finish
) -> None:
    """Paint a card that lies on the table."""
    canvas.paste(*at, _face(look, card, size, finish))
    edge = Pen(_pen(look, card, finish).bg or "", inks_for(look).felt)
    if look.has_shapes and size.height >= _LARGE_FROM:
        canvas.text(at.x, at.y - 1, f"▗{'▄' * (size.width - 2)}▖", edge)
        canvas.text(at.x, at.y + size.height - 1, f"▝{'▀' * (size.width - 2)}▘", edge)
    elif look.has_shapes and size.height <= 3:  # These lie so close that they would join.
        canvas.text(*at, "▆" * size.width, edge)


def paint_fan(
    canvas: Canvas, look: Look, layout: Layout, cards: Sequence[tuple[int | None, Finish]]
) -> list[Region]:
    """Paint the viewer's hand, highest in the middle, and return where each card can be clicked."""
    step, (_, top, room, height) = layout.step(len(cards)), layout.hand
    width = min(layout.card.width, room - step * (len(cards) - 1))
    left, places = (room - step * (len(cards) - 1) - width) // 2, []
    for number, (card, finish) in enumerate(cards):
        x, y = left + step * number, top + (finish is Finish.DULL) - (finish is Finish.LIT)
        paper = inks_for(look).back if card is None else _pen(look, card, finish).bg
        from_middle = (2 * number + 1 - len(cards)) / (HAND - 1)
        rise = 7 - round(5 * from_middle**2)
        if look.has_shapes and paper:
            corner = _EIGHTHS[rise - 2]
            canvas.text(x, y - 1, corner + _EIGHTHS[rise] * (width - 2) + corner, Pen(paper))
        else:
            edge = Pen(inks_for(look).edge, bold=finish is Finish.LIT)
            canvas.text(x, y - 1, f"╭{'─' * (width - 2)}╮", edge)
        size = Size(width, canvas.height - y)
        canvas.paste(x, y, _held(look, card, size, step, finish))
        shown = width if number == len(cards) - 1 else step
        places.append(Region(x, top - FAN_ROWS, shown, height + FAN_ROWS + 1))
    return places


def paint_miniature(canvas: Canvas, look: Look, layout: Layout, deal: Deal, seat: int) -> None:
    """Paint only the trick, in a row, and as much of a hand as fits."""
    (width, height), trick = _MINIATURE, deal.on_table
    left = (canvas.width - len(trick) * (width + 1) + 1) // 2
    for number, (_, card) in enumerate(trick):
        at = Offset(left + number * (width + 1), max((layout.hand.y - height) // 2, 1))
        paint_played(canvas, look, at, _MINIATURE, card, Finish.PLAIN)
    cards = arranged(deal.held(seat), deal.count(seat))[: max(canvas.width // 3 - 1, 0)]
    paint_fan(canvas, look, layout, [(card, Finish.PLAIN) for card in cards])


def paint_small_hand(
    canvas: Canvas, look: Look, at: Offset, each: Size, cards: Sequence[int | None]
) -> None:
    """Paint another's hand: the backs of its cards, or where they are known, their corners."""
    inks = inks_for(look)
    for number, card in enumerate(cards):
        x = at.x + number * each.width
        if card is None:
            canvas.paste(x, at.y, _back(look, Size(each.width + 1, each.height)))
            continue
        pen = _pen(look, card, Finish.PLAIN)
        canvas.fill(x, at.y, each.width + (each.width > 1), each.height, pen)
        if each.width > 1:
            canvas.fill(x, at.y, 1, each.height, Pen(inks.edge, pen.bg), look.glyph("▏", "|"))
        rank = _rank(card) if each.width > 2 else RANKS[card % HAND]
        for y, text in enumerate((rank, _sign(look, card)), at.y):
            canvas.text(x + (each.width > 1), y, text, pen)


@lru_cache(maxsize=512)
def _face(look: Look, card: int, size: Size, finish: Finish) -> Canvas:
    (width, height), pen = size, _pen(look, card, finish)
    canvas, index = Canvas(width, height, pen), _rank(card) + _sign(look, card)
    inset = 0 if look.has_shapes else 1
    if not look.has_shapes:
        edge = Pen(inks_for(look).edge) if finish is Finish.DULL else Pen(look.palette.text)
        for y, line in enumerate(("╭─╮", *["│ │"] * (height - 2), "╰─╯")):
            canvas.text(0, y, line[0] + line[1] * (width - 2) + line[2], edge)
    if height <= 3:
        canvas.centre(1, index, pen)
    elif look.has_shapes and height >= _LARGE_FROM:
        suit = (LARGE_SUITS if height > _LARGE_FROM else SMALL_SUITS)[card // HAND]
        margin = 1 + (height > 9)
        _draw(canvas, margin, 0, LARGE_RANKS[card % HAND], pen)
        _draw(canvas, width - len(suit[0]) - margin, height - len(suit) - 1, suit, pen)
    else:
        if look.has_shapes:
            _draw(canvas, 1, 1, SMALL_SUITS[card // HAND], pen)
        else:
            canvas.centre(height // 2, _sign(look, card), pen)
        canvas.text(inset, inset, index, pen)
        canvas.text(width - inset - len(index), height - 1 - inset, index, pen)
    return canvas


@lru_cache(maxsize=1024)
def _held(look: Look, card: int | None, size: Size, step: int, finish: Finish) -> Canvas:
    """Paint a card of the fan, with all that tells it apart in the `step` columns that show."""
    if card is None:
        return _back(look, size)
    pen = _pen(look, card, finish)
    canvas, edge = Canvas(*size, pen), Pen(inks_for(look).edge, pen.bg)
    canvas.fill(0, 0, 1, size.height, edge, "▏" if look.has_shapes else "│")
    if not look.has_shapes:
        canvas.fill(size.width - 1, 0, 1, size.height, edge, "│")
    if look.has_shapes and step > len(SMALL_SUITS[0][0]):
        _draw(canvas, 2, 0, LARGE_RANKS[card % HAND], pen)
        _draw(canvas, 1 + (step > 7), 3, SMALL_SUITS[card // HAND], pen)
    else:
        canvas.text(1, 0, _rank(card), pen)
        canvas.text(1, 1, _sign(look, card), pen)
    return canvas


@lru_cache(maxsize=64)
def _back(look: Look, size: Size) -> Canvas:
    inks = inks_for(look)
    pen = Pen(inks.paper, inks.back) if look.has_shapes else Pen(inks.edge, inks.paper)
    canvas = Canvas(*size, pen)
    canvas.fill(0, 0, *size, pen, " " if look.has_shapes else "/")
    canvas.fill(0, 0, 1, size.height, pen, "▏" if look.has_shapes else "│")
    return canvas


def _draw(canvas: Canvas, x: int, top: int, rows: Sequence[str], pen: Pen) -> None:
    for y, row in enumerate(rows, top):
        canvas.text(x, y, row, pen._replace(bold=False))


def _pen(look: Look, card: int, finish: Finish) -> Pen:
    inks = inks_for(look)
    paper = {Finish.PLAIN: inks.paper, Finish.DULL: inks.dull, Finish.LIT: inks.lit}[finish]
    ink = inks.red if SUITS[card // HAND] in "HD" else inks.black
    return Pen(ink, paper, bold=look.has_shapes or finish is not Finish.DULL)


def _rank(card: int) -> str:
    return RANKS[card % HAND].replace("T", "10")


def _sign(look: Look, card: int) -> str:
    return look.glyph(SUIT_SIGNS[card // HAND], SUITS[card // HAND].lower())
