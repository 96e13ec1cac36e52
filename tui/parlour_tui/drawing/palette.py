"""The colours of one theme, by the part that they play."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from parlour_tui.drawing.canvas import Colour

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
BASIC_COLOURS = (*_HUES, *(f"bright-{hue}" for hue in _HUES))
"""The names of a 16-colour terminal's colours, in its order."""


@dataclass(frozen=True, kw_only=True)
class Palette:
    """A theme's colours. Everything on screen is one of these or a blend of two."""

    title: str
    dark: bool

    background: Colour
    surface: Colour
    """Panels and dialogs."""
    panel: Colour
    """Bars, fields and lines: one step further from the background than `surface`."""
    text: Colour
    muted: Colour
    accent: Colour
    good: Colour
    warning: Colour
    bad: Colour

    squares: tuple[Colour, Colour]
    """The two colours of a checkered board."""
    number: Colour
    """Cell numbers and coordinates."""
    frame: Colour
    """Grid lines, walls and the Connect Four rack."""
    seats: tuple[Colour, ...]
    """Tokens and pieces: at least six, the first two the easiest to tell apart."""
    games: Mapping[str, tuple[Colour, ...]]
    """The colours that single games ask for by name. Read them with `game_colours`."""

    basic: tuple[tuple[Colour, int], ...]
    """Each colour above, with the one of `BASIC_COLOURS` that was chosen to stand in for it."""
    extended: Mapping[Colour, int]
    """The one of 256 that was chosen for some of them. The rest take the nearest."""

    def __hash__(self) -> int:
        # A palette is in the key of a cache for each run of characters, so this must be quick.
        return hash((self.title, self.background))

    def seat(self, seat: int) -> Colour:
        """Return the colour of a seat's token."""
        return self.seats[seat % len(self.seats)]

    def game_colours(self, name: str, default: tuple[Colour, ...]) -> tuple[Colour, ...]:
        """Return the colours that the theme lists for a part of one game, or else `default`."""
        return self.games.get(name, default)

    def game_colour(self, name: str, default: Colour) -> Colour:
        """Return the theme's colour for a part of one game, or else `default`."""
        return self.game_colours(name, (default,))[0]


def channels(colour: Colour) -> tuple[int, int, int]:
    """Return red, green and blue, each from 0 to 255."""
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


@lru_cache(maxsize=2048)
def blend(base: Colour, other: Colour, share: float) -> Colour:
    """Return `base` with a `share` (0 to 1) of `other` mixed in."""
    pairs = zip(channels(base), channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def contrast(one: Colour, other: Colour) -> float:
    """Return the WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=512)
def ink_on(colour: Colour) -> Colour:
    """Return black or white, whichever reads better on `colour`."""
    return max("#000000", "#ffffff", key=lambda ink: contrast(ink, colour))


def _luminance(colour: Colour) -> float:
    shares = (value / 255 for value in channels(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
