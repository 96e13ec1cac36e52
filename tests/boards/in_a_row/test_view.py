from random import Random

import pytest

from parlour import new_match
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in

SMALL, MEDIUM, LARGE = (60, 21), (92, 37), (170, 57)
PRESETS = ["tic-tac-toe", "connect-four", "gomoku"]
COLOURFUL = Look(built_in())
LOOKS = {
    "colour": COLOURFUL,
    "sixteen": Look(built_in(), Depth.BASIC),
    "no colour": Look(built_in(), Depth.NONE),
    "ascii": Look(built_in(), ascii=True),
    "bare": Look(built_in(), Depth.NONE, ascii=True),
}
every_look = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)


class Table:
    def __init__(self, preset, moves="", look=COLOURFUL, **rules):
        self.match = new_match(preset, **rules)
        self.view = view_for(self.match.game, look, self.match.names)
        for move in moves.split():
            self.match.play(move)

    def scene(self, **more):
        return Scene(self.match.state, () if self.match.is_over else (self.match.seat,), **more)

    def paint(self, room=SMALL, **more):
        return self.view.paint(self.scene(**more), *room)

    def watch(self, room=SMALL, **more):
        return self.view.paint(Scene(self.match.state, **more), *room)

    def press(self, keys):
        return [self.view.press(self.scene(), key) for key in keys.split()][-1]


def uncoloured(canvas):
    return tuple(tuple((char, pen.reverse) for char, pen in row) for row in canvas.rows)


def find(canvas, char):
    return [
        (x, y) for y, row in enumerate(canvas.rows) for x, cell in enumerate(row) if cell[0] == char
    ]


@every_look
@pytest.mark.parametrize("gravity", [False, True])
def test_every_board_fits_the_smallest_terminal_whole(look, gravity):
    for size in (3, 4, 5, 6, 7, 10, 19, 20):
        table = Table("tic-tac-toe", look=look, size=size, gravity=gravity)
        canvas = table.paint()
        assert canvas.width <= SMALL[0]
        assert canvas.height <= SMALL[1]
        points = [(x, y) for x in range(canvas.width) for y in range(canvas.height)]
        clicked = {table.view.click(table.scene(), *point) for point in points} - {None}
        assert {move.text for move in clicked} == set(table.match.legal_moves())


@pytest.mark.parametrize("preset", PRESETS)
def test_the_board_grows_with_the_terminal(preset):
    table = Table(preset)
    small, medium, large = (table.paint(room).height for room in (SMALL, MEDIUM, LARGE))
    assert small < medium <= large <= LARGE[1]


@pytest.mark.parametrize("room", [(0, 0), (1, 1), (20, 8)])
def test_a_terminal_that_is_too_small_shows_the_part_with_the_cursor(room):
    table = Table("gomoku", size=19)
    table.press("right " * 9 + "down " * 9)
    canvas = table.paint(room)
    assert (canvas.width, canvas.height) == room
    if canvas.height > 1:
        assert table.view.click(table.scene(), *find(canvas, "[")[0]) == Move(0, "s19")


def test_movement_keys_steer_the_cursor_and_stop_at_the_edge():
    table = Table("gomoku")
    assert table.press("enter") == Move(0, "h8")
    assert table.press("up w k left a h right space") == Move(0, "f5")
    assert table.press("up " * 20 + "l " * 20 + "enter") == Move(0, "o1")


def test_number_keys_play_only_where_each_choice_has_a_digit():
    assert Table("tic-tac-toe").press("6") == Move(0, "c2")
    assert Table("connect-four", "4").press("7") == Move(1, "7")
    assert Table("connect-four").press("8") is None
    assert Table("connect-four", width=12).press("1") is None
    assert Table("gomoku").press("1") is None


def test_no_key_or_click_makes_an_illegal_move():
    assert Table("tic-tac-toe", "b2").press("enter") is None
    assert Table("connect-four", "4 4 4 4 4 4").press("4") is None
    table = Table("connect-four")
    table.watch()
    waiting = Scene(table.match.state)
    assert table.view.press(waiting, "enter") is table.view.click(waiting, 5, 5) is None
    assert table.view.click(table.scene(), -3, 5) is None


def test_a_click_plays_the_cell_that_is_drawn_there():
    table = Table("tic-tac-toe", "b2")
    assert table.view.click(table.scene(), *find(table.paint(), "7")[0]) == Move(1, "a3")


@every_look
@pytest.mark.parametrize(("preset", "hint"), list(zip(PRESETS, ["a1", "1", "c3"], strict=True)))
def test_a_hint_is_marked_and_enter_takes_it(look, preset, hint):
    table = Table(preset, look=look)
    assert uncoloured(table.paint(hint=hint)) != uncoloured(table.paint())
    assert table.press("enter") == Move(0, hint)


