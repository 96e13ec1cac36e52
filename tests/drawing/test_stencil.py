"""Shapes finer than a character."""

from itertools import pairwise
from math import pi

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_tui.drawing.stencil import (
    Stencil,
    block_for,
    braille_for,
    dots_along,
    half_blocks_for,
)

DOTS = st.tuples(st.integers(-20, 20), st.integers(-20, 20))


def test_a_disc_covers_its_area_and_loses_what_lies_off_the_left_edge():
    for centre, share in ((30 + 30j, 1), (30j, 0.5)):
        stencil = Stencil()
        stencil.disc(centre, 12)
        area = sum(mask.bit_count() for _, mask in stencil.masks())
        assert area == pytest.approx(pi * 144 * share, rel=0.02)


@pytest.mark.parametrize(
    ("mask", "block"),
    [
        (0xFFFFFFFF, (" ", True)),
        (0xFFF00000, ("▃", False)),
        (0x00000FFF, ("▅", True)),
        (0x33333333, ("▌", False)),
        (0x0000CCCC, ("▝", False)),
    ],
)
def test_a_mask_gets_the_block_of_its_shape(mask, block):
    assert block_for(mask, vital=False) == block


def test_a_thin_line_is_kept_only_where_it_is_vital():
    line = 0x000FF000
    assert block_for(line, vital=False) == (" ", False) != block_for(line, vital=True)


@given(DOTS, DOTS)
def test_a_line_of_dots_joins_its_ends_without_a_gap(start, end):
    dots = dots_along(start, end)
    assert (dots[0], dots[-1]) == (start, end)
    assert all(abs(a[0] - b[0]) <= 1 >= abs(a[1] - b[1]) for a, b in pairwise(dots))


def test_dots_become_characters():
    dots = [(0, 0), (0, 1), (1, 3)]
    assert braille_for(dots) == {(0, 0): "⢃"}
    assert half_blocks_for(dots) == {(0, 0): "█", (1, 1): "▄"}
