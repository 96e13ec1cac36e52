"""The still picture of a board, as play and the editor use it."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.games.catalog import new_match
from parlour.games.ladders.board import Board, Jump
from parlour.games.ladders.built_in import BUILT_IN
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.boards.ladders.picture import Tint, picture_of
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import contrast
from parlour_tui.drawing.stencil import place_of
from parlour_tui.drawing.themes import built_in, load_themes

LOOK = Look(built_in())
CLASSIC = BUILT_IN["classic"]
SPACES = [(60, 20), (92, 36), (170, 56)]


def part(canvas, grid, cell):
    return canvas.crop(*grid.corner(cell), grid.width, grid.height)


def check_lettering(picture):
    grid = picture.grid
    for cell in grid.cells:
        text = str(part(picture.canvas, grid, cell))
        assert str(cell) in text.splitlines()[0]
        if end := grid.board.ends.get(cell):
            arrows = picture.look.glyph("↓↑", "v^")
            assert f"{arrows[end > cell]}{end}" in text


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize(("depth", "ascii"), list(product(Depth, (False, True))))
def test_every_cell_shows_its_number_and_where_its_jump_leads(space, depth, ascii):
    picture = picture_of(Grid.fitting(CLASSIC, *space), Look(built_in(), depth, ascii))
    check_lettering(picture)
    assert picture.canvas.width <= space[0]
    assert picture.canvas.height <= space[1]
    assert str(picture.canvas).isascii() == ascii


@pytest.mark.parametrize("size", [10, 11, 17, 30])
def test_the_lettering_survives_on_crowded_boards_of_any_size(size):
    match = new_match("ladders", seed=size, board="random", size=size, snakes=size, ladders=size)
    check_lettering(picture_of(Grid.fitting(match.game.board, 60, 20), LOOK))


@pytest.mark.parametrize("palette", load_themes(None).palettes.values(), ids=lambda p: p.title)
def test_every_digit_is_readable_even_under_the_strongest_tint(palette):
    picture = picture_of(Grid.fitting(CLASSIC, 60, 20), Look(palette))
    heat = {cell: Tint(palette.accent, cell / 100) for cell in picture.grid.cells}
    for canvas in (picture.canvas, picture.tinted(heat)):
        pens = {pen for row in canvas.rows for char, pen in row if char.isdigit()}
        assert min(contrast(pen.fg, pen.bg) for pen in pens) >= 3


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("jump", CLASSIC.snakes[::3] + CLASSIC.ladders[::3], ids=str)
def test_a_jump_is_one_connected_shape_from_its_start_to_its_end(space, jump):
    grid = Grid.fitting(Board(100, (jump,)), *space)
    picture, bare = picture_of(grid, LOOK), picture_of(Grid.fitting(Board(100), *space), LOOK)
    path = picture.paths[jump]
    assert (grid.cell_at(*place_of(path[0])), grid.cell_at(*place_of(path[-1]))) == jump
    # A shape may pass under a number.
    inked = {
        (x, y)
        for y, row in enumerate(picture.canvas.rows)
        for x, cell in enumerate(row)
        if cell != bare.canvas.rows[y][x] or cell[0].isdigit()
    }
    reached = [place for place in inked if grid.cell_at(*place) == jump.start]
    for x, y in reached:
        near = inked & set(product((x - 1, x, x + 1), (y - 1, y, y + 1)))
        inked -= near
        reached += near
    assert any(grid.cell_at(*place) == jump.end for place in reached)


def test_snakes_that_cross_differ_in_colour():
    # With six snakes and five colours, simply taking turns would match the first and the last.
    apart = [Jump(start, start - 10) for start in (36, 37, 38, 39)]
    crossing = [Jump(98, 56), Jump(95, 59)]
    grid = Grid.fitting(Board(100, (*apart, *crossing)), 60, 20)
    rows = picture_of(grid, LOOK).canvas.rows
    first, second = (rows[y][x][1].bg for x, y in (grid.centre(jump.start) for jump in crossing))
    assert first != second
    assert {first, second} < set(LOOK.palette.games["snakes"])


@pytest.mark.parametrize("space", SPACES)
def test_cells_and_places_map_to_each_other(space):
    grid = Grid.fitting(CLASSIC, *space)
    for cell in grid.cells:
        assert grid.cell_at(*grid.corner(cell)) == grid.cell_at(*grid.centre(cell)) == cell
    assert grid.cell_at(*grid.centre(0)) is grid.cell_at(-1, 3) is None


@pytest.mark.parametrize("depth", Depth)
def test_a_tint_marks_only_its_cell_and_leaves_the_shared_picture_alone(depth):
    grid = Grid.fitting(CLASSIC, 60, 20)
    picture = picture_of(grid, Look(built_in(), depth))
    tinted = picture.tinted({45: Tint("#ff0000"), 7: Tint("#ff0000", note="!"), 500: Tint("#fff")})
    parts = {
        cell: (part(tinted, grid, cell), part(picture.canvas, grid, cell)) for cell in grid.cells
    }
    assert [cell for cell, (new, old) in parts.items() if new.rows != old.rows] == [7, 45]
    assert str(parts[7][0]).endswith("!")


def test_equal_boards_share_one_picture():
    twin = Board(CLASSIC.goal, CLASSIC.jumps[::-1], CLASSIC.name)
    first, second = (picture_of(Grid.fitting(each, 60, 20), LOOK) for each in (CLASSIC, twin))
    assert first is second


CELLS = st.integers(-2, 40) | st.just(10**6)


@settings(max_examples=60)
@given(
    st.integers(0, 38),
    st.lists(st.builds(Jump, CELLS, CELLS), max_size=6),
    st.tuples(st.integers(0, 90), st.integers(0, 30)),
    st.booleans(),
)
def test_a_faulty_board_is_painted_with_all_its_numbers(goal, jumps, space, ascii):
    grid = Grid.fitting(Board(goal, tuple(jumps)), *space)
    canvas = picture_of(grid, Look(built_in(), ascii=ascii)).canvas
    assert (canvas.width, canvas.height) == (grid.columns, grid.rows)
    assert all(str(cell) in str(part(canvas, grid, cell)) for cell in grid.cells)
