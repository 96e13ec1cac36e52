"""Painting on a canvas, wide characters included."""

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from parlour_tui.drawing.canvas import Canvas, Pen, clip

PAPER = Pen("#ffffff", "#000000")
TEXTS = st.lists(st.sampled_from(["a", "美", "e\u0301"]), max_size=6).map("".join)


@given(st.lists(st.tuples(st.integers(-4, 9), TEXTS), max_size=5), st.integers(0, 7))
def test_a_row_keeps_its_width_whatever_is_painted_over_or_cut_off(strokes, left):
    canvas = Canvas(8, 1, PAPER)
    for x, text in strokes:
        canvas.text(x, 0, text, PAPER)
    assert cell_len(str(canvas)) == 8
    assert cell_len(str(canvas.crop(left, 0, 3, 1))) == min(3, 8 - left)


def test_a_pen_with_no_background_keeps_the_one_that_is_there():
    canvas = Canvas(1, 1, PAPER)
    canvas.put(0, 0, "x", Pen("#ff0000"))
    assert canvas.rows == [[("x", Pen("#ff0000", "#000000"))]]


def test_clipped_text_ends_in_an_ellipsis_and_halves_no_character():
    assert [clip("美咲さん", width) for width in (8, 5, 4, 0)] == ["美咲さん", "美咲…", "美…", ""]
