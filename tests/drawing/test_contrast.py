"""Text and tokens are readable in every theme, in the colours that a terminal is really sent."""

from itertools import chain, combinations, product
from math import dist

import pyte
import pytest

from parlour_tui.drawing.canvas import Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import escape
from parlour_tui.drawing.palette import channels, contrast
from parlour_tui.drawing.themes import built_in, load_themes
from tests.pictures.render import read_cell

THEMES = load_themes(None).palettes
LOOKS = [
    pytest.param(Look(palette, depth), id=f"{name}-{depth}")
    for (name, palette), depth in product(THEMES.items(), Depth)
]
COLOURED = [look for look in LOOKS if look.values[0].coloured]

# WCAG's least contrast for text and for shapes. Each terminal has its own idea of the 16
# colours, so there only a lower bar can be promised. It is checked against a typical set.
TEXT, SHAPE = 4.5, 3
BASIC_TEXT, BASIC_SHAPE = 3, 2


def shown(pen, look):
    screen = pyte.Screen(2, 1)
    pyte.Stream(screen).feed(escape(pen, look) + "x")
    return read_cell(screen.buffer[0][0])[1]


def faint(look, pens, least, basic):
    least = basic if look.depth is Depth.BASIC else least
    ratios = {pen[:2]: contrast(*shown(pen, look)[:2]) for pen in pens}
    return {pair: round(ratio, 2) for pair, ratio in ratios.items() if ratio < least}


def text_pens(palette, inks):
    return [Pen(*pair) for pair in product(inks, (palette.background, palette.surface))]


@pytest.mark.parametrize("look", LOOKS)
def test_text_is_readable(look):
    p = look.palette
    pens = text_pens(p, (p.text, p.muted, p.accent))
    pens += [Pen(p.text, p.panel), Pen(p.muted, p.panel)]
    pens += [Pen(p.number, square) for square in p.squares]
    assert not faint(look, pens, TEXT, BASIC_TEXT)


@pytest.mark.parametrize("look", LOOKS)
def test_messages_in_colour_are_readable(look):
    p = look.palette
    inks = (p.accent, p.good, p.warning, p.bad)
    pens = text_pens(p, inks)
    if look.depth is not Depth.BASIC:
        pens += [Pen(ink, p.panel) for ink in inks]
    assert not faint(look, pens, TEXT, BASIC_SHAPE)


@pytest.mark.parametrize("look", LOOKS)
def test_the_letter_on_a_token_is_readable(look):
    chips = map(look.chip, (*look.palette.seats, look.palette.accent, look.palette.text))
    assert not faint(look, chips, TEXT, BASIC_TEXT)


@pytest.mark.parametrize("look", LOOKS)
def test_tokens_snakes_and_ladders_stand_out_from_both_squares(look):
    p = look.palette
    parts = (p.games[part] for part in ("snakes", "ladder", "food"))
    pairs = product(chain(p.seats, *parts), p.squares)
    assert not faint(look, (Pen(*pair) for pair in pairs), SHAPE, BASIC_SHAPE)


@pytest.mark.parametrize("look", COLOURED)
def test_no_two_seats_or_snakes_merge(look):
    for colours in (look.palette.seats, look.palette.games["snakes"]):
        assert len({shown(Pen(colour), look).fg for colour in colours}) == len(colours)


@pytest.mark.parametrize(("name", "depth"), list(product(THEMES, (Depth.TRUE, Depth.EXTENDED))))
def test_the_checkerboard_shows(name, depth):
    squares = shown(Pen(*THEMES[name].squares), Look(THEMES[name], depth))
    assert contrast(squares.fg, squares.bg) > 1.1


def test_high_contrast_meets_the_strictest_standard():
    p = built_in("high-contrast")
    inks = (p.text, p.muted, p.accent, p.good, p.warning, p.bad, p.number)
    papers = (p.background, p.surface, p.panel, *p.squares)
    assert min(contrast(*pair) for pair in product(inks, papers)) >= 7


@pytest.mark.parametrize("red_share", [0.112, 0.293], ids=["protanopia", "deuteranopia"])
def test_the_colour_blind_theme_does_not_rest_on_red_against_green(red_share):
    def seen(colour):
        """Merge red and green as Viénot, Brettel and Mollon (1999) do."""
        red, green, blue = ((value / 255) ** 2.2 for value in channels(colour))
        return (red_share * red + (1 - red_share) * green) ** (1 / 2.2), blue ** (1 / 2.2)

    p = built_in("colour-blind-safe")
    for colours in (p.seats, p.games["snakes"], (p.good, p.warning, p.bad)):
        assert not [pair for pair in combinations(colours, 2) if dist(*map(seen, pair)) < 0.15]
