import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.difference import difference
from parlour_tui.drawing.lettering import pad, wrap, wrap_names
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import escape
from parlour_tui.drawing.themes import built_in

WIDTH, HEIGHT = 9, 3
COLOURS = st.sampled_from(["#ff0000", "#00ff00", "#101010"])
PENS = st.builds(Pen, COLOURS, COLOURS, st.booleans(), st.booleans(), st.booleans())
STROKES = st.tuples(st.integers(-1, WIDTH), st.integers(0, 2), st.text("a ●美", max_size=5), PENS)


def shown(look, whole, then=""):
    """Return what a terminal shows after being sent one canvas cell by cell, and then more."""
    screen = pyte.Screen(WIDTH, HEIGHT)
    stream = pyte.Stream(screen)
    for y, row in enumerate(whole.rows):
        stream.feed(f"\x1b[{y + 1};1H" + "".join(escape(pen, look) + char for char, pen in row))
    stream.feed("\x1b[0m" + then)
    cells = [screen.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH)]
    return [c.bg if c.data == " " and not (c.reverse or c.underscore) else c for c in cells]


@pytest.mark.parametrize("depth", Depth)
@settings(max_examples=40)
@given(st.lists(STROKES, max_size=6), st.lists(STROKES, max_size=6))
def test_sending_the_difference_shows_the_same_as_sending_everything(depth, first, second):
    look = Look(built_in(), depth)
    canvases = []
    for strokes in (first, first + second):
        canvases.append(Canvas(WIDTH, HEIGHT, look.plain))
        for stroke in strokes:
            canvases[-1].text(*stroke)
    old, new = canvases
    assert shown(look, old, difference(old, new, 0, 0, look)) == shown(look, new)
    assert difference(new, new.copy(), 0, 0, look) == ""


def test_words_are_fitted_by_their_width_on_screen():
    assert wrap("美雪 rolls a looooong six", 6) == ("美雪", "rolls", "a", "looooo", "ng six")
    assert (pad("美雪", 5), pad("美雪美", 4)) == ("美雪 ", "美… ")
    assert wrap_names("Wolfeschlegelsteinha wins", 18) == ("Wolfeschleg… wins",)
