"""What puzzles and analysis share: a board that takes moves, away from any table."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult

from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour_tui.boards.view import Move, Scene, view_for
from parlour_tui.commands.command import Shown, command
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.help import Guide
from parlour_tui.screens.move_line import MoveLine, flip
from parlour_tui.screens.replay.steps import Steps
from parlour_tui.screens.shell import Presented, Shell
from parlour_tui.screens.table.scoreboard import scoreboard_of
from parlour_tui.screens.table.stage import Stage, panel_width, set_stage
from parlour_tui.textual_private.screen import DirectMouse
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.widgets.surface import Surface

_ROOMY_FROM = 30
"""The rows from which notes go below the board, and not beside it."""


class StudyScreen(Shell[None]):
    """A position to move in alone. A subclass says what a move does."""

    about: Sequence[str] = ()
    """What the help says before the game's rules."""

    def __init__(self, context: UserContext, match: Match[Any], heading: str) -> None:
        super().__init__(context)
        self.match = match
        self.heading = heading
        self.hint: str | None = None
        self.board = view_for(match.game, context.look, match.names)
        self.line = MoveLine(self)
        self._facing = (match.seat or 0,)
        self._status = StatusLine()
        self._pane = _Pane(self)

    @property
    def is_asking(self) -> bool:
        """Whether the player may move."""
        return not self.match.is_over

    def take(self, move: str) -> None:
        """Answer a move, or raise `IllegalMove`."""
        raise NotImplementedError

    def go_to(self, ply: int) -> None:
        """Answer a click on a move in the list."""

    def notes(self) -> Sequence[str]:
        """Return lines to show with the board, which may be cut short at any space."""
        return ()

    def paint_bar(self, width: int) -> Canvas | None:
        """Paint a row to go below the board."""
        return None

    def say(self, text: str, mood: Mood = Mood.CALLING) -> None:
        """Change the status line, which unlike a notice stays."""
        self._status = StatusLine(text, mood)
        self.wake()

    def compose(self) -> ComposeResult:
        yield from (self._pane, self.footer)

    def present(self) -> Presented:
        self._pane.update()
        scene = self.scene_for_input()
        keys = self.line.keys(scene) if self.is_asking or self.line.text else ()
        return Presented(self.line.status(scene, self._status), keys, not self.line.text)

    def guide(self) -> Guide:
        keys = self.line.keys(self.scene_for_input()) if self.is_asking else ()
        return Guide(self.heading, [*self.about, *self.match.game.explain()], keys)

    def scene_for_input(self) -> Scene[Any]:
        """Return the position, with the player's seat if they may move."""
        seats = (self.match.seat or 0,) if self.is_asking else ()
        state = self.match.game.redact(self.match.state, self._facing[0])
        return Scene(state, seats, self.hint, own_seats=self._facing)

    def play(self, move: Move) -> None:
        """Answer what a key or a click has asked for."""
        try:
            if self.is_asking:
                self.take(move.text)
        except ParlourError as error:
            self.line.bring_back()
            self.tell(str(error), Mood.BAD)

    def take_key(self, event: events.Key) -> bool:
        return self.line.take_key(event)

    def steer(self, key: str) -> bool:
        self.line.steer(key)
        return True

    def on_paste(self, event: events.Paste) -> None:
        self.line.paste(event.text)
        self.wake()

    @command("Esc", label="close", shown=Shown.FIRST)
    def _back(self) -> None:
        """Close this board."""
        self.close()

    @command(when=lambda screen: screen.board.can_flip)
    def _flip(self) -> None:
        """Turn the board round."""
        flip(self.board)


class _Pane(Surface, DirectMouse):
    DEFAULT_CLASSES = "fill"

    def __init__(self, study: StudyScreen) -> None:
        super().__init__()
        self._study = study
        self._stage: Stage | None = None

    def paint(self, width: int, height: int) -> Canvas:
        study = self._study
        match, board, steps = study.match, study.board, Steps(study.match)
        scene = study.line.marked(study.scene_for_input())
        scoreboard = scoreboard_of(board, scene, match.state, None)._replace(heading=study.heading)
        bar, notes, look = study.paint_bar(width), study.notes(), board.look
        if height < _ROOMY_FROM:
            beside = (_cut(each, panel_width(width) - 2) for each in notes)
            scoreboard, notes = scoreboard._replace(notes=(*scoreboard.notes, *beside)), ()
        top = height - len(notes) - bool(bar)
        self._stage = set_stage(board, scene, scoreboard, steps.story(steps.last), (width, top))
        if not bar:
            return self._stage.canvas
        canvas = Canvas(width, height, Pen(look.palette.text, look.palette.surface))
        canvas.paste(0, 0, self._stage.canvas)
        canvas.paste(0, top, bar)
        for y, note in enumerate(notes, top + 1):
            canvas.text(1, y, _cut(note, width - 2), Pen(look.palette.text))
        return canvas

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._stage:
            self._study.tell("")
            if (ply := self._stage.ply_at(event.x, event.y)) is not None:
                self._study.go_to(ply)
            self._study.line.button_down(self._stage, event)

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self._stage and self._study.line.is_dragging:
            self._study.line.drag(self._stage, event)
            self._study.wake()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.on_mouse_move(event)


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width + 1].rpartition(" ")[0]
