"""What every board of squares does alike: typed marks, premoves and dragging."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from parlour import new_match
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in

ROOM = 60, 21
BARE = Look(built_in(), Depth.NONE, ascii=True)
PRESETS = ["chess", "checkers", "reversi", "battleship", "tic-tac-toe", "connect-four", "gomoku"]
PIECE_MOVES = [("chess", "g1f3"), ("checkers", "11-15")]


class Table:
    """Seat 0's board, when it is that seat's turn."""

    def __init__(self, preset, look=BARE, **rules):
        self.match = match = new_match(preset, seed=1, **rules)
        for _ in range(2 if preset == "battleship" else 0):
            match.play("random")
        self.view = view_for(match.game, look, match.names)
        self.paint()

    def scene(self, **more):
        is_premove = self.match.seat != 0
        return Scene(self.match.state, (0,), own_seats=(0,), is_premove=is_premove, **more)

    def paint(self, **more):
        scene = self.scene(**more)
        scene = replace(scene, seats=(), is_premove=False) if scene.is_premove else scene
        return str(self.view.paint(scene, *ROOM))

    def points(self, move):
        squares = self.view.squares_in(self.scene(), move)
        return [self.view.squares.corner(square) for square in squares]

    def click(self, point):
        return self.view.click(self.scene(), *point) or self.view.drop(self.scene(), *point)


@pytest.mark.parametrize("look", [BARE, Look(built_in())], ids=["bare", "colour"])
@pytest.mark.parametrize("preset", PRESETS)
def test_several_candidates_one_candidate_and_a_premove_each_look_different(preset, look):
    table = Table(preset, look)
    first, second, *_ = table.match.legal_moves()
    pictures = [
        table.paint(),
        table.paint(typed="z"),  # The cursor is hidden.
        table.paint(typed="z", candidates=(first, second)),
        table.paint(typed="z", candidates=(first,)),
    ]
    table.match.play(second)
    pictures += [table.paint(), table.paint(typed=first), table.paint(premove=first)]
    assert len({*pictures, table.paint(typed="z")}) == 8


@pytest.mark.parametrize("preset", PRESETS)
def test_text_that_names_no_square_marks_none(preset):
    table = Table(preset)
    table.match.play(table.match.legal_moves()[0])
    for text in ("z99", "0", "a0", "9" * 5000, "é٣", "-"):
        assert table.paint(typed=text, premove=text) == table.paint(typed="z")


@pytest.mark.parametrize("preset", PRESETS)
def test_the_example_is_a_move_that_can_be_typed(preset):
    table = Table(preset)
    example = table.view.example(table.scene()) or table.match.legal_moves()[0]
    assert table.match.read_move(example) in table.match.legal_moves()


@pytest.mark.parametrize("preset", PRESETS)
def test_whatever_turns_out_legal_could_have_been_clicked_as_a_premove(preset):
    table, rng = Table(preset), Random(3)
    match, game = table.match, table.match.game
    while not match.is_over and match.ply < 60:
        if match.seat == 0:
            match.play(rng.choice(match.legal_moves()))
            continue
        early = table.scene()
        table.paint()
        match.play(rng.choice(match.legal_moves()))
        moves = [] if match.is_over or match.seat else match.legal_moves()
        for move in rng.sample(moves, min(len(moves), 4)):
            if points := table.points(move):
                # A jump is picked by its ends, and a promotion takes a third click.
                clicks = [points[0], *points[1:][-1:]]
                made = [table.view.click(early, *point) for point in clicks][-1]
                made = made or table.view.click(early, *clicks[-1])
                meant = game.read_move(match.state, 0, made.text, rng)
                assert (made.seat, table.points(meant)) == (0, points)


@pytest.mark.parametrize("reports_motion", [True, False])
@pytest.mark.parametrize("clicks_first", [0, 1])
@pytest.mark.parametrize(("preset", "move"), PIECE_MOVES)
def test_a_piece_can_be_dragged(preset, move, clicks_first, reports_motion):
    table = Table(preset)
    start, end = table.points(move)
    for _ in range(clicks_first):
        table.click(start)
    assert table.view.click(table.scene(), *start) is None
    if reports_motion:
        table.view.drag(table.scene(), 30, 9)
        before = table.paint()
        table.view.drag(table.scene(), *end)
        assert table.paint() != before
    assert table.view.drop(table.scene(), *end) == Move(0, move)


@pytest.mark.parametrize("look", [BARE, Look(built_in())], ids=["bare", "colour"])
@pytest.mark.parametrize(("preset", "move"), PIECE_MOVES)
def test_a_piece_that_is_dropped_where_it_cannot_go_is_put_back(preset, move, look):
    table = Table(preset, look)
    start, _ = table.points(move)
    for point in [(-9, -9), (99, 99), (42, 16), (start[0] - 10, start[1])]:
        table.view.click(table.scene(), *start)
        table.view.drag(table.scene(), *point)
        table.paint()
        assert table.view.drop(table.scene(), *point) is None
        assert not table.view.claims(table.scene(), "escape")


@pytest.mark.parametrize(("preset", "move"), PIECE_MOVES)
def test_two_clicks_make_a_move_and_a_second_on_the_piece_puts_it_back(preset, move):
    table = Table(preset)
    start, end = table.points(move)
    assert [table.click(point) for point in (start, start, end)] == [None] * 3
    assert [table.click(point) for point in (start, end)] == [None, Move(0, move)]


@pytest.mark.parametrize(
    ("preset", "fen", "move", "quiet", "capture"),
    [
        ("chess", "4k3/8/8/3p4/4P3/8/8/4K3 b", "e4e5", "Kd8", "dxe4"),
        ("checkers", "W:W18,32:B1,14,15", "14-17", "18x11", "18x9"),
    ],
)
def test_a_selection_outlives_the_rivals_move_if_its_piece_does(preset, fen, move, quiet, capture):
    for reply, made in ((quiet, Move(0, move)), (capture, None)):
        table = Table(preset, fen=fen)
        start, end = table.points(move)
        table.click(start)
        table.match.play(reply)
        table.paint()
        assert table.view.claims(table.scene(), "escape") == bool(made)
        assert table.click(end) == made


@pytest.mark.parametrize("preset", PRESETS[:3])
def test_a_kept_picture_is_the_same_as_a_fresh_one(preset):
    table = Table(preset)
    for look, room in product((BARE, Look(built_in())), (ROOM, ROOM, (40, 16), (70, 28))):
        table.view.look = look
        table.match.play(table.match.legal_moves()[0])
        fresh, scene = view_for(table.match.game, look, table.match.names), Scene(table.match.state)
        assert table.view.paint(scene, *room).rows == fresh.paint(scene, *room).rows


def test_a_roll_can_wait_for_its_turn():
    match = new_match("ladders", seed=1)
    view = view_for(match.game, BARE, match.names)
    early = Scene(match.state, (1,), own_seats=(1,), is_premove=True)
    assert view.press(early, "space") == view.click_panel(early, 1, 1) == Move(1, "roll")
    waiting = Scene(match.state, own_seats=(1,), premove="roll")
    assert "Ready to roll" in str(view.paint_panel(waiting, 18, 8))
