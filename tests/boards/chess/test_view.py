from dataclasses import replace

import pytest

from parlour import new_match
from parlour.games.chess.state import SQUARES
from parlour_tui.boards.chess.picture import to_square
from parlour_tui.boards.chess.shapes import shape
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.shades import BLACK, WHITE, shade
from parlour_tui.boards.squares import SIZES, Squares
from parlour_tui.boards.view import Scene, view_for
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import reduce_colour
from parlour_tui.drawing.palette import contrast
from parlour_tui.drawing.themes import built_in, load_themes

ROOM = (60, 21)
PLAIN = Look(built_in(), Depth.NONE, ascii=True)
PROMOTES = "7k/P7/8/8/8/8/8/K7 w"


class Player:
    """Somebody at a board, in the seat that is to move."""

    def __init__(self, moves="", look=PLAIN, fen=None):
        self.match = new_match("chess", fen=fen)
        for move in moves.split():
            self.match.play(move)
        seats = (self.match.seat,)
        self.scene = Scene(self.match.state, seats, own_seats=seats)
        self.view = view_for(self.match.game, look, self.match.names)
        self.squares = Squares.fit(*ROOM, is_flipped=seats == (1,))
        self.paint()

    def paint(self):
        return self.view.paint(self.scene, *ROOM)

    def press(self, keys):
        moves = [self.view.press(self.scene, key) for key in keys.split()]
        return [move.text for move in moves if move]

    def click(self, names):
        moves = [self.view.click(self.scene, *self.corner(name)) for name in names.split()]
        return [move.text for move in moves if move]

    def corner(self, name):
        return self.squares.corner(to_square(SQUARES.index(name)))

    def showing(self, sign):
        """Return the squares whose pictures hold a sign."""
        canvas = self.paint()
        return {name for name in SQUARES if sign in str(canvas.crop(*self.corner(name), 5, 2))}

    def holdings(self):
        return [self.view.holdings(self.scene, seat) for seat in (0, 1)]


def test_the_cursor_picks_a_piece_and_its_target_from_either_side():
    assert Player().press("enter up up enter") == ["e2e4"]
    assert Player("e4").press("right enter up up space") == ["d7d5"]


def test_clicks_pick_a_piece_change_it_and_move_it():
    assert Player().click("e7 e5 e2 g1 g4 f3 g1 f3") == ["g1f3"]


def test_choosing_the_king_and_then_the_rook_castles():
    assert Player(fen="4k3/8/8/8/8/8/8/R3K2R w KQ").click("e1 a1") == ["e1c1"]


def test_typed_moves_are_marked_strongly_once_only_one_is_left():
    player = Player()
    player.scene = replace(player.scene, typed="N", candidates=("g1f3", "g1h3"))
    assert (player.showing(":"), player.showing("/")) == ({"g1", "f3", "h3"}, set())
    player.scene = replace(player.scene, typed="Nf3", candidates=("g1f3",))
    assert (player.showing(":"), player.showing("/")) == (set(), {"g1", "f3"})


@pytest.mark.parametrize(
    ("text", "squares"), [("Nf6", {"f6"}), ("G8F6", {"g8", "f6"}), ("0-0-0", {"e8", "c8"})]
)
def test_out_of_turn_the_squares_that_text_names_are_marked(text, squares):
    player = Player("e4")
    player.scene = Scene(player.match.state_at(0), own_seats=(1,), typed=text)
    assert player.showing("/") == squares
    player.scene = replace(player.scene, typed="", premove=text)
    assert player.showing("{") == squares


def test_a_premove_may_take_back_on_ones_own_square_castle_or_promote():
    player = Player()
    state = Player(fen="7k/P7/8/8/8/5N2/7P/R3K2R b K").match.state
    player.scene = Scene(state, (0,), own_seats=(0,), is_premove=True)
    assert player.click("f3 h2 e1 g1 e1 h1 a7 b8 b7") == ["f3h2", "e1g1", "e1g1", "a7b8n"]
    assert player.click("e1 c1 f3 f4 h8 h7") == []