@every_look
@pytest.mark.parametrize("room", [SMALL, MEDIUM, LARGE])
@pytest.mark.parametrize("preset", PRESETS)
def test_six_players_differ_without_their_colours(look, room, preset):
    pictures = set()
    for seat in range(6):
        table = Table(preset, look=look, players=6)
        state = table.match.state
        board = state.board.place(seat, 2, 1)
        canvas = table.view.paint(Scene(type(state)(board, state.live)), *room)
        # Black and white are no hues, and so may be all that tells two stones apart.
        pictures.add((uncoloured(canvas), table.view.seat_colour(seat) == "#000000"))
    assert len(pictures) == len({table.view.token(seat) for seat in range(6)}) == 6


@every_look
@pytest.mark.parametrize("room", [SMALL, MEDIUM])
@pytest.mark.parametrize(
    ("preset", "one_order", "another"),
    [("tic-tac-toe", "a1 b2 c3", "c3 b2 a1"), ("connect-four", "1 2 3", "3 2 1")],
)
def test_the_last_move_is_marked_without_colour(look, room, preset, one_order, another):
    one, other = (Table(preset, moves, look).watch(room) for moves in (one_order, another))
    assert uncoloured(one) != uncoloured(other)


@every_look
@pytest.mark.parametrize("room", [SMALL, MEDIUM, LARGE])
def test_each_cell_of_the_winning_line_is_marked(look, room):
    table = Table("gomoku", "a1 a2 b1 b2 c1 c2 d1 d2", look)
    before = table.watch(room)
    table.match.play("e1")
    after = table.watch(room)
    table.match.rewind(0)
    changed = {
        table.view.click(table.scene(), x, y).text
        for y, (old, new) in enumerate(zip(before.rows, after.rows, strict=True))
        for x in range(after.width)
        if old[x] != new[x]
    }
    assert changed == {"a1", "b1", "c1", "d1", "e1", "d2"}


def test_a_disc_falls_through_its_column_to_where_it_rests():
    table = Table("connect-four", "2")
    before = table.match.state_at(0)
    assert table.view.duration(before, table.match.state) > 0
    frames = (table.watch(before=before, progress=step / 10) for step in range(11))
    columns, rows = zip(*(place for frame in frames for place in find(frame, "X")), strict=True)
    assert len(set(columns)) == 1
    assert list(rows) == sorted(rows)
    assert len(set(rows)) == 6


@pytest.mark.parametrize("room", [SMALL, MEDIUM, LARGE])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_keeps_to_what_plain_terminals_have(preset, room):
    palette, rng = built_in(), Random(1)
    unblended = {colour for colour, _ in palette.basic} | {"#000000", "#ffffff"}
    plain, sixteen = (Table(preset, "", LOOKS[name], players=3) for name in ("ascii", "sixteen"))
    for table in (plain, sixteen):
        while not table.match.is_over:
            table.match.play(rng.choice(table.match.legal_moves()[:30]))
    for ply in (plain.match.ply, 4):
        plain.match.rewind(ply)
        assert str(plain.paint(room, hint=(plain.match.legal_moves() or [None])[0])).isascii()
    assert all("".join(hint).isascii() for hint in plain.view.keys(plain.scene()))
    pens = {pen for row in sixteen.paint(room).rows for _, pen in row}
    assert {colour for pen in pens for colour in (pen.fg, pen.bg)} <= unblended


@pytest.mark.parametrize("preset", PRESETS)
def test_repainting_after_moves_and_undos_matches_a_fresh_picture(preset):
    table, rng = Table(preset), Random(2)
    for _ in range(25):
        if table.match.is_over or (table.match.ply and rng.random() < 0.25):
            table.match.undo()
        else:
            table.match.play(rng.choice(table.match.legal_moves()))
        kept = table.paint()
        assert kept.rows == Table(preset, " ".join(table.match.moves)).paint().rows
        kept.fill(0, 0, kept.width, kept.height, COLOURFUL.plain)


@pytest.mark.parametrize(
    ("look", "size", "corner"),
    [
        ("colour", 15, [" 1  ⬤ ─┬──┬", " 2  ├─▸⬤ ─┼"]),
        ("colour", 20, [" 1  ⬤ ┬─┬─┬", " 2  ├▸⬤ ┼─┼"]),
        ("bare", 15, [" 1  @--+--+", " 2  +-(O)-+"]),
    ],
)
def test_gomoku_has_stones_on_the_crossings_of_a_grid(look, size, corner):
    rows = str(Table("gomoku", "a1 b2", LOOKS[look], size=size).watch()).split("\n")
    assert [row[:11] for row in rows[1:3]] == corner
