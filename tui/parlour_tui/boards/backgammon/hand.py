"""What a player has under way in one turn: the cursor, a chequer in hand, and the steps made."""

from contextlib import suppress

from parlour.core.errors import IllegalMove
from parlour.games.backgammon.game import DOUBLE, DROP, ROLL, TAKE
from parlour.games.backgammon.notation import PASS, read_hops, steps_of
from parlour.games.backgammon.position import BAR
from parlour.games.backgammon.state import Phase, State
from parlour_tui.boards.backgammon.draft import Draft
from parlour_tui.boards.backgammon.layout import Spot

UNDO, DONE, FOLLOW = "undo", "done", "follow"


class Hand:
    """One turn's input. Points are as the mover counts them, and a finished move is returned."""

    def __init__(self, state: State, hint: str | None = None) -> None:
        self.state, self.hint = state, hint
        self.draft = Draft.begin(state)
        self.held: int | None = None
        """The point whose chequer has been picked up."""
        self.cursor = max(self.draft.starts, default=None)
        self.focus = ROLL if state.phase is Phase.CUBE else None
        """The button that Enter presses. A double has none, so a stray Enter cannot answer it."""
        if hint:
            self.focus = FOLLOW if state.dice else hint

    @property
    def buttons(self) -> tuple[str, ...]:
        """Those that can be pressed now."""
        if self.state.phase is not Phase.PLAY:
            return (ROLL, DOUBLE) if self.state.phase is Phase.CUBE else (TAKE, DROP)
        if self.draft.steps:
            return (UNDO, DONE) if self.draft.is_whole else (UNDO,)
        return (FOLLOW,) if self.hint else ()

    @property
    def stops(self) -> list[int]:
        """The points that the cursor can rest on."""
        return [*self.draft.starts] if self.held is None else [*self.draft.landings(self.held)]

    def act(self) -> str | None:
        """Press the button in focus, or else pick up or put down at the cursor."""
        if self.focus:
            return self.press(self.focus)
        if self.cursor is not None:
            self.touch(self.cursor)
        is_stuck = self.state.dice and not (self.draft.starts or self.draft.steps)
        return PASS if is_stuck else None  # A table makes that move itself, but analysis does not.

    def press(self, button: str) -> str | None:
        """Answer a button."""
        if button == UNDO:
            self.go_on(self.draft.earlier or self.draft, self.draft.steps[-1].start)
        elif button == FOLLOW:
            self.go_on(Draft.begin(self.state).after(steps_of(self.hint or "")) or self.draft)
        else:
            return self.draft.move if button == DONE else button
        return None

    def touch(self, point: int) -> None:
        """Pick up a chequer, or put it down. One that is touched again plays the higher die."""
        landings = {} if self.held is None else self.draft.landings(self.held)
        if point == self.held or point in landings:
            self.go_on(landings.get(point) or next(iter(landings.values())), self.held)
        elif point in self.draft.starts:
            self.held, self.focus = point, None
            self.cursor = self.stops[0]
        else:
            self.go_on(self.draft, self.held)

    def back(self) -> None:
        """Put back the chequer in hand, or else take back a step."""
        if self.held is not None:
            self.go_on(self.draft, self.held)
        elif self.draft.steps:
            self.press(UNDO)

    def steer(self, across: int, down: int, is_near: bool) -> None:
        """Move the cursor. Going across visits every stop, so that none is out of reach."""
        if self.cursor is None:
            if across and self.buttons:
                self.focus = self.buttons[-1 if across > 0 else 0]
            return
        here, self.focus = Spot.of(self.cursor, is_near), None
        stops = sorted((Spot.of(n, is_near) for n in self.stops), key=lambda s: (not s.is_top, s))
        if across:
            spot = stops[(stops.index(here) + across) % len(stops)]
        else:
            row = [each for each in stops if each.is_top == (down < 0)]
            spot = min(row, key=lambda each: abs(each.column - here.column), default=here)
        self.cursor = spot.point(is_near)

    def go_on(self, draft: Draft, near: int | None = None) -> None:
        """Stand at another draft, with nothing in hand and the cursor `near` a point."""
        self.draft, self.held, self.focus = draft, None, DONE if draft.is_whole else None
        self.cursor = min(draft.starts, key=lambda n: abs(n - (near or BAR)), default=None)

    def after_typing(self, text: str) -> Draft | None:
        """Return the draft with the typed steps too, or else with the whole play that they are."""
        with suppress(IllegalMove):
            if hops := read_hops(text):
                afresh = Draft.begin(self.state).after(hops)
                return self.draft.after(hops) or (afresh if afresh and afresh.is_whole else None)
        return None
