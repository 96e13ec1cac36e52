from functools import cache
from itertools import pairwise
from math import dist
from random import Random

import pytest

from parlour import new_match
from parlour_tui.boards.snake import SnakeView
from parlour_tui.boards.view import Move, Scene
from parlour_tui.drawing.difference import difference
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import reduce_colour
from parlour_tui.drawing.palette import channels
from parlour_tui.drawing.themes import built_in, load_themes
from tests.games.snake.positions import arrange, play, start

THEMES = load_themes(None).palettes
NAMES = ["alice", "bob", "carol", "dave"]
TRUE = Look(built_in())
BASIC = Look(built_in(), Depth.BASIC)
MONO = Look(built_in(), Depth.NONE)
ASCII = Look(built_in(), ascii=True)
every_look = pytest.mark.parametrize(
    "look", [TRUE, BASIC, MONO, ASCII], ids=["true", "16", "none", "ascii"]
)
SMALL, MEDIUM, LARGE = (60, 21), (92, 37), (170, 57)
TINY = (32, 11)
"""Room for the default board at one half block to a cell."""


@cache
def played(players, level="smart", ticks=120, **rules):
    match = start(players, 3, **rules)
    play(match, *[level] * players, until=lambda state: state.ticks == ticks)
    return match.game, [state for _, state in match.history()]


def paint(game, state, room=SMALL, look=TRUE):
    return SnakeView(game, look, NAMES[: game.players]).paint(Scene(state), *room)


@pytest.mark.parametrize(
    ("room", "size"), [(SMALL, (58, 20)), (MEDIUM, (87, 29)), (LARGE, (170, 56))]
)
def test_the_default_board_grows_with_the_terminal(room, size):
    game, states = played(1)
    canvas = paint(game, states[-1], room)
    assert (canvas.width, canvas.height) == size


@every_look
@pytest.mark.parametrize(("width", "height"), [(5, 5), (60, 60), (5, 60), (2, 2), (10**9, 10**9)])
def test_any_board_fits_any_room(look, width, height):
    match = start(4, width=width, height=height)
    view = SnakeView(match.game, look, ["小明" * 9, "b", "c", "d"])
    for room in (SMALL, MEDIUM, (7, 3), (0, 0)):
        canvas = view.paint(Scene(match.state), *room)
        assert canvas.width <= room[0]
        assert canvas.height <= room[1]
        assert {len(row) for row in canvas.rows} <= {canvas.width}


@every_look
@pytest.mark.parametrize("room", [TINY, SMALL, MEDIUM, (120, 40), (145, 50)])
def test_a_repaint_equals_a_fresh_picture_whether_stepping_or_jumping(look, room):
    game, states = played(3, "basic", 400)
    if look in (MONO, ASCII) and room == TINY:
        room = LARGE
    view = SnakeView(game, look, NAMES[:3])
    jumps = Random(1).sample(states, 3)
    for run in (states[:12], *([state] for state in jumps), states[-12:], states[:1]):
        for state in run:
            canvas = view.paint(Scene(state), *room)
        assert canvas.rows == paint(game, run[-1], room, look).rows


@pytest.mark.parametrize("players", [1, 2])
def test_a_tick_takes_under_400_bytes(players):
    game, states = played(players)
    view = SnakeView(game, TRUE, NAMES[:players])
    pictures = [view.paint(Scene(state), *SMALL) for state in states]
    pairs = pairwise(pictures)
    sent = sum(len(difference(old, new, 0, 2, TRUE).encode()) for old, new in pairs)
    assert 20 < sent / states[-1].ticks < 400


@pytest.mark.parametrize("room", [(20, 8), SMALL, LARGE])
@pytest.mark.parametrize("players", [1, 4])
def test_ascii_mode_draws_nothing_else(room, players):
    game, states = played(players, "basic", 2000)
    view = SnakeView(game, ASCII, NAMES[:players])
    for state in (*states[:-1:40], states[-1]):
        scene = Scene(state, (0,))
        text = f"{view.paint(scene, *room)}{view.paint_panel(scene, 18, 8)}{view.keys(scene)}"
        assert text.isascii()


