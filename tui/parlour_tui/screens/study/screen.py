"""What puzzles and explored lines share: a board that takes moves, and a few keys."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeAlias

from textual import events
from textual.app import ComposeResult

from parlour.core.match import Match
from parlour_tui.boards.view import KeyHint, Move, Scene, view_for
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.screens.context import UserContext, telling_refusals
from parlour_tui.screens.help import HelpDialog
from parlour_tui.screens.replay.steps import Steps
from parlour_tui.screens.table.panel import paint_panel, panel_width
from parlour_tui.screens.table.roll_call import roll_call
from parlour_tui.screens.table.stage import Stage, set_stage
from parlour_tui.widgets.footer import Footer, Mood, StatusLine
from parlour_tui.widgets.surface import Surface, SurfaceScreen

Keys: TypeAlias = dict[KeyHint, Callable[[], object]]


class StudyScreen(SurfaceScreen[None]):
    """A subclass says what a move does."""

    AUTO_FOCUS = ""

    def __init__(self, context: UserContext, match: Match[Any], heading: str) -> None:
        super().__init__()
        self.context = context
        self.match = match
        self.heading = heading
        self.hint: str | None = None
        self.board = view_for(match.game, context.look, match.names)
        self._facing = (match.seat or 0,)
        self._status = StatusLine()
        self._pane, self._footer = _Pane(self), Footer()

    @property
    def is_asking(self) -> bool:
        """Whether the player may move."""
        return not self.match.is_over

    def take(self, move: str) -> None:
        """Answer a move, or raise `IllegalMove`."""
        raise NotImplementedError

    def own_keys(self) -> Keys:
        """Return the keys that apply, besides the board's."""
        raise NotImplementedError

    def about(self) -> Sequence[str]:
        """Return what the help says before the game's rules."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self._pane, self._footer)

    def scene(self) -> Scene[Any]:
        """Return what the board shows."""
        seats = (self.match.seat or 0,) if self.is_asking else ()
        return Scene(self.match.state, seats, self.hint, own_seats=self._facing)

    def tell(self, text: str, mood: Mood = Mood.CALLING) -> None:
        """Show a line, and whatever else has changed."""
        self._status = StatusLine(text, mood)
        self._catch_up()

    def meanwhile(self, work: Awaitable[object]) -> None:
        """Do some work in place of any that is under way."""

        async def reporting() -> None:
            with telling_refusals(self.tell):
                await work

        self.run_worker(reporting(), exclusive=True)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key, scene = event.key, self.scene()
        own = {hint.key.lower(): act for hint, act in self.own_keys().items()}
        if self.board.claims(scene, key):
            self.obey(self.board.press(scene, key))
        elif key == "escape":
            self.dismiss()
        elif key == "question_mark":
            paragraphs = [*self.about(), *self.match.game.explain()]
            self.app.push_screen(HelpDialog(self.heading, paragraphs, self._keys()))
        elif act := own.get(key.lower()):
            act()
        else:
            self.obey(self.board.press(scene, key.lower()))

    def obey(self, move: Move | None) -> None:
        """Answer what a key or a click on the board has asked for."""
        with telling_refusals(self.tell):
            if move and self.is_asking:
                self.take(move.text)
        self._catch_up()

    def _keys(self) -> list[KeyHint]:
        playing = self.board.keys(self.scene()) if self.is_asking else ()
        return [*playing, *self.own_keys(), KeyHint("Esc", "close")]

    def _catch_up(self) -> None:
        self._pane.update()
        self._footer.show(self._status, [*self._keys(), KeyHint("?", "help")])


class _Pane(Surface):
    DEFAULT_CLASSES = "fill"

    def __init__(self, study: StudyScreen) -> None:
        super().__init__()
        self._study = study
        self._stage: Stage | None = None

    def paint(self, width: int, height: int) -> Canvas:
        study = self._study
        match, board, scene, steps = study.match, study.board, study.scene(), Steps(study.match)
        roll = roll_call(board, scene, match.state, None)._replace(heading=study.heading)
        size = panel_width(width), height
        panel = paint_panel(board, scene, roll, steps.story(steps.last), size)
        self._stage = set_stage(board, scene, panel, width)
        return self._stage.canvas

    def on_click(self, event: events.Click) -> None:
        if stage := self._stage:
            study = self._study
            study.obey(stage.click(study.board, study.scene(), event.x, event.y))
