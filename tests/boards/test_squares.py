import pytest

from parlour_tui.boards.squares import Squares


@pytest.mark.parametrize(
    ("room", "size"), [((60, 21), (5, 2)), ((90, 37), (9, 4)), ((9, 4), (3, 1))]
)
def test_the_largest_squares_that_fit_are_chosen(room, size):
    squares = Squares.fit(*room)
    assert (squares.square_width, squares.square_height) == size


@pytest.mark.parametrize("is_flipped", [False, True])
def test_a_click_finds_the_square_that_is_drawn_there(is_flipped):
    squares = Squares(5, 2, rows=3, columns=4, is_flipped=is_flipped)
    drawn = {
        (squares.corner(square)[0] + x, squares.corner(square)[1] + y): square
        for square in squares
        for x in range(5)
        for y in range(2)
    }
    assert len(drawn) == 3 * 4 * 5 * 2
    for x in range(-1, squares.right + 1):
        for y in range(-1, squares.bottom + 1):
            assert squares.square_at(x, y) == drawn.get((x, y))


def test_the_cursor_moves_as_seen_and_stops_at_the_edge():
    upright, flipped = Squares(5, 2), Squares(5, 2, is_flipped=True)
    steps = (0, -1), (0, 1), (-1, 0)
    assert [upright.step((0, 3), *step) for step in steps] == [(0, 3), (1, 3), (0, 2)]
    assert [flipped.step((0, 3), *step) for step in steps] == [(1, 3), (0, 3), (0, 4)]
