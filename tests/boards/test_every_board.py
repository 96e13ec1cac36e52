"""Every built-in board, through whole random matches and at every size."""

from itertools import cycle, product

import pytest

from parlour.core.turn import movers
from parlour.games import catalog
from parlour.testing.play import random_match, states
from parlour_tui.boards.view import Scene, view_for
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in
from tests.games.backgammon.positions import logged, match_at

PRESETS = [preset for listing in catalog.LISTINGS for preset in listing.presets]
ROOMS = [(40, 16), (48, 34), (60, 21), (92, 37), (30, 11)]
LOOKS = [Look(built_in(), Depth.EXTENDED), Look(built_in(), Depth.NONE, ascii=True)]
ENDS = 12
"""So many states are painted at each end of a long match, and about as many between."""


def paint_throughout(match, rooms=None):
    """Paint states for a player, with all around the board, and in motion for a watcher."""
    game, every = match.game, list(states(match))
    plies = range(1, len(every))
    ways = cycle(product(ROOMS, LOOKS))
    for ply in sorted({*plies[:ENDS], *plies[:: len(plies) // ENDS + 1], *plies[-ENDS:]}):
        seats = movers(game.turn(every[ply]))[:1]
        own = match.redact(every[ply], ply, seats[0] if seats else 0)
        before, after = (game.redact(each, None) for each in every[ply - 1 : ply + 1])
        for room, look in product(rooms, LOOKS) if rooms else [next(ways)]:
            view = view_for(game, look, match.names)
            scenes = [Scene(own, seats, own_seats=seats or (0,))]
            if view.duration(before, after):
                scenes += (Scene(after, before=before, progress=share) for share in (0.1, 0.9))
            for scene in scenes:
                canvas = view.paint(scene, *room)
                assert (canvas.width <= room[0], canvas.height <= room[1]) == (True, True)
                view.paint_panel(scene, 18, 8)
                for seat in range(game.players):
                    assert isinstance(view.standing(scene, seat), str)
                    view.holdings(scene, seat)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
@pytest.mark.parametrize("seed", [0, 2], ids=["played out", "left"])
def test_a_board_fits_its_room_from_the_first_move_to_the_last(preset, seed):
    paint_throughout(random_match(preset, seed))


@pytest.mark.parametrize("points", [2, 25])
def test_every_end_of_a_game_of_backgammon_is_painted_within_a_match_and_at_its_end(points):
    for other in ({6: 14}, {18: 15}, {6: 14, 25: 1}):
        match = match_at({1: 1}, other, (2, 1), points)
        match.play("1/off")
        paint_throughout(match, ROOMS)
    for ending in ("drop", "seat 1 concedes a gammon", "leave 1", "out of time 2"):
        paint_throughout(logged("3+1", "8/5 6/5", "double", ending, points=points), ROOMS)
