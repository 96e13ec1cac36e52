"""The table as a whole, and what keys and clicks do at it."""

from collections.abc import Sequence
from contextlib import suppress

from parlour.core.errors import IllegalMove
from parlour.games.spades.cards import HAND, PACK, read_card
from parlour.games.spades.game import BIDS, Spades
from parlour.games.spades.state import SEATS, Deal, Play, State
from parlour_tui.boards.spades import furniture
from parlour_tui.boards.spades.cards import (
    Finish,
    arranged,
    paint_fan,
    paint_miniature,
    paint_played,
    paint_small_hand,
)
from parlour_tui.boards.spades.furniture import Badge
from parlour_tui.boards.spades.geometry import Region
from parlour_tui.boards.spades.layout import CORNER, NEAR, Layout, layout_for
from parlour_tui.boards.view import DIRECTIONS, BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour
from parlour_tui.drawing.look import Look

# In seconds: a card's flight, and how long a whole trick and a deal's hands stay to be looked at.
_FLIGHT, _TRICK_SHOWN, _DEAL_SHOWN = 0.22, 1.2, 10.0
_USUAL_BID = "3"


class SpadesView(BoardView[Spades, State]):
    """A card table. The viewer sits nearest, and a watcher sits behind the first seat."""

    def __init__(self, game: Spades, look: Look, names: Sequence[str]) -> None:
        super().__init__(game, look, names)
        self._picked: str | None = None
        self._hint: str | None = None
        self._places: dict[str, Region] = {}

    # Painting

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        layout, self._places = layout_for(width, height), {}
        if scene.before and self.game.is_between_deals(scene.before):
            scene = Scene(scene.before, own_seats=scene.own_seats)  # The next deal waits its turn.
        canvas, deal = furniture.paint_table(self.look, layout).copy(), scene.state.deal
        if layout.is_cramped and deal:
            paint_miniature(canvas, self.look, layout, deal, _near(scene))
            return canvas
        sides = [self._badge(_near(scene)), self._badge(_near(scene) + 1)]
        for x, badge in zip((0, canvas.width - CORNER), sides, strict=True):
            furniture.paint_score(canvas, self.look, x, badge, scene.before or scene.state)
        self._paint_players(canvas, layout, scene)
        if deal is None:
            furniture.paint_notice(canvas, self.look, layout, ["Spades", f"to {self.game.target}"])
        elif _is_scored(scene):
            furniture.paint_sheet(canvas, self.look, layout, sides, scene.state)
        elif deal.is_bidding:
            self._paint_bidding(canvas, layout, scene, deal)
        else:
            self._paint_trick(canvas, layout, scene, deal)
        self._paint_hand(canvas, layout, scene)
        return canvas

    def duration(self, before: State, after: State) -> float:
        if self.game.is_between_deals(before):
            return _DEAL_SHOWN
        if not (after.deal and after.deal.plays) or after.leaver is not None:
            return 0.0
        if not after.deal.trick:
            return _TRICK_SHOWN
        return _FLIGHT * (2 if _swept(after.deal) else 1)

    def _paint_players(self, canvas: Canvas, layout: Layout, scene: Scene[State]) -> None:
        for place, room in enumerate(layout.plates):
            seat = (_near(scene) + place) % len(SEATS)
            badge, name, cards = self._badge(seat), self.names[seat], _hand(scene, seat)
            furniture.paint_plate(canvas, self.look, room, badge, name, scene.state.deal, seat)
            if place != NEAR:
                # Backs tell little, so only as many show as there is room for.
                cards = cards[: layout.most_backs(place)] if None in cards else cards
                at = layout.small_hand(place, len(cards))
                paint_small_hand(canvas, self.look, at, layout.small, cards)

    def _paint_bidding(
        self, canvas: Canvas, layout: Layout, scene: Scene[State], deal: Deal
    ) -> None:
        is_asked = _is_to_bid(scene)
        note = (
            "Your bid?" if scene.seats else f"{deal.contract(0) + deal.contract(1)} of {HAND} bid"
        )
        furniture.paint_notice(canvas, self.look, layout, [f"Deal {scene.state.number}", note])
        if is_asked:
            self._places = furniture.paint_bids(canvas, self.look, layout, self._lit(scene))

    def _paint_trick(self, canvas: Canvas, layout: Layout, scene: Scene[State], deal: Deal) -> None:
        """Paint the trick. A lead first sends the last one to its taker, and a card flies in."""

        def paint(play: Play, towards: int, share: float, finish: Finish = Finish.PLAIN) -> None:
            spot = layout.spot((play.seat - _near(scene)) % len(SEATS))
            chair = layout.chair((towards - _near(scene)) % len(SEATS))
            paint_played(
                canvas, self.look, spot.towards(chair, share**2), layout.card, play.card, finish
            )

        flights = 2.0
        if scene.before and (seconds := self.duration(scene.before, scene.state)):
            flights = scene.progress * seconds / _FLIGHT - bool(_swept(deal))
        if flights < 0:
            for play in _swept(deal):
                paint(play, deal.trick[0].seat, 1 + flights)
            return
        for play in deal.on_table:
            has_lost = flights >= 2 and not deal.trick and play.seat != deal.seat
            away = max(1 - flights, 0) if play == deal.plays[-1] else 0
            paint(play, play.seat, away, Finish.DULL if has_lost else Finish.PLAIN)

    def _paint_hand(self, canvas: Canvas, layout: Layout, scene: Scene[State]) -> None:
        cards = _hand(scene, _near(scene))
        lit, allowed = self._lit(scene), self._choices(scene)
        is_choosing = bool(scene.seats) and not _is_to_bid(scene)

        def finish(card: int | None) -> Finish:
            if card is not None and PACK[card] in lit:
                return Finish.LIT
            is_barred = is_choosing and card is not None and PACK[card] not in allowed
            return Finish.DULL if is_barred else Finish.PLAIN

        places = paint_fan(canvas, self.look, layout, [(card, finish(card)) for card in cards])
        if scene.own_seats and not (_is_to_bid(scene) or _is_scored(scene)):
            self._places = {
                PACK[c]: at for c, at in zip(cards, places, strict=True) if c is not None
            }

    def _lit(self, scene: Scene[State]) -> set[str]:
        """Return the moves to pick out: what is typed, what waits, or what the cursor is on."""
        if scene.typed:
            return set(scene.candidates)
        if scene.premove:
            with suppress(IllegalMove):
                return {PACK[read_card(scene.premove)]}
            return {scene.premove.lower().replace("nil", "0")}
        return {picked} if (picked := self._cursor(scene)) else set()

    def _badge(self, seat: int) -> Badge:
        return Badge(seat % 2, self.token(seat), self.seat_colour(seat))

    def token(self, seat: int) -> str:
        return super().token(seat % 2)

    def seat_colour(self, seat: int) -> Colour:
        return self.look.palette.seat(seat % 2 * 2)

    def standing(self, scene: Scene[State], seat: int) -> str:
        return str(self.game.score(scene.before or scene.state, seat))

    # Keys and clicks

    def press(self, scene: Scene[State], key: str) -> Move | None:
        choices, picked = self._choices(scene), self._cursor(scene)
        across, down = DIRECTIONS.get(key, (0, 0))
        if key == "escape" or not (scene.seats and choices):
            self._picked = None
        elif picked and key in ("enter", "space"):
            return self._make(scene, picked)
        elif picked is None:
            self._picked = _USUAL_BID if _is_to_bid(scene) else choices[-1 if across < 0 else 0]
        else:
            step = across + (down * len(BIDS) // 2 if _is_to_bid(scene) else 0)
            self._picked = choices[(choices.index(picked) + step) % len(choices)]
        return None

    def claims(self, scene: Scene[State], key: str) -> bool:
        return key == "escape" and self._picked is not None and not scene.premove

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        self.drag(scene, x, y)
        return None

    def drag(self, scene: Scene[State], x: int, y: int) -> None:
        self._picked = self._move_at(x, y)

    def drop(self, scene: Scene[State], x: int, y: int) -> Move | None:
        move = self._move_at(x, y)
        return self._make(scene, move) if move and scene.seats else None

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        return KeyHint("←→", "pick"), KeyHint("Enter", "bid" if _is_to_bid(scene) else "play")

    def example(self, scene: Scene[State]) -> str:
        return _USUAL_BID if _is_to_bid(scene) else "QS"

    def _choices(self, scene: Scene[State]) -> Sequence[str]:
        """Return what the viewer could do next, in turn or out of it, from left to right."""
        deal, seat = scene.state.deal, _near(scene)
        if deal is None or not scene.own_seats:
            return ()
        if _is_to_bid(scene):
            return BIDS
        is_due = deal.seat == seat or (deal.trick and all(p.seat != seat for p in deal.trick))
        cards = arranged(deal.playable(seat) if is_due else deal.held(seat), 0)
        return [PACK[card] for card in cards if card is not None]

    def _cursor(self, scene: Scene[State]) -> str | None:
        """Return what Enter would play: what was picked or hinted, or the only legal card."""
        if scene.hint and scene.hint != self._hint:
            self._picked = scene.hint
        self._hint, choices = scene.hint, self._choices(scene)
        if self._picked not in choices:
            self._picked = None
        is_forced = len(choices) == 1 and scene.seats and not scene.is_premove
        return choices[0] if is_forced else self._picked

    def _make(self, scene: Scene[State], move: str) -> Move:
        self._picked = None
        return Move(scene.seats[0], move)

    def _move_at(self, x: int, y: int) -> str | None:
        return next((move for move, at in self._places.items() if at.contains(x, y)), None)


def _near(scene: Scene[State]) -> int:
    return next(iter(scene.own_seats), NEAR)


def _is_to_bid(scene: Scene[State]) -> bool:
    deal = scene.state.deal
    return bool(deal and scene.own_seats and deal.bids[_near(scene)] is None)


def _is_scored(scene: Scene[State]) -> bool:
    """Whether a deal has ended, and its last trick has been shown."""
    return bool(scene.state.deal and scene.state.deal.is_done and not scene.before)


def _hand(scene: Scene[State], seat: int) -> list[int | None]:
    """Return the cards that a seat has left, or once the deal is scored, all that it had."""
    if (deal := scene.state.deal) is None:
        return []
    if _is_scored(scene):
        return arranged(deal.hands[seat], HAND)
    return arranged(deal.held(seat), deal.count(seat))


def _swept(deal: Deal) -> tuple[Play, ...]:
    """Return the trick that the latest card has cleared from the table, if it was a lead."""
    return deal.plays[-len(SEATS) - 1 : -1] if len(deal.trick) == 1 else ()
