"""The replay viewer, and its commands."""

import time
from typing import Any

from textual import events
from textual.app import ComposeResult

from parlour.bots.review import can_review
from parlour.core.match import Match
from parlour.core.text import counted
from parlour.games.catalog import find_listing
from parlour.hall import Refused
from parlour_tui.boards.view import DIRECTIONS, KeyHint, view_for
from parlour_tui.commands.command import Shown, command
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.copying import copy_game
from parlour_tui.screens.help import Guide
from parlour_tui.screens.move_line import flip
from parlour_tui.screens.replay.chances import WinChances
from parlour_tui.screens.replay.pane import ReplayPane
from parlour_tui.screens.replay.playhead import Playhead
from parlour_tui.screens.replay.review import Reviewed
from parlour_tui.screens.replay.steps import Steps
from parlour_tui.screens.saving import ask_to_save
from parlour_tui.screens.shell import Presented, Shell
from parlour_tui.screens.study.analysis import AnalysisScreen
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.widgets.frames import FRAME_SECONDS, Frames
from parlour_tui.wording.tables import title_of
from parlour_tui.wording.verdicts import CAUTIOUS

_LONGEST_NUMBER = 9
_KEYS = (
    KeyHint("Space", "Play, or pause"),
    KeyHint("← →", "Step back, or forward. The mouse wheel does too"),
    KeyHint("↑ ↓", "Play faster, or slower"),
    KeyHint("0-9", "Type a move's number, and Enter goes there"),
    KeyHint("Home, End", "Go to the start, or the end"),
    KeyHint("Shift", "With the arrows, look around a board that does not fit"),
)
_ABOUT = "Click the track under the board, or drag along it, to go to any move."
_ABOUT_CHART = (
    "In the chart, each player's band is as thick as their chance of winning was, and a line marks"
    " the move in view. Where players have a choice, the chances are estimates."
)
_ABOUT_REVIEW = (
    "A move that gives away 5, 10 or 15 points of winning chance is marked ?!, ? or ??. Before such"
    " a move, the board shows the better one.",
    "A proven verdict rests on a search to the end of the game. Any other is an estimate.",
)
_ABOUT_DICE_REVIEW = (
    "A move that gives away 2, 4 or 6 points of the chance in its own game is marked ?!, ? or ??."
    " Before such a move, the board shows the better one. All verdicts are estimates.",
    "Luck is the chance of winning that a roll gave, beyond an average roll. Each player's sum is"
    " under their name. It has no part in accuracy.",
)