@pytest.mark.parametrize("room", [TINY, SMALL, MEDIUM])
def test_sixteen_colours_are_never_blended(room):
    game, states = played(3, "basic", 2000)
    pens = {pen for row in paint(game, states[-1], room, BASIC).rows for _, pen in row}
    assert {colour for pen in pens for colour in pen[:2]} <= dict(BASIC.palette.basic).keys()


@every_look
@pytest.mark.parametrize("room", [(16, 7), (18, 10), (27, 14), (35, 18), (42, 22), (50, 26)])
def test_rivals_bear_their_letters_whichever_way_they_face(look, room):
    game, state = arrange([(2, 1)], [(3, 4)])
    for way in ("up", "right", "down", "left"):
        assert set("AB") <= set(str(paint(game, game.play(state, f"{way} {way}"), room, look)))


@every_look
@pytest.mark.parametrize("room", [(18, 10), (27, 14), (50, 26)])
def test_shape_alone_shows_which_way_a_body_runs(look, room):
    pictures = []
    for body in ([(1, 1), (1, 2), (2, 2), (2, 1)], [(1, 1), (2, 1), (2, 2), (1, 2)]):
        rows = paint(*arrange(body), room, look).rows
        pictures.append([[(char, pen.reverse) for char, pen in row] for row in rows[3:]])
    assert pictures[0] != pictures[1]


def test_a_fallen_rival_leaves_only_a_mark_and_a_lone_snake_stays():
    game, state = arrange([(0, 3), (0, 2), (0, 1)], [(5, 5)], [(7, 0)])
    assert str(paint(game, game.play(state, "up up up"), (18, 10), ASCII)).split("\n")[1] == (
        "#      Ax        #"
    )
    game, state = arrange([(0, 3), (0, 2), (0, 1)])
    assert "#  ----xx " in str(paint(game, game.play(state, "up"), (18, 10), ASCII))


def test_a_big_board_follows_this_keyboards_snake_in_jumps_and_points_to_the_food():
    game, state = arrange([(0, 0)], [(59, 59)], food=(0, 45), width=60, height=60)
    view, redrawn = SnakeView(game, ASCII, NAMES[:2]), 0
    old = view.paint(Scene(state, (1,)), *SMALL)
    assert "^" in str(old).split("\n")[0]
    for _ in range(55):
        state = game.play(state, "down up")
        new = view.paint(Scene(state, (1,)), *SMALL)
        assert "B^" in str(new)
        redrawn += len(difference(old, new, 0, 0, ASCII)) > 1000
        old = new
    assert 0 < redrawn < 8


@pytest.mark.parametrize(
    ("seats", "key", "move"),
    [
        ((2,), "up", Move(2, "up")),
        ((2,), "a", Move(2, "left")),
        ((2,), "j", Move(2, "down")),
        ((1, 3), "right", Move(1, "right")),
        ((1, 3), "d", Move(3, "right")),
        ((1, 3), "space", None),
        ((), "up", None),
    ],
)
def test_keys_steer_the_right_snake(seats, key, move):
    match = start(4)
    assert SnakeView(match.game, TRUE, NAMES).press(Scene(match.state, seats), key) == move


def test_the_panel_gives_length_alone_and_time_in_a_duel():
    for players, words in ((1, ["Length", "1"]), (2, ["Time", "left", "5:00"])):
        match = start(players)
        panel = SnakeView(match.game, TRUE, NAMES[:players]).paint_panel(Scene(match.state), 18, 8)
        assert str(panel).split()[:-1] == words


@pytest.mark.parametrize("players", [1, 4])
@pytest.mark.parametrize("palette", THEMES.values(), ids=list(THEMES))
def test_no_snake_has_the_colour_of_the_food(palette, players):
    game = new_match("snake" if players == 1 else "snake-duel", players).game
    (food,) = palette.games["food"]
    for depth in (Depth.TRUE, Depth.EXTENDED, Depth.BASIC):
        look = Look(palette, depth)
        bodies = list(map(SnakeView(game, look, "abcd").seat_colour, range(players)))
        assert len({reduce_colour(colour, look) for colour in (food, *bodies)}) == players + 1
        assert min(dist(channels(food), channels(body)) for body in bodies) >= 70
