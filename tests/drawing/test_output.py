"""What each kind of terminal is sent."""

from dataclasses import replace

import pytest
from rich.cells import cell_len

from parlour_tui.drawing.canvas import Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import escape, reduce_colour, to_ascii
from parlour_tui.drawing.palette import BASIC_COLOURS, blend
from parlour_tui.drawing.themes import built_in

PALETTE = built_in()


@pytest.mark.parametrize(
    ("depth", "codes"),
    [
        (Depth.TRUE, "0;1;4;38;2;255;255;255;48;2;0;0;0"),
        (Depth.EXTENDED, "0;1;4;38;5;231;48;5;16"),
        (Depth.BASIC, "0;1;4;97;40"),
        (Depth.NONE, "0;1;4"),
    ],
)
def test_a_pen_uses_only_codes_that_the_terminal_has(depth, codes):
    pen = Pen("#ffffff", "#000000", bold=True, underline=True)
    assert escape(pen, Look(PALETTE, depth)) == f"\x1b[{codes}m"


def test_a_chip_without_colour_is_reversed():
    look = Look(PALETTE, Depth.NONE)
    assert escape(look.chip(PALETTE.accent), look) == "\x1b[0;1;7m"


def test_black_letters_are_not_bold_in_16_colours_where_bold_turns_them_grey():
    look = Look(PALETTE, Depth.BASIC)
    assert escape(look.chip(PALETTE.accent), look) == "\x1b[0;30;103m"


@pytest.mark.parametrize(
    ("colour", "number"), [("#ff0000", 196), ("#5f87ae", 67), ("#818181", 244)]
)
def test_256_colours_take_the_nearest(colour, number):
    assert reduce_colour(colour, Look(PALETTE, Depth.EXTENDED)).number == number


@pytest.mark.parametrize(
    ("theme", "panel", "square"),
    [("parlour", 236, 236), ("arcade", 17, 17), ("baize", 22, 22), ("fireside", 52, 52)],
)
def test_dark_themes_that_choose_none_of_the_256_keep_their_hues(theme, panel, square):
    look = Look(palette := replace(built_in(theme), extended={}), Depth.EXTENDED)
    shown = [reduce_colour(colour, look).number for colour in (palette.panel, palette.squares[1])]
    assert shown == [panel, square]


def test_16_colours_follow_the_theme_and_a_blend_follows_its_main_part():
    look = Look(PALETTE, Depth.BASIC)
    for colour in (PALETTE.seats[2], blend(PALETTE.seats[2], PALETTE.background, 0.03)):
        assert reduce_colour(colour, look).number == BASIC_COLOURS.index("bright-cyan")


def test_every_line_block_arrow_and_sign_has_a_stand_in_of_its_width():
    signs = [*range(0x2190, 0x2C00), *map(ord, "×÷±·«»°…‘’“”–—•‹›\u00a0\u2009")]
    for char in map(chr, signs):
        plain = to_ascii(char)
        assert plain.isascii(), char
        assert len(plain) == cell_len(char), char


@pytest.mark.parametrize(
    ("text", "plain"),
    [("┌─┬═╗│", "+-+-+|"), ("←↑→↓ ▲▼◀▶", "<^>v ^v<>"), ("10 × 10…", "10 x 10."), ("⠁⠿⣿", ".##")],
)
def test_stand_ins_keep_the_meaning(text, plain):
    assert to_ascii(text) == plain


def test_peoples_own_letters_pass_unchanged():
    names = "Zoë Zoe\u0308 Łukasz 美咲 민준 Ольга नमस्ते"
    assert to_ascii(names) == names
