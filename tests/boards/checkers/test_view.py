"""The checkers board: keys, clicks, marks and motion."""

from random import Random

import pytest

from parlour import new_match
from parlour.games.checkers.position import cell_of
from parlour_tui.boards.squares import Squares
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in

SMALL = 60, 21
COLOURFUL, BARE = Look(built_in()), Look(built_in(), Depth.NONE, ascii=True)
LOOKS = [Look(built_in(), depth, ascii) for depth in Depth for ascii in (False, True)]
FORK = "B:W6,7,14,15,32:B2,4"
"""Black must jump twice, and can reach 18 by way of 9 or of 11."""


class Table:
    def __init__(self, fen=None, look=COLOURFUL):
        self.match = new_match("checkers", fen=fen)
        self.view = view_for(self.match.game, look, self.match.names)
        self.hint = None
        self.paint()

    @property
    def scene(self):
        seats = (self.match.seat,)
        return Scene(self.match.state, seats, self.hint, own_seats=seats)

    def paint(self, room=SMALL):
        return self.view.paint(self.scene, *room)

    def press(self, keys):
        return [self.view.press(self.scene, key) for key in keys.split()][-1]

    def click(self, *numbers):
        self.paint()
        squares = Squares(5, 2, is_flipped=self.match.seat == 0)
        return [self.view.click(self.scene, *squares.corner(cell_of(n))) for n in numbers][-1]

    def frame(self, progress):
        before = self.match.state_at(self.match.ply - 1)
        return str(
            self.view.paint(Scene(self.match.state, before=before, progress=progress), *SMALL)
        )


def test_arrows_go_as_they_point_from_either_side():
    assert Table().press("right enter right enter") == Move(0, "10-14")
    assert Table("W:W21-32:B1-12").press("right enter right enter") == Move(1, "23-19")


def test_arrows_reach_every_piece_that_can_move():
    table, rng = Table(), Random(1)
    while not table.match.is_over:
        table.paint()
        starts = set()
        for steps in range(12):
            table.press("left " * 12 + "right " * steps)
            while not (move := table.press("enter")):
                pass
            starts.add(table.match.game.play(table.match.state, move.text).last.path[0])
        assert starts == {move.path[0] for move in table.match.state.position.moves()}
        table.match.play(rng.choice(table.match.legal_moves()))


def test_a_multiple_jump_is_stepped_through():
    table = Table(FORK, BARE)
    assert "You must jump" in str(table.paint())
    assert table.click(2, 11) is None
    picture = str(table.paint())
    assert ("Jump again" in picture, picture.count("w")) == (True, 4)
    assert table.press("enter") == Move(0, "2x11x18")


def test_a_click_on_the_end_of_a_jump_makes_it_if_only_one_fits():
    assert Table("B:W6,14,32:B2").click(2, 18) == Move(0, "2x9x18")
    assert Table(FORK).click(2, 18) is None


def test_a_click_on_another_piece_picks_that_one():
    assert Table().click(9, 12, 16) == Move(0, "12-16")
    assert Table().click(1, 5, 20) is None


def test_escape_is_claimed_only_to_put_a_piece_back():
    table = Table(FORK)
    before = table.paint().rows
    assert not table.view.claims(table.scene, "escape")
    table.press("enter enter")
    assert table.view.claims(table.scene, "escape")
    assert not table.view.claims(table.scene, "q")
    table.press("escape")
    assert table.paint().rows == before


@pytest.mark.parametrize("hint", ["2x9x18", "2x11x18"])
def test_enter_takes_a_hint(hint):
    table = Table(FORK)
    table.hint = hint
    assert table.press("enter enter") == Move(0, hint)


def test_asking_for_the_keys_leaves_a_picked_piece_in_hand():
    table = Table()
    table.hint = "9-14"
    table.paint()
    assert table.view.keys(Scene(table.match.state, (0,)))[-1].key == "Esc"
    assert table.press("enter") == Move(0, "9-14")


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: f"{look.depth}-{look.ascii}")
def test_every_square_shows_its_number_with_or_without_a_piece(look):
    table, squares = Table("B:W21-31,K32:BK1,2-12", look), Squares(5, 2, is_flipped=True)
    canvas = table.paint()
    for number in range(1, 33):
        assert str(number) in str(canvas.crop(*squares.corner(cell_of(number)), 5, 2))


def test_a_premove_is_a_step_or_the_ends_of_a_jump():
    table = Table("W:W32:B2")
    scene = Scene(table.match.state, (0,), own_seats=(0,), is_premove=True)
    near = {move for move in table.view.paths(scene).values() if int(move[2:]) < 21}
    assert near == {"2-6", "2-7", "2x9", "2x11", "2x18", "2x20"}


def test_a_watcher_moves_nothing():
    table = Table()
    scene = Scene(table.match.state)
    assert [table.view.press(scene, "enter") for _ in range(2)] == [None, None]


@pytest.mark.parametrize(("own_seats", "nearest"), [((0,), "b"), ((1,), "w"), ((), "b")])
def test_your_side_is_at_the_bottom(own_seats, nearest):
    table = Table(look=BARE)
    picture = str(table.view.paint(Scene(table.match.state, own_seats=own_seats), *SMALL))
    assert [char for char in picture if char in "bw"][-12:] == [nearest] * 12


def test_jumped_pieces_go_one_at_a_time():
    table = Table(FORK, BARE)
    table.match.play("2x9x18")
    assert [table.frame(share).count("w") for share in (0, 0.45, 0.99)] == [5, 4, 3]


def test_hops_that_the_mover_has_made_are_not_shown_again():
    mover, watcher = Table(FORK, BARE), Table(FORK, BARE)
    before = mover.match.state
    mover.match.play(mover.click(2, 9, 18).text)
    assert mover.frame(0).count("w") == 4
    assert 2 * mover.view.duration(before, mover.match.state) == watcher.view.duration(
        before, mover.match.state
    )


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: f"{look.depth}-{look.ascii}")
def test_every_look_fills_its_room_and_tells_a_king_by_its_shape(look):
    for room in [SMALL, (70, 28), (92, 37), (110, 45), (160, 57), (30, 11)]:
        man, king = (Table(f"B:W32:B{piece}", look).paint(room) for piece in ("14", "K14"))
        assert room[1] * 0.75 < man.height <= room[1]
        assert man.width <= room[0]
        assert str(man) != str(king)
    assert Table(look=look).paint((5, 2)).width == 5