@pytest.mark.parametrize(("kind", "steps"), [("q", 0), ("n", 1), ("r", 2), ("b", 3)])
def test_a_pawn_becomes_any_piece_by_any_means(kind, steps):
    move, player = [f"a7a8{kind}"], Player(fen=PROMOTES)
    assert player.click("a7 a8") == []
    assert f"a{8 - steps}" in player.showing(kind.upper())
    assert player.press(f"{kind} escape") == []
    assert player.click(f"a7 a8 a{8 - steps}") == move
    assert player.click("a7 a8") + player.press("down " * steps + "enter") == move
    player.scene = replace(player.scene, hint=move[0])
    assert player.press("enter enter") == move


def test_every_mark_shows_without_colour():
    player = Player("e4 e5 Nf3 d6 Bb5")
    assert player.showing("!") == {"e8"}
    assert "In check!" in player.holdings()
    assert player.showing("'") == {"f1", "b5"}
    player.click("b8")
    assert player.showing("o") == {"c6", "d7"}
    player.scene = replace(player.scene, hint="c7c6")
    assert player.showing("[") == {"c6"}
    player.press("escape down")
    assert player.showing("*") == {"c7", "c6"}


def test_your_side_is_at_the_bottom_until_you_flip_the_board():
    player = Player("e4")
    assert str(player.paint()).split()[:9] == [*"hgfedcba", "1"]
    player.view.is_flipped = True
    assert str(player.paint()).split()[:9] == [*"abcdefgh", "8"]


def test_captured_material_is_beside_the_board():
    player = Player("e4 d5 exd5 Qxd5 Nc3 Qxa2 Rxa2")
    assert player.holdings() == ["Q P", "PP"]
    assert [player.view.standing(player.scene, seat) for seat in (0, 1)] == ["+8", ""]


def test_a_piece_slides_but_nothing_does_when_a_player_resigns():
    player = Player(fen="7k/8/8/8/8/8/8/R1K5 w")
    before = player.match.state
    player.match.play("Ra7")
    after, places = player.match.state, []
    for progress in (0, 0.3, 1):
        player.scene = Scene(after, before=before, progress=progress)
        places += player.showing("R")
    assert places == ["a1", "a4", "a7"]
    assert player.view.duration(before, after) > 0
    assert player.view.duration(after, player.match.game.leave(after, 1)) == 0


@pytest.mark.parametrize("room", [(0, 0), (20, 5), (30, 10), ROOM, (92, 37), (160, 57)])
@pytest.mark.parametrize("look", [PLAIN, Look(built_in(), ascii=True), Look(built_in())])
def test_the_board_fits_its_room_and_is_ascii_where_it_must_be(room, look):
    player = Player("e4 e5 Nf3 d6 Bb5", look)
    player.click("b8")
    canvas = player.view.paint(player.scene, *room)
    assert canvas.width <= room[0]
    assert room[1] * 0.8 <= canvas.height <= room[1]
    assert not look.ascii or ("".join([str(canvas), *player.holdings()])).isascii()


@pytest.mark.parametrize("size", SIZES)
def test_each_piece_has_a_shape_of_its_own_within_its_square(size):
    shapes = {shape(kind, *size) for kind in "pnbrqk"}
    assert len(shapes) == 6
    assert not any(block.char.isalpha() for blocks in shapes for block in blocks)
    assert all(0 < x < size[0] - 1 and y < size[1] for blocks in shapes for x, y, *_ in blocks)


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.EXTENDED, Depth.BASIC])
@pytest.mark.parametrize("theme", load_themes(None).palettes)
def test_both_sides_stand_out_on_both_squares_in_every_theme(theme, depth):
    look = Look(built_in(theme), depth)
    plain = shade(look, True), shade(look, False)
    assert len({reduce_colour(colour, look) for colour in (*plain, WHITE, BLACK)}) == 4
    if look.blends:
        papers = {shade(look, is_light, mark) for is_light in (True, False) for mark in Mark}
        shown = [reduce_colour(paper, look).get_truecolor().hex for paper in papers]
        assert len(set(shown)) == len(papers)
        # The 256 have few middle tones, and the paler ones suit black pieces better.
        assert min(contrast(paper, WHITE) for paper in shown) > (2.8 if depth is Depth.TRUE else 2)
        assert min(contrast(paper, BLACK) for paper in shown) > 3
