"""Where things go, in any room. Places count clockwise from the viewer's own chair."""

from functools import lru_cache
from typing import NamedTuple

from parlour.games.spades.cards import HAND
from parlour_tui.boards.spades.geometry import Offset, Region, Size

NEAR, LEFT, FAR, RIGHT = range(4)
FAN_ROWS = 2
"""The rows above a hand: one for its curve, and one to lift a card into."""
_PLATE_IN_A_ROW = 30
"""The width from which a name and its tricks share one row."""
WIDEST_PLATE = 18
CORNER = 10
"""The width of a side's score."""

_CARDS = Size(17, 11), Size(13, 9), Size(11, 7), Size(7, 5), Size(5, 3)
_LEAST_ROOM = Size(38, 12)
_NARROWEST_PLATE = 11
_MOST_HAND_ROWS = 8
_FIXED_ROWS = 6
"""Those that do not grow with the cards: the far hand, two plates, and the top of the fan."""


class Layout(NamedTuple):
    """The parts of the table."""

    size: Size
    card: Size
    middle: Region
    """What lies between the far plate and the near one."""
    plates: tuple[Region, ...]
    hand: Region
    """The viewer's cards, without the rows above them."""
    small: Size
    """The part that shows of each card in another's hand."""

    @property
    def is_cramped(self) -> bool:
        """Whether there is no room to play, but only for a picture, as in the lobby."""
        return self.size.width < _LEAST_ROOM.width or self.size.height < _LEAST_ROOM.height

    def step(self, count: int) -> int:
        """Return how far apart so many cards of the viewer's hand are."""
        widest, gaps = max((self.card.width + 1) // 2, 4), max(count - 1, 1)
        fitting = (step for step in range(widest, 1, -1) if step * (gaps + 1) < self.size.width)
        return next(fitting, 1)

    def spot(self, place: int) -> Offset:
        """Return the corner of the card that is played from a place."""
        (width, height), middle = self.card, self.middle
        gap = min(middle.height - 2 * height, 1)
        x, y = (self.size.width - width) // 2, middle.y + (middle.height - 2 * height - gap) // 2
        reach, level = width + 1 + (width > 7), y + (height + gap) // 2
        spots = (x, y + height + gap), (x - reach, level), (x, y), (x + reach, level)
        return Offset(*spots[place])

    def chair(self, place: int) -> Offset:
        """Return where a place's cards come from, and where its tricks go."""
        spot, plate = self.spot(place), self.plates[place]
        if place in (LEFT, RIGHT):
            return Offset(plate.x + (plate.width - self.card.width) // 2, spot.y)
        return Offset(spot.x, self.hand.y if place == NEAR else 1 - self.card.height // 2)

    def most_backs(self, place: int) -> int:
        """Return how many of the cards in another's hand fit beside the trick."""
        if place == FAR:
            return HAND
        return 0 if self.card == _CARDS[-1] else (self.spot(LEFT).x - 3) // self.small.width

    def small_hand(self, place: int, count: int) -> Offset:
        """Return the corner of so many cards in another's hand."""
        width, plate = count * self.small.width + (self.small.width > 1), self.plates[place]
        if place == FAR:
            return Offset((self.size.width - width) // 2, plate.y - self.small.height)
        x = min(max(plate.x + (plate.width - width) // 2, 0), self.size.width - width)
        return Offset(x, plate.bottom + 1)


@lru_cache(maxsize=64)
def layout_for(width: int, height: int) -> Layout:
    """Set the table out with the largest cards that fit."""
    fitting = (
        card
        for card in _CARDS
        if 3 * card.height + _FIXED_ROWS + card.height // 7 * 3 <= height
        and 3 * card.width + 2 * _NARROWEST_PLATE + 4 <= width
    )
    card = next(fitting, _CARDS[-1])
    width, height = min(width, 8 * card.width + 8), min(height, 4 * card.height + _FIXED_ROWS + 2)
    far_rows = 1 if width - 2 * CORNER >= _PLATE_IN_A_ROW else 2
    spare = height - 3 * card.height - _FIXED_ROWS - far_rows + 1
    small = Size(1 + (width >= 120), 2 + (spare >= 9))
    rows = min(card.height - (spare == 0 and card.height > 3), _MOST_HAND_ROWS)
    hand = Region(0, height - rows, width, rows)
    far = Region(CORNER, small.height if spare >= 0 else 0, width - 2 * CORNER, far_rows)
    near = Region(0, hand.y - FAN_ROWS - 1, width, 1)
    middle = Region(0, far.bottom, width, near.y - far.bottom)
    room = (width - 3 * card.width - 2) // 2
    plate = min(room - 2 if room > _NARROWEST_PLATE + 2 else room, WIDEST_PLATE)
    y = middle.y + middle.height // 2 - small.height - (card.height > 3)
    left = Region((room - plate) // 2, y, plate, 2)
    right = Region(width - left.x - plate, left.y, plate, 2)
    return Layout(Size(width, height), card, middle, (near, left, far, right), hand, small)