class ReplayScreen(Shell[Match[Any]]):
    """A finished game, move by move. It may close with a match that goes on from one of them."""

    def __init__(self, context: UserContext, match: Match[Any], *, is_review: bool = False) -> None:
        super().__init__(context)
        listing = find_listing(match.game.key)
        self._title = title_of(match.preset or listing.presets[0].name)
        self._steps = Steps(match)
        self.board = view_for(match.game, context.look, match.names)
        self._playhead = Playhead(self._steps, self.board.duration)
        self.reviewed = Reviewed(self._steps, context.session) if is_review else None
        self._playhead.seek(self._steps.last if is_review else 0)  # At the end, every move shows.
        self.may_review = match.is_over and can_review(match.game) and not is_review
        self._chances = self.reviewed or (
            WinChances(self._steps, context.session.forecast) if listing.forecast else None
        )
        self._pane = ReplayPane(self.board, self._playhead, self._chances, self.steer, self._seek)
        self._frames = Frames(self.wake)
        self._typed = ""
        """The digits so far, while the player types the number of a move."""
        self._saved_as: str | None = None

    def compose(self) -> ComposeResult:
        yield from (self._pane, self.footer)

    def on_mount(self) -> None:
        self.on_closing.callback(self._frames.stop)
        if self._chances:
            self.do_in_background(self._chances.work(self._frames.next_frame))

    def look_away(self) -> None:
        self._playhead.pause()
        self.wake()

    def present(self) -> Presented:
        playhead = self._playhead
        playhead.advance(time.monotonic())
        if self._chances:
            self._chances.want(playhead.settled_step)
        self._pane.update()
        if playhead.is_moving or (playhead.is_playing and playhead.seconds_left < FRAME_SECONDS):
            self._frames.next_frame()
        elif playhead.is_playing:
            self._frames.after(playhead.seconds_left)
        if self._typed:
            status = StatusLine(f"Go to a move, from 0 to {self._steps.last:,}", typed=self._typed)
            return Presented(status, [KeyHint("Enter", "go"), KeyHint("Esc", "cancel")], False)
        playing = KeyHint("Space", "pause" if playhead.is_playing else "play ")
        return Presented(
            self._status(), [*([] if self.reviewed else [playing]), KeyHint("←→", "step")]
        )

    def guide(self) -> Guide:
        if self.reviewed:
            caution = [CAUTIOUS] if self.reviewed.review.is_cautious else []
            about = _ABOUT_DICE_REVIEW if self.board.game.has_dice else _ABOUT_REVIEW
            return Guide(f"Review of {self._title}", [*caution, *about], _KEYS)
        title = f"Replay of {self._title}: {self._steps.match.game.summary()}"
        return Guide(title, [_ABOUT, _ABOUT_CHART] if self._chances else [_ABOUT], _KEYS)

    def take_key(self, event: events.Key) -> bool:
        key, (typed, self._typed) = event.key, (self._typed, "")
        self._playhead.advance(time.monotonic())
        if key.isascii() and key.isdigit():
            self._typed = (typed + key)[:_LONGEST_NUMBER]
        elif typed and key in ("comma", "backspace"):
            self._typed = typed if key == "comma" else typed[:-1]
        elif typed and key == "enter":
            self._go_to(int(typed))
            if int(typed) > self._steps.last:
                raise Refused(f"The game has only {counted(self._steps.last, 'move')}.")
        elif key == "space":
            self.steer(key)
        else:
            return bool(typed) and key == "escape"
        return True

    def steer(self, key: str) -> bool:
        playhead, now = self._playhead, time.monotonic()
        across, down = DIRECTIONS.get(key.lower(), (0, 0))
        playhead.advance(now)
        if across:
            self._later() if across > 0 else self._earlier()
        elif down:
            playhead.change_speed(-down)
        elif key in ("space", "enter"):
            playhead.pause() if playhead.is_playing else playhead.play(now)
        elif key in ("home", "end"):
            playhead.seek(0 if key == "home" else self._steps.last)
        elif key.startswith("shift+"):
            self.board.press(playhead.scene(), key.removeprefix("shift+"))
        self.wake()
        return True

    # Commands

    @command("Enter", label="next mark", shown=Shown.FIRST, when=lambda screen: screen.reviewed)
    def _next_mark(self) -> str | None:
        """Go to the next marked move."""
        return self._go_to_mark(1)

    @command(when=lambda screen: screen.reviewed)
    def _previous_mark(self) -> str | None:
        """Go back to the marked move before."""
        return self._go_to_mark(-1)

    @command(
        aliases=("analyze",), shown=Shown.FIRST, when=lambda screen: can_review(screen.board.game)
    )
    async def _analyse(self) -> None:
        """Try moves here, beside the best lines."""
        if not can_review(self.board.game):
            raise Refused("Only a game of skill for two can be analysed.")
        ply = self._steps.ply(self._playhead.step)
        await self.ask(AnalysisScreen(self.context, self._steps.match, ply))

    @command(shown=Shown.FIRST, when=lambda screen: screen.may_review)
    async def _review(self) -> None:
        """See where the game was won and lost."""
        if not self.may_review:
            raise Refused("Only a finished game of skill for two can be reviewed, and only once.")
        self.close(await self.ask(ReplayScreen(self.context, self._steps.match, is_review=True)))

    @command("Esc", label="close", shown=Shown.FIRST)
    def _back(self) -> None:
        """Close the replay."""
        self.close()

    @command(shown=Shown.OFTEN)
    def _continue(self) -> None:
        """Go on from this move, as a new unrated game."""
        self.close(self._branch())

    @command("Ctrl+S", shown=Shown.OFTEN)
    async def _save(self) -> None:
        """Save the whole game."""
        self._saved_as = (
            await ask_to_save(self, self._steps.match, self._saved_as) or self._saved_as
        )

    @command(aliases=("copy",))
    async def _export(self, to: str = "") -> None:
        """Copy the whole game, or this position's fen."""
        await copy_game(self, self._steps.match, self._steps.branch(self._playhead.step), to)

    @command("PgUp", ",")
    def _earlier(self) -> None:
        """Look at the move before."""
        self._go_to(self._playhead.step - 1)

    @command("PgDn", ".")
    def _later(self) -> None:
        """Look at the move after."""
        self._playhead.step_on(time.monotonic(), self.context.pace.factor)

    @command(when=lambda screen: screen.board.can_flip)
    def _flip(self) -> None:
        """Turn the board round."""
        flip(self.board)

    def _seek(self, step: int) -> None:
        self._typed = ""
        self._playhead.advance(time.monotonic())
        self._playhead.seek(step)
        self.tell("")

    def _go_to(self, step: int) -> None:
        self._playhead.pause()
        self._playhead.seek(step)

    def _go_to_mark(self, way: int) -> str | None:
        if not (reviewed := self.reviewed):
            raise Refused("Moves are marked in a review.")
        if (step := reviewed.fault_from(self._playhead.step, way)) is None:
            return (
                "No move is marked yet." if reviewed.review.progress < 1 else "No move is marked."
            )
        self._go_to(step)
        return None

    def _branch(self) -> Match[Any]:
        if (match := self._steps.branch(self._playhead.step)).is_over:
            raise Refused("The game is over here. Step back, and then continue.")
        return match

    def _status(self) -> StatusLine:
        match, reviewed, playhead = self._steps.match, self.reviewed, self._playhead
        step, title = playhead.settled_step, f"Replay of {self._title}"
        if step == self._steps.last and match.result:
            has_marks = reviewed and reviewed.review.faults
            advice = ". Press Enter for the first marked move" if has_marks else ""
            if reviewed and reviewed.review.is_cautious:
                advice = ". Only sure blunders are marked"
            return StatusLine(match.result + advice, Mood.CALLING, title)
        if reviewed and not playhead.is_playing:
            opening = StatusLine("Press Enter for the next marked move", Mood.CALLING)
            return reviewed.status(step, max(self.size.width, 80) - 2) or opening
        if not (step or playhead.is_playing):
            return StatusLine("Press Space to play, or → for one move", Mood.CALLING, title)
        remarks = [
            remark.text for entry in self._steps.story(step)[-1:] for remark in entry.remarks
        ]
        return StatusLine(" · ".join(remarks), aside=title)
