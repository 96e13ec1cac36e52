"""Playing Snake & Ladder through its view: tokens, dice, picks, animation and scrolling."""

from dataclasses import replace
from itertools import groupby, product

import pytest

from parlour.games.catalog import new_match
from parlour.games.ladders.state import Phase
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.drawing.difference import difference
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in

LOOK = Look(built_in())
SMALL, PANEL = (60, 21), (18, 8)


def start(players=2, look=LOOK, **rules):
    match = new_match("ladders", players, seed=1, **{"board": "classic", **rules})
    return match, view_for(match.game, look, match.names)


def rolled(game, cell, roll):
    """Return the states before and after the first seat rolls from a cell."""
    before = game.start()
    before = replace(before, cells=(cell, *before.cells[1:]), phase=Phase.DICE)
    return before, game.play(before, roll)


def cell_text(view, scene, cell):
    grid = Grid.fitting(view.game.board, 60, 20)
    return str(view.paint(scene, *SMALL).crop(*grid.corner(cell), grid.width, grid.height))


def cell_of_first_token(view, scene):
    colour = view.look.palette.seat(0)
    rows = view.paint(scene, *SMALL).rows
    places = product(range(60), range(21))
    [place] = [(x, y) for x, y in places if rows[y][x][0] == "A" and rows[y][x][1].bg == colour]
    return Grid.fitting(view.game.board, 60, 20).cell_at(*place) or 0


@pytest.fixture
def picking():
    """From 45 with a 2 and a 6: the sum walks to 53, 2 first slides to 32, 6 first climbs to 69."""
    match, view = start(dice=2, movement="choice")
    return view, Scene(rolled(match.game, 45, "2+6")[1], (0,))


def test_tokens_wait_in_the_tray_and_the_one_to_move_is_marked():
    match, view = start(3)
    tray = str(view.paint(Scene(match.state), *SMALL)).splitlines()[20]
    assert tray.split() == ["START", "▸A◂", "B", "C"]


@pytest.mark.parametrize(
    ("crowd", "seat", "shown"), [(2, 4, " A  B "), (4, 4, "ABCD"), (5, 0, "AB+3"), (5, 4, "EA+3")]
)
def test_a_crowd_closes_ranks_and_never_hides_the_token_to_move(crowd, seat, shown):
    match, view = start(5)
    state = replace(match.state, cells=(27,) * crowd + (0,) * (5 - crowd), seat=seat)
    assert shown in cell_text(view, Scene(state), 27)


def test_only_the_seat_to_move_can_roll_by_key_or_by_clicking_the_dice():
    match, view = start()
    for seats, move in (((0,), Move(0, "roll")), ((1,), None), ((), None)):
        scene = Scene(match.state, seats)
        assert view.press(scene, "space") == view.press(scene, "enter") == move
        assert view.click_panel(scene, 9, 2) == move
        assert view.press(scene, "1") is view.press(scene, "up") is None


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_was_rolled(face):
    match, view = start()
    scene = Scene(rolled(match.game, 0, str(face))[1])
    assert str(view.paint_panel(scene, *PANEL)).count("●") == face


def test_every_face_of_a_big_die_looks_different():
    match, view = start(faces=20)
    scenes = (Scene(replace(match.state, roll=(face,))) for face in range(1, 21))
    assert len({str(view.paint_panel(scene, *PANEL)) for scene in scenes}) == 20


def test_each_pick_is_listed_and_marked_where_it_ends(picking):
    view, scene = picking
    rows = [row.split() for row in str(view.paint_panel(scene, *PANEL)).splitlines()[5:]]
    assert [" ".join(row) for row in rows] == [
        "8 at once →53",
        "2 then 6 ↓32",
        "6 then 2 ↑69",
    ]
    for cell, badge in ((53, "▸8◂"), (32, "(2)"), (69, "(6)")):
        assert badge in cell_text(view, scene, cell)


def test_arrows_preview_a_pick_and_enter_confirms_it(picking):
    view, scene = picking
    assert view.press(scene, "up") is None
    assert "▸6◂" in cell_text(view, scene, 69)
    assert "●" in cell_text(view, scene, 50)
    assert view.press(scene, "enter") == Move(0, "6 then 2")


def test_a_pick_is_made_by_its_row_or_its_cell(picking):
    view, scene = picking
    view.paint(scene, *SMALL)
    x, y = Grid.fitting(view.game.board, 60, 20).centre(32)
    for seats, move in (((0,), Move(0, "2 then 6")), ((), None)):
        scene = replace(scene, seats=seats)
        assert view.click_panel(scene, 4, 6) == move
        assert view.click(scene, x, y) == move


def test_a_click_that_names_no_pick_does_nothing(picking):
    view, scene = picking
    view.paint(scene, *SMALL)
    assert view.click(scene, 0, 0) is view.click_panel(scene, 4, 2) is None


