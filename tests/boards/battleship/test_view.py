"""The Battleship board: placing, firing, and what it gives away."""

from random import Random

import pytest

from parlour.core.story import tell
from parlour.games.battleship.fleet import read_cell, read_fleet, write_fleet
from parlour_tui.boards.battleship.placing import Placing
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in
from tests.games.battleship.twins import FLEET, played, twins

SMALL = 60, 21
BARE = Look(built_in(), Depth.NONE, ascii=True)
LOOKS = [Look(built_in(), depth, ascii) for depth in Depth for ascii in (False, True)]
every_look = pytest.mark.parametrize("look", LOOKS, ids=lambda look: f"{look.depth}-{look.ascii}")


class Table:
    """Seat 0's view of a match."""

    def __init__(self, *moves, look=BARE, **scene):
        self.match = match = played(*moves)
        self.view = view_for(match.game, look, match.names)
        state = match.state if match.is_over else match.game.redact(match.state, 0)
        seats = (0,) if match.seat == 0 else ()
        self.scene = Scene(state, **{"seats": seats, "own_seats": (0,), **scene})

    def text(self):
        return str(self.view.paint(self.scene, *SMALL))

    def press(self, keys):
        return [self.view.press(self.scene, key) for key in keys.split()][-1]

    def click(self, word):
        y, line = next((y, line) for y, line in enumerate(self.text().split("\n")) if word in line)
        return self.view.click(self.scene, line.index(word), y)

    def click_cell(self, sea, name):
        row, column = divmod(read_cell(name), 10)
        self.text()
        return self.view.click(self.scene, 3 + 26 * sea + 2 * column, 3 + row)


def arranged(*steps):
    """A step is some keys, a cell to click, or the two ends of a drag."""
    placing = Placing(Random(1))
    placing.fleet = read_fleet(FLEET)
    for step in steps:
        if step[1].isdigit():
            squares = [divmod(read_cell(name), 10) for name in step.split()]
            placing.touch(squares[0])
            placing.release(squares[-1])
        else:
            assert not any(map(placing.press, step.split()))
    return write_fleet(placing.fleet)


def test_enter_sends_the_fleet_that_is_shown_or_a_shuffled_one():
    table = Table()
    first, second = table.press("enter"), table.press("left enter right enter")
    assert first != second
    assert table.match.read_move(first.text) == first.text


def test_the_mouse_alone_places_a_fleet():
    table = Table()
    first = table.click("Ready")
    assert table.click("Shuffle") is None
    assert read_fleet(table.click("Ready").text) != read_fleet(first.text)


def test_escape_is_claimed_only_while_a_ship_is_held():
    table, claimed = Table(), []
    for key in ("right", "enter", "escape"):
        table.press(key)
        claimed.append(table.view.claims(table.scene, "escape"))
    assert claimed == [False, True, False]


def test_ships_are_chosen_moved_and_turned_but_stay_in_the_sea():
    assert arranged("right enter left down").startswith("a2-a6 ")
    assert arranged("right space").startswith("a3-e3 ")
    assert arranged("a2") == FLEET
    assert arranged("a2", "a2").startswith("a3-e3 ")
    assert arranged("j10", "j10", "right").endswith(" i9-j9")
    assert arranged("d1", "a10").startswith("a1-a5 a10-d10 ")
    assert arranged("f1", "f1 g8").startswith("a1-a5 d8-g8 ")


def test_ships_that_overlap_cannot_be_sent():
    table = Table()
    to_corner = "right enter" + " left" * 9 + " up" * 9 + " enter"
    assert table.press(f"{to_corner} {to_corner} left left enter") is None
    assert "Ships may touch, but not overlap" in table.text()


def test_a_sealed_fleet_is_shown_to_its_maker():
    assert "1 · 2 2 2 2" in Table(seats=(), sealed=FLEET).text()


def test_keys_and_clicks_fire_at_untried_cells_of_the_other_sea():
    table = Table(FLEET, FLEET, "e5", "a1")
    assert table.press("enter") is None
    assert table.press("up left enter") == Move(0, "d4")
    assert table.click_cell(1, "j10") == Move(0, "j10")
    assert table.click_cell(0, "j10") is None


def test_enter_takes_a_hint():
    assert Table(FLEET, FLEET, hint="b9").press("enter") == Move(0, "b9")


def test_a_shots_answer_waits_for_it_to_land():
    moves = (FLEET, FLEET, "j9", "b1", "j10")
    before = Table(*moves[:-1]).scene.state
    early, late = (Table(*moves, before=before, progress=share) for share in (0.1, 0.6))
    assert ["sinks the destroyer" in each.text() for each in (early, late)] == [False, True]
    assert [each.view.standing(each.scene, 1) for each in (early, late)] == ["5", "4"]


def test_the_panel_shows_the_ships_afloat():
    table = Table(FLEET, FLEET, "j9", "b1", "j10")
    assert str(table.view.paint_panel(table.scene, 18, 8)).split("\n")[-2:] == [
        "■■■     3      ■■■",
        "■■      2       ··",
    ]


def test_the_winners_fleet_is_shown_at_the_end():
    table = Table(FLEET, FLEET)
    table.match.leave(0)
    picture = table.view.paint(Scene(table.match.state, own_seats=(0,)), *SMALL)
    assert str(picture).count("2 2 2 2") == 2


@pytest.mark.parametrize("viewer", [0, None])
def test_unhit_ships_make_no_difference_to_any_frame(viewer):
    def frames(match):
        view, before = view_for(match.game, LOOKS[0], match.names), None
        for step in tell(match, match.names, viewer):
            own_seats = () if viewer is None else (viewer,)
            scene = Scene(step.state, before=before, progress=0.6, own_seats=own_seats)
            yield view.paint(scene, *SMALL).rows, view.paint_panel(scene, 18, 8).rows
            before = step.state

    one, other = twins(1, owner=1, rounds=12)
    assert list(frames(one)) == list(frames(other))


@every_look
def test_every_look_has_both_seas_whole_and_side_by_side(look):
    table = Table(FLEET, FLEET, "j9", "a1", "j10", "b1", look=look)
    for room in [SMALL, (92, 37), (160, 57)]:
        canvas = table.view.paint(table.scene, *room)
        assert room[0] * 0.8 < canvas.width <= room[0]
        assert canvas.height <= room[1]
        assert "".join(str(canvas).split("\n")[2].split()) == "abcdefghij" * 2
    assert table.view.paint(table.scene, 5, 2).width == 5
