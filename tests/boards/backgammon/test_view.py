from dataclasses import replace
from itertools import product
from random import Random

import pytest

from parlour import new_match
from parlour.games.backgammon.position import BAR, OFF, plays
from parlour_tui.boards.backgammon.draft import Draft
from parlour_tui.boards.backgammon.inks import inks_for
from parlour_tui.boards.backgammon.layout import SPOTS, Spot
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import reduce_colour
from parlour_tui.drawing.themes import built_in, load_themes
from tests.games.backgammon.positions import FAR_AWAY, logged, match_at

LOOK = Look(built_in(), Depth.EXTENDED)
ROOMS = [(40, 16), (48, 34), (60, 20), (60, 21), (92, 37), (160, 57)]


class Player:
    """Somebody at a board, who is to move."""

    def __init__(self, match, room=(60, 21), **scene):
        self.view, self.room = view_for(match.game, LOOK, match.names), room
        self.scene = Scene(match.state, (match.seat,), own_seats=(match.seat,), **scene)

    def sees(self):
        return str(self.view.paint(self.scene, *self.room))

    def press(self, *keys):
        return [self.view.press(self.scene, key) for key in keys][-1]

    def place(self, target):
        lines = self.sees().splitlines()
        if isinstance(target, int):
            return self.view.layout.corner(Spot.of(target, is_near=True))
        return next((line.index(target), y) for y, line in enumerate(lines) if target in line)

    def tap(self, *targets):
        return [self.view.click(self.scene, *self.place(each)) for each in targets][-1]

    def type(self, text):
        return self.view.enter(self.scene, text)


def test_steps_lead_to_every_legal_play_and_to_no_other():
    def ends(draft):
        return {draft.position} if not draft.onward else set().union(*map(ends, draft.onward))

    match, rng = new_match("backgammon", seed=2), Random(2)
    while not match.is_over:
        state = match.state
        if len(match.legal_moves()) < 25:
            assert ends(Draft.begin(state)) == set(plays(state.position, state.dice))
        match.play(rng.choice(match.legal_moves()))


@pytest.mark.parametrize("room", ROOMS, ids=str)
@pytest.mark.parametrize("throw", ["3+1", "1+3"])
def test_a_play_is_tapped_taken_back_and_confirmed_from_either_seat(room, throw):
    player = Player(match := logged(throw), room)
    assert player.tap(24, 21, "Undo", 8, 5, 6, 5) is None
    assert player.tap("Done") == Move(match.seat, "8/5 6/5")


def test_a_chequer_enters_from_the_bar_and_is_dragged_off():
    player = Player(match_at({BAR: 1, 6: 1}, FAR_AWAY, (6, 5)), (40, 16))
    assert player.tap(BAR, 14, "Done") == Move(0, "bar/19 19/14")
    player = Player(match_at({6: 2, 5: 2}, FAR_AWAY, (6, 5)))
    player.tap(5)
    player.view.drop(player.scene, *player.place(OFF))
    assert player.tap(6, 6, "Done") == Move(0, "6/off 5/off")


def test_keys_pick_up_put_down_and_take_back():
    player = Player(logged("6+5"))
    assert player.press("enter", "enter", "escape", "left", "enter", "escape") is None
    assert not player.view.claims(player.scene, "escape")
    assert player.press("enter", "enter", "down", "enter", "enter") is None
    assert player.press("enter") == Move(0, "13/7 8/3")


def test_a_whole_typed_play_is_made_and_a_typed_step_waits():
    assert Player(logged("3+1")).type("6/5 8/5") == Move(0, "8/5 6/5")
    player = Player(logged("3+1"))
    assert (player.type("6/5"), player.view.holdings(player.scene, 0)) == (None, "166 pips")
    assert player.type("8/3") == Move(0, "6/5 8/3")  # The hall says what is wrong with it.
    assert (player.type("24/20"), player.press("escape", "escape")) == (None, None)
    assert player.type("6/5") is None
    assert (player.type("8/5"), player.press("enter")) == (None, Move(0, "8/5 6/5"))


def test_one_typed_step_of_a_bear_off_is_never_taken_for_the_whole_play():
    player = Player(match_at({5: 1, 1: 2}, FAR_AWAY, (6, 1)))
    assert (player.type("5/off"), player.type("1/off")) == (None, None)
    assert player.press("enter") == Move(0, "5/off 1/off")


def test_enter_rolls_but_never_answers_a_double_unasked():
    match = logged("3+1", "8/5 6/5", points=5)
    assert (Player(match).press("enter"), Player(match).tap("Double")) == (
        Move(1, "roll"),
        Move(1, "double"),
    )
    match.play("double")
    assert Player(match).press("enter", "space", "up", "enter") is None
    assert Player(match).press("right", "enter") == Move(0, "drop")


def test_a_hint_is_marked_and_followed_but_still_confirmed():
    player = Player(logged("6+5"), hint="24/18 18/13")
    assert [each for each in player.sees().split() if each[0] in "*("] == ["(13)", "*24*"]
    assert (player.press("enter"), player.press("enter")) == (None, Move(0, "24/18 18/13"))


def test_a_play_made_by_hand_is_not_shown_again():
    match = logged("3+1")
    maker, watcher, before = Player(match), Player(match), match.state
    match.apply(maker.type("8/5 6/5").text)
    assert [each.view.duration(before, match.state) for each in (maker, watcher)] == [0, 0.6]


@pytest.mark.parametrize("room", [(14, 5), (30, 12), *ROOMS], ids=str)
def test_every_moment_of_a_match_fits_its_room(room):
    match = match_at({7: 1, 6: 1}, {24: 1, BAR: 4, 6: 10}, (6, 6), points=25)
    for entry in ("7/1 6/off 1/off", "1+2", "24/22 24/23", "double", "take", "5+5"):
        match.apply(entry)
    looks = LOOK, Look(built_in(), Depth.NONE, ascii=True)
    for look, ply, progress in product(looks, range(match.ply), (0.1, 0.5, 1)):
        scene = Scene(match.state_at(ply + 1), before=match.state_at(ply), progress=progress)
        canvas = view_for(match.game, look, match.names).paint(replace(scene, seats=(0,)), *room)
        assert (canvas.width <= room[0], canvas.height <= room[1]) == (True, True)


def test_every_spot_is_one_point_to_each_side():
    for is_near in (True, False):
        assert {spot.point(is_near) for spot in SPOTS} == set(range(BAR + 1))
        assert all(Spot.of(n, is_near).point(is_near) == n for n in range(BAR + 1))


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.EXTENDED, Depth.BASIC])
def test_chequers_stand_out_in_every_theme(depth):
    for name, palette in load_themes(None).palettes.items():
        inks = inks_for(look := Look(palette, depth))
        for ground in (inks.frame, *inks.points):
            shown = {reduce_colour(each, look) for each in (*inks.chequers, inks.felt, ground)}
            assert len(shown) == 4, name
