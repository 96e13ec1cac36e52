"""Shows a match of backgammon, and turns keys, clicks and typing into its moves."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from parlour.core.errors import IllegalMove
from parlour.core.text import counted
from parlour.games.backgammon.game import CUBE_MOVES, Backgammon
from parlour.games.backgammon.notation import find_play, spell, steps_of
from parlour.games.backgammon.plain import SIGNS
from parlour.games.backgammon.position import BAR, Play, Position, pips, shift, to_play
from parlour.games.backgammon.state import Event, Phase, Played, State
from parlour.games.backgammon.words import KINDS
from parlour_tui.boards.backgammon import picture
from parlour_tui.boards.backgammon.draft import Draft
from parlour_tui.boards.backgammon.hand import DONE, Hand
from parlour_tui.boards.backgammon.inks import inks_for
from parlour_tui.boards.backgammon.layout import Layout, Spot
from parlour_tui.boards.backgammon.middle import Middle
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.view import DIRECTIONS, BoardView, KeyHint, Move, Scene
from parlour_tui.drawing.canvas import Canvas, Colour

_ROLL_SECONDS, _STEP_SECONDS, _PASS_SECONDS, _WIN_SECONDS = 0.35, 0.3, 0.9, 2.5
_TUMBLES = (2, 5), (6, 3), (4, 1), (3, 2)
_IN_THE_AIR = 0.75
"""The share of a step's time before it lands. The rest is a pause, so that steps can be counted."""
_BACK = "escape", "backspace"
_BEGUN = re.compile(r"(?i)(?:^|\s)(bar|[0-9]{1,2})[-/]?[a-z0-9]*$")