def test_a_hint_is_marked_and_chosen_but_can_be_left(picking):
    view, scene = picking
    scene = replace(scene, hint="6 then 2")
    assert "★ 6 then" in str(view.paint_panel(scene, *PANEL))
    assert view.press(scene, "enter") == Move(0, "6 then 2")
    view.press(scene, "down")
    assert view.press(scene, "enter") == Move(0, "sum")


@pytest.mark.parametrize(
    ("cell", "roll", "walk", "end"),
    [(0, "4", [0, 1, 2, 3, 4], 14), (77, "3", [77, 78, 79, 80], 100), (96, "2", [96, 97, 98], 78)],
)
def test_a_token_visits_each_cell_and_then_travels_along_the_jump(cell, roll, walk, end):
    match, view = start()
    before, after = rolled(match.game, cell, roll)
    scenes = [Scene(after, before=before, progress=step / 60) for step in range(61)]
    visited = [cell for cell, _ in groupby(cell_of_first_token(view, each) for each in scenes)]
    assert visited[: len(walk)] == walk
    assert visited[-1] == end
    assert len(visited) > len(walk) + 1
    assert 0 < view.duration(before, after) < 3


def test_the_result_is_not_given_away_while_the_dice_tumble():
    match, view = start()
    before, after = rolled(match.game, 0, "4")
    early, done = Scene(after, before=before, progress=0.05), Scene(after)
    assert (view.standing(early, 0), view.standing(done, 0)) == ("0", "14")
    assert "14" not in str(view.paint_panel(early, *PANEL))
    assert "0 ↑ 14" in str(view.paint_panel(done, *PANEL))


def test_a_big_board_keeps_the_token_to_move_in_view_for_15_players():
    match, view = start(15, board="random", size=30)
    while match.ply < 600:
        canvas = view.paint(Scene(match.state, (match.seat,)), *SMALL)
        token = (view.token(match.seat), LOOK.palette.seat(match.seat))
        assert (canvas.width, canvas.height) == SMALL
        assert any((char, pen.bg) == token for row in canvas.rows for char, pen in row)
        match.play("roll")


def test_a_big_board_follows_a_rival_only_once_the_move_is_animated():
    match, view = start(3, board="random", size=30, snakes=0, ladders=0)
    state = replace(match.state, cells=(5, 800, 0))
    view.paint(Scene(state, (0,)), *SMALL)
    before = replace(state, seat=1, phase=Phase.DICE)
    still = Scene(match.game.play(before, "2"))
    scenes = still, replace(still, before=before, progress=0.9), still, Scene(state, (0,))
    seen = ["803" in str(view.paint(scene, *SMALL)) for scene in scenes]
    assert seen == [False, True, True, False]


def test_arrows_look_around_a_big_board_until_the_token_moves():
    match, view = start(board="random", size=30, snakes=0, ladders=0)
    scene = Scene(match.state, (0,))
    assert str(view.paint(scene, *SMALL)).endswith(" ↑ →")
    for _ in range(10):
        view.press(scene, "up")
    assert str(view.paint(scene, *SMALL)).startswith("900")
    match.play("roll")
    assert "900" not in str(view.paint(Scene(match.state), *SMALL))


def test_a_move_changes_little_of_the_screen():
    match, view = start()
    shown = view.paint(Scene(match.state), *SMALL), view.paint_panel(Scene(match.state), *PANEL)
    while not match.is_over:
        match.play("roll")
        scene = Scene(match.state)
        old, shown = shown, (view.paint(scene, *SMALL), view.paint_panel(scene, *PANEL))
        sent = "".join(difference(*pair, 0, 0, LOOK) for pair in zip(old, shown, strict=True))
        assert 0 < len(sent.encode()) < 1200


@pytest.mark.parametrize(
    ("space", "depth", "ascii", "rules"),
    [
        (SMALL, Depth.NONE, True, {"dice": 2, "faces": 12, "movement": "choice"}),
        ((92, 37), Depth.TRUE, False, {"dice": 2, "movement": "choice", "entry": [1]}),
        ((170, 57), Depth.BASIC, True, {"faces": 2, "triple_cancel": True}),
        ((30, 9), Depth.EXTENDED, True, {"board": "random", "size": 12, "dice": 2}),
        ((1, 1), Depth.TRUE, False, {}),
        ((0, 0), Depth.TRUE, False, {}),
    ],
)
def test_a_whole_match_plays_by_key_and_every_frame_fits(space, depth, ascii, rules):
    match, view = start(3, Look(built_in(), depth, ascii), **rules)
    match.leave(1)
    heights = set()
    while not match.is_over:
        before = match.state
        match.play(view.press(Scene(before, (match.seat,)), "enter").text)
        for progress in (0.1, 0.5, 0.9, 1):
            scene = Scene(match.state, before=before, progress=progress)
            board, panel = view.paint(scene, *space), view.paint_panel(scene, *PANEL)
            assert board.width <= space[0]
            assert board.height <= space[1]
            assert not ascii or f"{board}{panel}{view.keys(scene)}".isascii()
            heights.add(panel.height)
    assert len(heights) == 1
