"""The replay viewer, and its keys."""

import time
from collections.abc import Awaitable
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from parlour.bots.review import can_review
from parlour.core.match import Match
from parlour.core.text import counted
from parlour.games.catalog import find_listing
from parlour_tui.boards.view import DIRECTIONS, KeyHint, view_for
from parlour_tui.screens.context import UserContext, telling_refusals
from parlour_tui.screens.help import HelpDialog
from parlour_tui.screens.lobby.rows import title_of
from parlour_tui.screens.replay.chances import WinChances
from parlour_tui.screens.replay.pane import ReplayPane
from parlour_tui.screens.replay.playhead import Playhead
from parlour_tui.screens.replay.review import Reviewed
from parlour_tui.screens.replay.steps import Steps
from parlour_tui.screens.saving import ask_to_save
from parlour_tui.screens.study.explore import ExploreScreen
from parlour_tui.widgets.footer import Footer, Mood, StatusLine
from parlour_tui.widgets.frames import FRAME_SECONDS, Frames
from parlour_tui.widgets.surface import SurfaceScreen

T = TypeVar("T")

_LONGEST_NUMBER = 9
_KEYS = (
    KeyHint("Space", "Play, or pause"),
    KeyHint("← →", "Step back, or forward. The mouse wheel does too"),
    KeyHint("+ -", "Play faster, or slower"),
    KeyHint("0-9", "Type a move's number, and Enter goes there"),
    KeyHint("Home/End", "Go to the start, or the end"),
    KeyHint("PgUp/Dn", "Go a tenth of the game back, or forward"),
    KeyHint("Shift", "With the arrows, look around a board that does not fit"),
    KeyHint("C", "Continue from this move, as a new unrated game"),
    KeyHint("V", "Save the whole game"),
    KeyHint("Esc", "Close the replay"),
)
_ABOUT = "Click the track under the board, or drag along it, to go to any move."
_ABOUT_CHART = (
    "In the chart, each player's band is as thick as their chance of winning was, and a line marks"
    " the move in view. Where players have a choice, the chances are estimates."
)
_REVIEW_KEYS = (
    KeyHint("N B", "Go to the next marked move, or back to the one before"),
    KeyHint("T", "Try the position yourself, and have each move judged"),
)
_ABOUT_REVIEW = (
    "A move that gives away 5, 10 or 15 points of winning chance is marked ?!, ? or ??. Before such"
    " a move, the board shows the better one.",
    "A proven verdict rests on a search to the end of the game. Any other is an estimate.",
)


