"""The card table: what it shows, and what keys and taps do."""

from dataclasses import replace
from itertools import product

import pytest

from parlour.games.spades.game import BIDS
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import to_ascii
from parlour_tui.drawing.themes import built_in
from tests.games.spades.deals import DEAL, dealt, finish_deal

LOOK = Look(built_in(), Depth.EXTENDED)
LOOKS = [LOOK, Look(built_in("daylight"), Depth.BASIC), Look(built_in(), Depth.NONE, ascii=True)]
ROOMS = [(40, 16), (48, 34), (60, 21), (92, 37), (160, 57)]
every_room = pytest.mark.parametrize("room", ROOMS, ids=str)


def table(moves, seat, look=LOOK):
    match = dealt(moves)
    seats = (seat,) if match.seat == seat else ()
    scene = Scene(match.game.redact(match.state, seat), seats, own_seats=(seat,))
    return view_for(match.game, look, match.names), scene


def tapped(view, scene, room):
    view.paint(scene, *room)
    moves = (view.drop(scene, x, y) for x, y in product(*map(range, room)))
    return {move.text for move in moves if move}


@every_room
def test_every_bid_and_every_card_can_be_tapped(room):
    assert tapped(*table("", 0), room) == set(BIDS)
    assert tapped(*table("4 4 0 3", 0), room) == set(DEAL.split()[:13])


@every_room
@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look.depth)
def test_bids_tricks_and_scores_are_all_in_view(room, look):
    view, scene = table("4 4 0 3 AH 7H 6H 5H 9H", 1, look)
    canvas = view.paint(scene, *room)
    text = str(canvas).replace(",", "")
    assert (canvas.width <= room[0], canvas.height <= room[1]) == (True, True)
    wanted = "bid 4 won 1", "bid 4 won 0", "nil won 0", "bid 3 won 0", "needs 3", "needs 7"
    assert [each for each in wanted if each not in text] == []
    assert not look.ascii or "*" not in to_ascii(text)


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look.depth)
def test_any_moment_can_be_painted_in_any_room(look):
    match = finish_deal(dealt("4 4 0 3"))
    match.settle()
    view = view_for(match.game, look, ["名前" * 10] * 4)
    for ply, room in product((0, 1, 9, 10, 57, 58), [(0, 0), (9, 3), (30, 10), (60, 21), (99, 16)]):
        before = match.state_at(max(ply - 1, 0))
        for progress in (0.1, 0.7):
            scene = Scene(match.state_at(ply), before=before, progress=progress)
            assert view.paint(scene, *room).width <= room[0]


def test_the_arrows_pick_only_legal_cards_and_enter_plays_nothing_unpicked():
    view, scene = table("4 4 0 3 AH", 1)
    assert view.press(scene, "enter") is None
    for key in ("right", "right", "right", "left"):
        view.press(scene, key)
    assert view.press(scene, "enter") == Move(1, "7H")


def test_a_bid_is_picked_in_two_rows_or_taken_from_a_hint():
    view, scene = table("", 0)
    for key in ("right", "left", "down"):
        view.press(scene, key)
    assert view.press(scene, "space") == Move(0, "9")
    assert view.press(replace(scene, hint="0"), "enter") == Move(0, "0")


def test_a_card_is_put_back_by_escape_or_by_letting_go_elsewhere():
    view, scene = table("4 4 0 3", 0)
    before = view.paint(scene, 60, 21).rows
    assert view.click(scene, 20, 18) is None
    assert view.paint(scene, 60, 21).rows != before
    assert view.claims(scene, "escape")
    view.drag(scene, 20, 8)
    assert (view.drop(scene, 20, 8), view.paint(scene, 60, 21).rows) == (None, before)


def test_a_deals_hands_and_score_are_shown_before_the_next_and_a_tap_on_them_plays_nothing():
    match = finish_deal(dealt("4 4 0 3"))
    done = match.state
    match.settle()
    view, seen = view_for(match.game, LOOK, match.names), match.game.redact(match.state, 1)
    text = str(view.paint(Scene(seen, before=done, progress=0.5, own_seats=(1,)), 60, 21))
    assert [each for each in ("AK63A94Q97528", "Deal 1", "Nil", "Score") if each not in text] == []
    asked = Scene(seen, (1,), own_seats=(1,))
    assert {view.drop(asked, x, y) for x, y in product(range(60), range(21))} == {None}
