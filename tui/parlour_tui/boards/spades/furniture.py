"""Painting all but the cards: the table, the names, the scores and the choice of bids."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from parlour.core.text import counted
from parlour.games.spades.cards import HAND
from parlour.games.spades.game import BIDS
from parlour.games.spades.scoring import BAG_PENALTY, NIL, nil_points
from parlour.games.spades.state import SEATS, Deal, State
from parlour.games.spades.words import bid_name
from parlour_tui.boards.spades.geometry import Region
from parlour_tui.boards.spades.inks import inks_for
from parlour_tui.boards.spades.layout import CORNER, LEFT, WIDEST_PLATE, Layout
from parlour_tui.drawing.canvas import Canvas, Colour, Pen, clip
from parlour_tui.drawing.lettering import shortened
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import ink_on
from parlour_tui.drawing.stencil import ACROSS, DOWN, Stencil, block_for

_RAIL = 4
_BIDS_IN_A_ROW = len(BIDS) // 2


class Badge(NamedTuple):
    """The letter and the colour of a side."""

    side: int
    letter: str
    colour: Colour

    def paint(self, canvas: Canvas, look: Look, x: int, y: int) -> int:
        """Paint it, and return the column after it."""
        return canvas.text(x, y, f" {self.letter} ", look.chip(self.colour))


@lru_cache(maxsize=32)
def paint_table(look: Look, layout: Layout) -> Canvas:
    """Paint the felt in its rail. The viewer's hand hides its near edge."""
    canvas, inks = Canvas(*layout.size, look.plain), inks_for(look)
    width, top, bottom = canvas.width * ACROSS, DOWN // 2, 2 * canvas.height * DOWN
    radius = max(min(width // 4, layout.middle.height * DOWN // 2), _RAIL)
    layers = (inks.rail, look.palette.background, 0), (inks.felt, inks.rail, _RAIL)
    for colour, beneath, inset in layers if look.has_shapes else ():
        stencil = Stencil()
        stencil.rounded_box(
            complex(inset, top + inset), complex(width - inset, bottom), radius - inset
        )
        for (x, y), mask in stencil.masks():
            char, is_reversed = block_for(mask, vital=False)
            if char != " " or is_reversed:
                canvas.put(
                    x, y, char, Pen(beneath, colour) if is_reversed else Pen(colour, beneath)
                )
    return canvas


def paint_plate(
    canvas: Canvas, look: Look, room: Region, badge: Badge, name: str, deal: Deal | None, seat: int
) -> None:
    """Paint a name, with its bid and its tricks beside it or below. The mover's is lit."""
    palette, record = look.palette, _record(deal, seat)
    is_mover = deal is not None and not deal.is_done and deal.seat == seat
    is_like_a_card = look.has_shapes and not palette.dark
    pen = (
        Pen(palette.surface, palette.text) if is_like_a_card else Pen(palette.text, palette.surface)
    )
    pen = look.chip(palette.accent) if is_mover else pen
    if room.height == 1:
        text = f" {clip(name, room.width - len(record) - 7)}  {record}".rstrip() + " "
        x = room.x + (room.width - cell_len(text) - 3) // 2
        canvas.text(badge.paint(canvas, look, x, room.y), room.y, text, pen)
        return
    width = min(room.width, WIDEST_PLATE)
    plate = Canvas(width, room.height, pen)
    left = badge.paint(plate, look, 0, 0) + 1
    plate.text(left, 0, shortened(name, width - left - 1), pen, width - left)
    plate.centre(
        1, record if len(record) <= width else record.replace(",", ""), pen._replace(bold=False)
    )
    canvas.paste(room.x + (room.width - width) // 2, room.y, plate)


def paint_score(canvas: Canvas, look: Look, x: int, badge: Badge, state: State) -> None:
    """Paint a side's score and bags, and what it needs of this deal, or got from the last."""
    palette, tally, deal = look.palette, state.tallies[badge.side], state.deal
    note = f"last {tally.gain:+}" if state.last else ""
    if deal and not (deal.is_bidding or deal.is_done):
        over = deal.surplus(badge.side)
        is_set = -over > min(map(deal.count, SEATS)) + bool(deal.trick)
        note = "bid lost" if is_set else f"needs {-over}" if over < 0 else "bid made"
    box = Canvas(CORNER, 3, Pen(palette.text, palette.surface))
    badge.paint(box, look, 0, 0)
    box.text(4, 0, str(tally.score), Pen(palette.text, bold=True))
    box.text(1, 1, counted(tally.bags, "bag"), Pen(palette.muted))
    box.text(1, 2, note, Pen(palette.text))
    canvas.paste(x, 0, box)


def paint_bids(canvas: Canvas, look: Look, layout: Layout, lit: set[str]) -> dict[str, Region]:
    """Paint a button for each bid, and return where each can be clicked."""
    inks, middle, places = inks_for(look), layout.middle, {}
    height = 1 if layout.card.height < 7 else 3
    down = height + (middle.height >= 10)
    top = middle.bottom - 2 * down
    is_clear = top > layout.small_hand(LEFT, HAND).y + layout.small.height
    width = 6 if is_clear and canvas.width > 6 * _BIDS_IN_A_ROW else 4
    left = (canvas.width - width * _BIDS_IN_A_ROW + 1) // 2
    for bid, move in enumerate(BIDS):
        x, y = left + bid % _BIDS_IN_A_ROW * width, top + bid // _BIDS_IN_A_ROW * down
        pen = look.chip(look.palette.accent) if move in lit else Pen(inks.black, inks.paper)
        pen = pen._replace(underline=down == height or not look.has_shapes)  # Or rows would join.
        button = Canvas(width - 1, height, pen._replace(underline=pen.underline and height == 1))
        button.centre(height // 2, bid_name(bid).rjust(2), pen)
        canvas.paste(x, y, button)
        places[move] = Region(x, y, width, down)
    return places


def paint_notice(canvas: Canvas, look: Look, layout: Layout, lines: list[str]) -> None:
    """Write on the felt, in the far half of the table."""
    pen = Pen(ink_on(inks_for(look).felt))
    for y, line in enumerate(lines, layout.plates[LEFT].y):
        canvas.centre(y, line, pen._replace(bold=line is lines[0]))


def paint_sheet(
    canvas: Canvas, look: Look, layout: Layout, badges: list[Badge], state: State
) -> None:
    """Paint the score sheet of a deal that has just ended, with a column for each side."""
    assert state.last
    deal, inks, columns = state.last, inks_for(look), []
    for side in (badge.side for badge in badges):
        tally = state.tallies[side]
        nils = [nil_points(deal.bids[seat] or 0, deal.taken[seat]) for seat in SEATS[side::2]]
        columns.append(
            {
                "Bid": str(deal.contract(side)),
                "Won": str(deal.contract(side) + deal.surplus(side)),
                "Nil": f"{sum(nils):+}" if any(nils) else "",
                "Bags": f"-{BAG_PENALTY}" if tally.is_penalised else "",
                "Gain": f"{tally.gain:+}",
                "Score": str(tally.score),
            }
        )
    labels = [label for label in columns[0] if any(column[label] for column in columns)]
    step, margin = {3: (4, 0), 5: (6, 1)}.get(layout.card.height, (8, 1))
    pen = Pen(inks.black, inks.lit)
    sheet = Canvas(3 * step + 2 + 2 * margin, len(labels) + 1 + 2 * margin, pen)
    sheet.text(margin, margin, f"Deal {state.number}", pen._replace(bold=True))
    for right, badge, column in zip((2 * step + 2, 3 * step + 2), badges, columns, strict=True):
        badge.paint(sheet, look, right + margin - 3, margin)
        for y, label in enumerate(labels, margin + 1):
            row = pen._replace(bold=label == "Score", underline=label == "Gain")
            sheet.text(margin, y, label, row._replace(underline=False))
            sheet.text(right + margin - (margin > 0) - len(column[label]), y, column[label], row)
    middle = layout.middle
    canvas.paste(
        (canvas.width - sheet.width) // 2, middle.y + (middle.height - sheet.height) // 2, sheet
    )


def _record(deal: Deal | None, seat: int) -> str:
    if deal is None or (bid := deal.bids[seat]) is None:
        return ""
    if deal.is_bidding:
        return f"bid {bid_name(bid)}"
    return f"{'nil' if bid == NIL else f'bid {bid}'}, won {deal.taken[seat]}"
