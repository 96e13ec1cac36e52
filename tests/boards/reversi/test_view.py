from itertools import product

import pytest

from parlour import new_match
from parlour.games.reversi import State
from parlour.games.reversi.board import NAMES, mask_of
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.reversi.colours import colours_for
from parlour_tui.boards.reversi.tiles import Tile, paint_tile
from parlour_tui.boards.squares import SIZES
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.drawing.canvas import Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in
from tests.drawing.test_contrast import BASIC_SHAPE, COLOURED, SHAPE, faint

SMALL = (60, 21)
COLOURFUL, BARE = Look(built_in()), Look(built_in(), Depth.NONE, ascii=True)
LOOKS = [Look(built_in(), *how) for how in product(Depth, (False, True))]


def table(moves="", look=BARE):
    match = new_match("reversi")
    for move in moves.split():
        match.play(move)
    return match, view_for(match.game, look, match.names)


def to_move(match, **more):
    return Scene(match.state, (match.seat,), **more)


def squares_showing(char, view, scene):
    lines = str(view.paint(scene, *SMALL)).splitlines()
    points = [(x, y) for y, line in enumerate(lines) for x, each in enumerate(line) if each == char]
    return {NAMES[(y - 1) // 2 * 8 + (x - 3) // 5] for x, y in points}


@pytest.mark.parametrize(
    ("room", "size"),
    [
        (SMALL, (43, 17)),
        ((92, 37), (75, 33)),
        ((160, 57), (123, 57)),
        ((9, 4), (9, 4)),
        ((0, 0),) * 2,
    ],
)
def test_the_board_fills_its_room(room, size):
    match, view = table(look=COLOURFUL)
    canvas = view.paint(to_move(match), *room)
    assert (canvas.width, canvas.height) == size


def test_legal_moves_are_dotted_only_for_whoever_may_make_them():
    match, view = table("f5")
    assert squares_showing("*", view, to_move(match)) == {"f4", "d6", "f6"}
    assert squares_showing("(", view, to_move(match)) == {"f5"}
    assert not squares_showing("*", view, Scene(match.state))
    assert not squares_showing("[", view, Scene(match.state))


def test_keys_and_clicks_play_the_square_that_is_shown():
    match, view = table()
    scene = to_move(match)
    assert view.press(scene, "enter") == Move(0, "d3")
    assert [view.press(scene, key) for key in ("left", "j", "space")] == [None, None, Move(0, "c4")]
    assert squares_showing("[", view, scene) == {"c4"}
    assert view.click(scene, 3 + 5 * 5, 1 + 4 * 2) == Move(0, "f5")
    assert view.click(scene, 0, 0) is view.press(Scene(match.state), "enter") is None


def test_enter_passes_when_that_is_the_only_move():
    match, view = table("d3 c3 b3 b2 f5 a3 a1 c1")
    assert view.press(to_move(match), "enter") == Move(0, "pass")


def test_enter_takes_a_hint():
    match, view = table()
    scene = to_move(match, hint="e6")
    assert squares_showing("t", view, scene) == {"e6"}
    assert view.press(scene, "enter") == Move(0, "e6")
    assert not squares_showing("t", view, to_move(match, hint="pass"))


def test_the_nearest_disc_turns_first_and_the_counts_follow():
    match, view = table()
    before = State((mask_of("b1 c1 d1 e1 h8"), mask_of("a1")), seat=1)
    after, shown = match.game.play(before, "f1"), []
    assert view.duration(before, after) > 0
    for step in range(21):
        scene = Scene(after, before=before, progress=step / 20)
        white = squares_showing("O", view, scene)
        assert f"{len(white)} White" in str(view.paint_panel(scene, 18, 8))
        shown += sorted(white.difference(shown))
    assert shown == ["a1", "f1", "e1", "d1", "c1", "b1"]


@pytest.mark.parametrize("look", LOOKS)
def test_every_mark_shows_at_every_size(look):
    tiles = [Tile(False, seat, marks=mark) for seat in (0, 1) for mark in (Mark.NONE, Mark.LAST)]
    marks = Mark.NONE, Mark.HINT, Mark.CURSOR, Mark.CANDIDATE, Mark.TYPED, Mark.PREMOVE
    tiles += [Tile(False, legal_for=1), *(Tile(False, marks=mark) for mark in marks)]
    for size in SIZES:
        pictures = [paint_tile(tile, size, look) for tile in tiles]
        seen = {str(each.rows) if look.coloured else str(each) for each in pictures}
        assert len(seen) == len(tiles)
        assert not look.ascii or all(str(each).isascii() for each in pictures)


@pytest.mark.parametrize("look", COLOURED)
def test_both_colours_of_disc_stand_out_in_every_theme(look):
    pens = [Pen(*pair) for pair in product(*colours_for(look))]
    assert not faint(look, pens, SHAPE, BASIC_SHAPE)


def test_the_cursor_starts_on_a_legal_square_in_a_game_under_way():
    match, view = table()
    match.play("d3")
    assert view.press(to_move(match), "enter").text in match.legal_moves()