class BackgammonView(BoardView[Backgammon, State]):
    """The board from the side of this keyboard's first seat, or else from the first seat's."""

    can_flip = True
    layout = Layout.fit(0, 0)
    _hand: Hand | None = None
    _made: State | None = None
    """The state whose play this keyboard has made, and so need not be shown again."""
    _buttons: Sequence[tuple[str, range]] = ()

    # Painting

    def paint(self, scene: Scene[State], width: int, height: int) -> Canvas:
        self.layout, state = Layout.fit(width, height), scene.state
        if (before := scene.before) and scene.progress < 1:
            seconds = scene.progress * self.duration(before, state)
            if state.event is Event.PLAYED and state.last and seconds < self._moving(before, state):
                return self._paint_motion(scene, before, state.last, seconds / _STEP_SECONDS)
        hand = self._hand_for(scene)
        draft = self._shown(hand, scene.typed) if hand else Draft.begin(state)
        marks = self._marks(scene, hand, draft)
        canvas = self._paint_board(scene, state, draft.position, draft.steps, marks)
        self._paint_middle(Middle(canvas, self.layout, self.look), scene, hand, draft)
        return canvas

    def duration(self, before: State, after: State) -> float:
        if after.event in (Event.OPENED, Event.ROLLED):
            return _ROLL_SECONDS
        is_pass = after.event is Event.PLAYED and after.last and not after.last.steps
        rest = _WIN_SECONDS if after.phase is Phase.OPENING else _PASS_SECONDS if is_pass else 0
        return self._moving(before, after) + rest

    def _moving(self, before: State, after: State) -> float:
        is_shown = after.event is Event.PLAYED and before != self._made
        return _STEP_SECONDS * len(after.last.steps) if is_shown and after.last else 0

    def _paint_board(
        self,
        scene: Scene[State],
        state: State,
        position: Position,
        steps: Play,
        marks: dict[Spot, Mark],
    ) -> Canvas:
        """Paint the roller's `steps`, or if there are none, mark the play before."""
        near, seat = self._near(scene), state.seat
        stacks = picture.stacks_of(position, seat, near)
        if not steps and state.last and state is scene.state:
            steps, seat = state.last.steps, 1 - seat
        starts, ends = shift(steps)
        for point in starts:
            marks[Spot.of(point, seat == near)] |= Mark.LAST
        for point, moved in ends.items():
            if stack := stacks.get(spot := Spot.of(point, seat == near)):
                stacks[spot] = stack._replace(moved=moved)
        numbered = next(iter(scene.seats or scene.own_seats), state.mover)
        canvas = picture.paint_board(stacks, marks, numbered == near, self.layout, self.look)
        picture.paint_cube(canvas, state, near, self.layout, self.look)
        return canvas

    def _paint_motion(self, scene: Scene[State], state: State, play: Played, at: float) -> Canvas:
        position, (start, end) = play.before.after(play.steps[: int(at)]), play.steps[int(at)]
        own = [count - (point == start) for point, count in enumerate(position.own)]
        lifted, is_near = position._replace(own=tuple(own)), state.seat == self._near(scene)
        canvas = self._paint_board(scene, state, lifted, (), {})
        Middle(canvas, self.layout, self.look).dice(
            is_near, state.seat, play.dice, to_play(play.dice)
        )
        ends = {Spot.of(point, is_near): own[point] for point in (start, end)}
        share = min(at % 1 / _IN_THE_AIR, 1)
        picture.paint_moving(canvas, ends, share, state.seat, self.layout, self.look)
        return canvas

    def _paint_middle(
        self, middle: Middle, scene: Scene[State], hand: Hand | None, draft: Draft
    ) -> None:
        state, near = scene.state, self._near(scene)
        is_right, last = state.mover == near, state.last
        buttons = hand.buttons if hand and not scene.typed else ()
        if state.win and state.phase is Phase.OPENING:
            seat, kind = state.win
            middle.say(seat == near, f"{SIGNS[seat]} wins {counted(kind * state.cube, 'point')}")
            middle.say(seat != near, f"{KINDS[kind].capitalize()}!" if kind > 1 else "")
        elif state.phase is Phase.DOUBLED:
            middle.say(not is_right, f"Doubled to {2 * state.cube}")
        elif last and not (buttons and state.dice):
            middle.dice(not is_right, 1 - state.seat, last.dice, ())
            if not last.steps and not (state.dice or buttons):
                middle.say(is_right, "No move")
        if state.dice:
            is_falling = scene.before and scene.progress < _IN_THE_AIR
            dice = _TUMBLES[int(scene.progress * 5)] if is_falling else state.dice
            middle.dice(is_right, state.seat, dice, dice if is_falling else draft.left)
        side = is_right != bool(state.dice)
        self._buttons = [*middle.buttons(side, buttons, hand.focus if hand else None).items()]

    def _marks(self, scene: Scene[State], hand: Hand | None, draft: Draft) -> dict[Spot, Mark]:
        marks: dict[int, Mark] = defaultdict(lambda: Mark.NONE)
        if scene.hint and scene.hint not in CUBE_MOVES and not draft.steps:
            starts, ends = shift(steps_of(scene.hint))
            marks |= dict.fromkeys(starts, Mark.HINT) | dict.fromkeys(ends, Mark.TARGET)
        if hand:
            held = _begun(scene.typed, hand) if scene.typed else hand.held
            for point in draft.landings(held) if held in draft.starts else ():
                marks[point] |= Mark.TARGET
            for point in draft.starts:
                marks[point] |= Mark.CHOSEN if point == held else Mark.CANDIDATE
            if hand.cursor is not None and not (scene.typed or hand.focus):
                marks[hand.cursor] |= Mark.CURSOR
        is_near = scene.state.seat == self._near(scene)
        return defaultdict(lambda: Mark.NONE, {Spot.of(n, is_near): marks[n] for n in marks})

    def _shown(self, hand: Hand, text: str) -> Draft:
        """Return the draft with as much of what is being typed as makes sense."""
        return hand.after_typing(text) or hand.after_typing(text.rpartition(" ")[0]) or hand.draft

    # Input

    def press(self, scene: Scene[State], key: str) -> Move | None:
        if not (hand := self._hand_for(scene)):
            return None
        if key in DIRECTIONS:
            hand.steer(*DIRECTIONS[key], scene.state.seat == self._near(scene))
        elif key in _BACK:
            hand.back()
        return self._move(hand, hand.act() if key in ("enter", "space") else None)

    def claims(self, scene: Scene[State], key: str) -> bool:
        if not (hand := self._hand_for(scene)):
            return False
        if key in _BACK:
            return hand.held is not None or bool(hand.draft.steps)
        return key == "enter" and hand.focus == DONE

    def click(self, scene: Scene[State], x: int, y: int) -> Move | None:
        if not (hand := self._hand_for(scene)):
            return None
        if 0 < y - self.layout.depth <= self.layout.band:
            pressed = [word for word, columns in self._buttons if x in columns]
            if pressed and pressed[0] in hand.buttons:
                return self._move(hand, hand.press(pressed[0]))
        if scene.state.dice and (point := self._point_at(scene, x, y)) is not None:
            hand.touch(point)
        return None

    def drop(self, scene: Scene[State], x: int, y: int) -> Move | None:
        hand, point = self._hand_for(scene), self._point_at(scene, x, y)
        if hand and hand.held is not None and point is not None and point in hand.stops:
            hand.touch(point)
        return None

    def enter(self, scene: Scene[State], text: str) -> Move | None:
        """A whole play is made at once. Anything less stays on the board, to be confirmed."""
        if not (hand := self._hand_for(scene)) or not scene.state.dice:
            return super().enter(scene, text)
        draft, made = hand.after_typing(text), hand.draft.steps
        if draft and (made or not draft.is_whole):
            hand.go_on(draft)
            return None
        text = f"{spell(made)} {text}" if made else text
        with suppress(IllegalMove):
            return self._move(hand, spell(find_play(scene.state.position, scene.state.dice, text)))
        return Move(scene.state.seat, text)  # Its refusal will say why.

    def _hand_for(self, scene: Scene[State]) -> Hand | None:
        """Return the input of this turn, if it is this keyboard's. A new hint starts it afresh."""
        hand, state = self._hand, scene.state
        if scene.is_premove or state.mover not in scene.seats or state.win:
            return None
        if not hand or hand.state != state or scene.hint not in (None, hand.hint):
            hand = self._hand = Hand(state, scene.hint)
        return hand

    def _move(self, hand: Hand, move: str | None) -> Move | None:
        self._made = hand.state if move else self._made
        return Move(hand.state.mover, move) if move else None

    def _point_at(self, scene: Scene[State], x: int, y: int) -> int | None:
        spot = self.layout.spot_at(x, y)
        return spot.point(scene.state.seat == self._near(scene)) if spot else None

    def _near(self, scene: Scene[State]) -> int:
        return next(iter(scene.own_seats), 0) ^ self.is_flipped

    # Around the board

    def keys(self, scene: Scene[State]) -> Sequence[KeyHint]:
        hand = self._hand_for(scene)
        focus = hand.focus if hand else None
        keys = [KeyHint("Enter", "confirm" if focus == DONE else focus or "move")]
        keys += [KeyHint("Esc", "take back")] if self.claims(scene, "escape") else []
        is_doubled = hand and hand.state.phase is Phase.DOUBLED and not focus
        return [KeyHint("←→", "take or drop")] if is_doubled else [*keys, KeyHint("←→", "choose")]

    def example(self, scene: Scene[State]) -> str:
        hand = self._hand_for(scene)
        return hand.buttons[0] if hand and not hand.state.dice else "13/8"

    def token(self, seat: int) -> str:
        return SIGNS[seat]

    def seat_colour(self, seat: int) -> Colour:
        return inks_for(self.look).chequers[seat]

    def standing(self, scene: Scene[State], seat: int) -> str:
        state = scene.before or scene.state
        goal = "" if state.phase is Phase.OVER else f"/{state.points}"
        return f"{state.scores[seat]}{goal}" if state.points > 1 else ""

    def holdings(self, scene: Scene[State], seat: int) -> str:
        state, hand = scene.before or scene.state, self._hand_for(scene)
        position = hand.draft.position if hand else state.position
        return counted(pips(position.own if seat == state.seat else position.other), "pip")


def _begun(text: str, hand: Hand) -> int | None:
    """Return the point of a step that is typed only in part, such as "13/"."""
    if hand.after_typing(text) or not (found := _BEGUN.search(text)):
        return None
    return int(found[1]) if found[1].isdecimal() else BAR
