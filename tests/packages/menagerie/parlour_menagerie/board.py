"""Two rows of cards. A number picks one up, Enter lays it, and Esc puts it back."""

from parlour.core.game import HIDDEN
from parlour_menagerie.rules import BEASTS, HAND
from parlour_tui.boards.view import BoardView, KeyHint, Move
from parlour_tui.drawing.canvas import Canvas, Pen

ACROSS, DOWN = 10, 7
NUMBERS = "1234"


class MenagerieView(BoardView):
    picked = None

    def paint(self, scene, width, height):
        look = self.look
        back = look.palette.game_colour("card-back", look.palette.frame)
        canvas = Canvas(ACROSS * HAND, 2 * DOWN, look.plain)
        for seat, hand in enumerate(scene.state.hands):
            for place, card in enumerate(hand):
                x, y = ACROSS * place, DOWN * seat
                if card == HIDDEN:
                    canvas.fill(x, y, ACROSS - 1, DOWN - 2, Pen(back), look.glyph("▒", "#"))
                    continue
                canvas.fill(x, y, ACROSS - 1, DOWN - 2, look.chip(self.seat_colour(seat)))
                canvas.text(
                    x + 1, y, str(BEASTS.index(card) + 1), look.chip(self.seat_colour(seat))
                )
                canvas.text(x + 2, y + 2, card, look.chip(self.seat_colour(seat)))
                mark = {scene.sealed: "laid", self.picked: "picked"}.get(card, "")
                canvas.text(x + 1, y + DOWN - 2, mark, Pen(look.palette.accent))
        return canvas

    def claims(self, scene, key):
        return key == "escape" and self.picked is not None

    def press(self, scene, key):
        picked, self.picked = self.picked, None
        for seat in scene.seats[:1]:
            if key == "enter" and picked:
                return Move(seat, picked)
            self.picked = dict(zip(NUMBERS, scene.state.hands[seat], strict=False)).get(key)
        return None

    def keys(self, scene):
        return KeyHint("1-4", "pick"), KeyHint("Enter", "lay")

    def standing(self, scene, seat):
        return str(self.game.score(scene.state, seat))