class ReplayScreen(SurfaceScreen[Match[Any] | None]):
    """Closes with None, or with a new match that goes on from the move in view."""

    AUTO_FOCUS = ""

    def __init__(self, context: UserContext, match: Match[Any], *, is_review: bool = False) -> None:
        super().__init__()
        self.context = context
        listing = find_listing(match.game.key)
        self._title = title_of(match.preset or listing.presets[0].name)
        self._steps = Steps(match)
        self._view = view_for(match.game, context.look, match.names)
        self._playhead = Playhead(self._steps, self._view.duration)
        self._review = Reviewed(self._steps, context.session) if is_review else None
        self._playhead.seek(self._steps.last * is_review)  # There the whole list of moves shows.
        self._may_review = match.is_over and can_review(match.game) and not is_review
        self._chances = self._review or (
            WinChances(self._steps, context.session.forecast) if listing.forecast else None
        )
        self._pane = ReplayPane(self._view, self._playhead, self._chances, self._press, self._seek)
        self._footer = Footer()
        self._frames = Frames(lambda: self.call_later(self._catch_up))
        self._notice: StatusLine | None = None
        self._typed: str | None = None
        """The digits so far, while the player types the number of a move."""
        self._saved_as: str | None = None

    def compose(self) -> ComposeResult:
        yield from (self._pane, self._footer)

    def on_mount(self) -> None:
        if self._chances:
            self._attempt(self._chances.work(self._frames.next_frame))
        self._catch_up()

    def on_unmount(self) -> None:
        self._frames.stop()

    def tell(self, text: str, mood: Mood = Mood.GOOD) -> None:
        """Show a message until the next key."""
        self._notice = StatusLine(text, mood)
        self._catch_up()

    async def ask(self, dialog: Screen[T]) -> T:
        """Pause, show a dialog, and return its answer."""
        self._playhead.pause()
        self._catch_up()
        return await self.app.push_screen_wait(dialog)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        is_sign = event.is_printable and event.key != "space"
        self._press((event.character or "").lower() if is_sign else event.key)

    def _press(self, key: str) -> None:
        if self.is_active:
            self._notice = None
            self._playhead.advance(time.monotonic())
            if not self._type(key):
                self._obey(key)
            self._catch_up()

    def _seek(self, step: int) -> None:
        self._notice = self._typed = None
        self._playhead.advance(time.monotonic())
        self._playhead.seek(step)
        self._frames.next_frame()  # A drag reports every column, and only the last matters.

    def _type(self, key: str) -> bool:
        """Take a key as part of a move's number, and return whether it was one."""
        typed, self._typed = self._typed, None
        if key.isascii() and key.isdigit():
            self._typed = ((typed or "") + key)[:_LONGEST_NUMBER]
        elif key == "g" or (typed is not None and key in (",", "backspace")):
            self._typed = (typed or "")[: -1 if key == "backspace" else None]
        elif typed and key == "enter":
            self._playhead.pause()
            self._playhead.seek(int(typed))
            if int(typed) > self._steps.last:
                self.tell(f"The game has only {counted(self._steps.last, 'move')}.", Mood.BAD)
        else:
            return typed is not None and key in ("enter", "escape")
        return True

    def _obey(self, key: str) -> None:
        playhead, now = self._playhead, time.monotonic()
        across, down = DIRECTIONS.get(key, (0, 0))
        tenth = max(self._steps.last // 10, 1)
        match key:
            case _ if across > 0:
                playhead.step_on(now, self.context.pace.factor)
            case _ if across < 0:
                playhead.pause()
                playhead.seek(playhead.step - 1)
            case _ if down:
                playhead.change_speed(-down)
            case "+" | "=" | "-":
                playhead.change_speed(-1 if key == "-" else 1)
            case "space" | "enter" | "p":
                playhead.pause() if playhead.is_playing else playhead.play(now)
            case "home" | "end":
                playhead.seek(0 if key == "home" else self._steps.last)
            case "pageup" | "pagedown":
                playhead.seek(playhead.step + (tenth if key == "pagedown" else -tenth))
            case "shift+left" | "shift+right" | "shift+up" | "shift+down":
                self._view.press(playhead.scene(), key.removeprefix("shift+"))
            case "i" if self._may_review:
                self._attempt(self._open_review())
            case "n" | "b" if self._review:
                self._go_to_fault(self._review, 1 if key == "n" else -1)
            case "t" if self._review:
                self._explore()
            case "c":
                self._continue()
            case "v" | "ctrl+s":
                self._attempt(self._save())
            case "?":
                self._attempt(self.ask(self._help()))
            case "escape" | "q" | "x":
                self.dismiss(None)

    def _continue(self) -> None:
        match = self._steps.branch(self._playhead.step)
        if match.is_over:
            self.tell("The game is over here. Step back, and then continue.", Mood.BAD)
        else:
            self.dismiss(match)

    async def _open_review(self) -> None:
        if branch := await self.ask(ReplayScreen(self.context, self._steps.match, is_review=True)):
            self.dismiss(branch)

    def _go_to_fault(self, review: Reviewed, way: int) -> None:
        if (step := review.fault_from(self._playhead.step, way)) is None:
            self.tell("No move is marked" + (" yet." if review.review.progress < 1 else "."))
        else:
            self._playhead.pause()
            self._playhead.seek(step)

    def _explore(self) -> None:
        match = self._steps.branch(self._playhead.step)
        if match.is_over:
            self.tell("The game is over here. Step back, and then try.", Mood.BAD)
        else:
            self._attempt(self.ask(ExploreScreen(self.context, match)))

    async def _save(self) -> None:
        name = await ask_to_save(self, self._steps.match, self._saved_as)
        self._saved_as = name or self._saved_as

    def _help(self) -> HelpDialog:
        game = self._steps.match.game
        about = [_ABOUT, _ABOUT_CHART] if self._chances else [_ABOUT]
        if self._review:
            return HelpDialog(f"Review of {self._title}", _ABOUT_REVIEW, (*_REVIEW_KEYS, *_KEYS))
        return HelpDialog(f"Replay of {self._title}: {game.summary()}", about, _KEYS)

    def _attempt(self, work: Awaitable[object]) -> None:
        async def reporting() -> None:
            with telling_refusals(self.tell):
                await work

        self.run_worker(reporting(), description="replay")

    def _catch_up(self) -> None:
        playhead = self._playhead
        playhead.advance(time.monotonic())
        if self._chances:
            self._chances.want(playhead.settled_step)
        self._pane.update()
        self._footer.show(self._notice or self._status(), self._keys())
        if playhead.is_moving or (playhead.is_playing and playhead.seconds_left < FRAME_SECONDS):
            self._frames.next_frame()
        elif playhead.is_playing:
            self._frames.after(playhead.seconds_left)

    def _status(self) -> StatusLine:
        match, last = self._steps.match, self._steps.last
        if self._typed is not None:
            return StatusLine(f"Go to move {self._typed}_", Mood.CALLING, f"0 to {last:,}")
        step, title = self._playhead.settled_step, f"Replay of {self._title}"
        if step == last and match.result:
            has_faults = self._review and self._review.review.faults
            advice = ". Press N for the first marked move" * bool(has_faults)
            return StatusLine(match.result + advice, Mood.CALLING, title)
        if self._review and not self._playhead.is_playing:
            opening = StatusLine("Press N for the next marked move", Mood.CALLING)
            return self._review.status(step) or opening
        if not (step or self._playhead.is_playing):
            return StatusLine("Press Space to play, or → for one move", Mood.CALLING, title)
        story = self._steps.story(step)
        remarks = [remark.text for entry in story[-1:] for remark in entry.remarks]
        return StatusLine(" · ".join(remarks), aside=title)

    def _keys(self) -> list[KeyHint]:
        if self._typed is not None:
            return [KeyHint("Enter", "go"), KeyHint("Esc", "back")]
        reviewing = [KeyHint("N", "next fault"), KeyHint("B", "back"), KeyHint("T", "try it")]
        return [
            *(reviewing if self._review else ()),
            KeyHint("Space", "pause" if self._playhead.is_playing else "play "),
            KeyHint("←→", "step"),
            *[KeyHint("I", "review")] * self._may_review,
            KeyHint("Esc", "close"),
            KeyHint("C", "continue here"),
            KeyHint("V", "save"),
            KeyHint("G", "go to"),
            KeyHint("+-", "speed"),
            KeyHint("?", "help"),
        ]
