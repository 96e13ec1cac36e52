"""Every board in the room that a narrow terminal leaves it."""

from itertools import product
from random import Random

import pytest

from parlour import new_match
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in

LOOK = Look(built_in(), Depth.EXTENDED)
ROOMS = [(40, 16), (40, 17), (48, 34)]
GRIDS = ["chess", "checkers", "reversi", "battleship", "tic-tac-toe", "connect-four", "gomoku"]
every_room = pytest.mark.parametrize("room", ROOMS, ids=str)


def table(preset, plies=0, **rules):
    match, rng = new_match(preset, seed=1, **rules), Random(1)
    for _ in range(plies):
        match.play(rng.choice(match.legal_moves()))
    scene = Scene(match.game.redact(match.state, 0), (0,), own_seats=(0,))
    return match, view_for(match.game, LOOK, match.names), scene


@every_room
@pytest.mark.parametrize("preset", GRIDS)
def test_the_whole_board_shows_and_every_square_can_be_tapped(preset, room):
    _, view, scene = table(preset, 4)
    canvas, squares = view.paint(scene, *room), view.squares
    assert canvas.rows == view.paint_board(scene).rows
    tapped = {view.square_at(*point) for point in product(*map(range, room))} - {None}
    assert tapped == {
        (row, column) for row, column in squares if preset != "connect-four" or not row
    }


@every_room
@pytest.mark.parametrize("preset", ["chess", "reversi"])
def test_pieces_keep_their_size_and_squares_their_names(preset, room):
    _, view, scene = table(preset)
    assert set("abcdefgh12345678") <= set(str(view.paint(scene, *room)))
    assert view.squares.size == (5, 2)


@every_room
def test_a_fleet_is_sent_by_a_tap_and_both_seas_show_afterwards(room):
    match, view, scene = table("battleship")
    lines = str(view.paint(scene, *room)).splitlines()
    assert "Move your ships, or keep this fleet" in "".join(lines)
    x, y = next((line.index("Ready"), y) for y, line in enumerate(lines) if "Ready" in line)
    match.play(view.click(scene, x, y).text)
    match.play("random")
    pictures = []
    for shot in ("a1", "j10", "a2", "j9"):
        match.play(shot)
        seen = Scene(match.game.redact(match.state, 0), own_seats=(0,))
        canvas = view.paint(seen, *room)
        pictures.append(
            str([row for row in canvas.rows if " at " not in "".join(c for c, _ in row)])
        )
    assert len(set(pictures)) == 4


@every_room
def test_a_tap_on_the_board_rolls_the_dice(room):
    _, view, scene = table("ladders", board="classic")
    view.paint(scene, *room)
    assert view.click(scene, 20, 8) == Move(0, "roll")


@every_room
def test_a_snake_turns_to_the_side_that_is_tapped(room):
    match, view, _ = table("snake")
    for way in ["right"] * 3 + ["down"] * 3:
        match.play(way)
    scene = Scene(match.state, (0,), own_seats=(0,))
    canvas = view.paint(scene, *room)
    taps = [view.click(scene, x, canvas.height - 1) for x in (0, canvas.width - 1)]
    assert taps == [Move(0, "left"), Move(0, "right")]


@pytest.mark.parametrize(("room", "highest"), [((40, 17), 80), ((48, 34), 100)])
def test_snake_and_ladder_shows_whole_rows(room, highest):
    _, view, scene = table("ladders", board="classic")
    text = str(view.paint(scene, *room))
    assert all(str(cell) in text for cell in range(1, highest + 1))
