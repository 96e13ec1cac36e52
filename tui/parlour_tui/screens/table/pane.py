"""The widget that shows whichever table is in view, and takes its keys and clicks."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from textual import events

from parlour.core.story import Step
from parlour.games.catalog import find_listing
from parlour.hall import Action, ChatLine, Status
from parlour_tui.boards.view import KeyHint, Scene
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.screens.context import Room
from parlour_tui.screens.help import EVERYWHERE, HelpDialog
from parlour_tui.screens.table import actions, wording
from parlour_tui.screens.table.keys import COMMANDS
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.panel import RollCall, paint_panel, paint_roll, panel_width
from parlour_tui.screens.table.roll_call import at_table, roll_call, waiting_roll
from parlour_tui.screens.table.stage import Stage, set_stage
from parlour_tui.widgets.footer import StatusLine
from parlour_tui.widgets.frames import Frames
from parlour_tui.widgets.surface import Surface


class TablePane(Surface):
    """One serves every tab, so that a tab costs no widgets."""

    DEFAULT_CLASSES = "fill"

    def __init__(self, room: Room) -> None:
        super().__init__()
        self.table: OpenTable | None = None
        self._room = room
        self._frames = Frames(room.wake)
        self._stage: Stage | None = None
        self._painted_for: object = None
        self._roll: RollCall | None = None
        self._forecast_for: object = None
        self._forecasting: asyncio.Task[None] | None = None
        self._keys: tuple[KeyHint, ...] = ()

    def on_unmount(self) -> None:
        self._frames.stop()
        if self._forecasting:
            self._forecasting.cancel()

    def catch_up(self) -> tuple[StatusLine, list[KeyHint]]:
        """Repaint, and return the status and keys to show below."""
        table = self._in_view()
        view, scene = table.view, table.scene()
        # The room wakes for much that is not on this pane, such as anybody's logging in.
        if self._painted_for != _sources(table, scene) or self._roll != _roll_call(table, scene):
            self.update()
        if table.playback.is_behind:
            self._frames.next_frame()
            # New keys, such as the one for a rematch, would give away how the move ends.
            return wording.status(table), list(self._keys)
        if seconds := wording.next_change(table):
            self._frames.after(seconds)
        self._want_forecast(table)
        # The keys that play are always shown, so that the line stands still from turn to turn.
        is_playing = view.status is Status.PLAYING and table.may(Action.RESIGN)
        keys = list(table.board.keys(replace(scene, seats=view.own_seats)) if is_playing else ())
        keys += [command.hint for command in COMMANDS if command.applies(table)]
        self._keys = tuple(keys)
        return wording.status(table), keys

    def help(self) -> HelpDialog:
        """Return this table's rules and keys."""
        table = self._in_view()
        view = table.view
        playing = table.board.keys(Scene(view.state, view.own_seats or (0,)))
        commands = [KeyHint(each.key, each.help) for each in COMMANDS if each.applies(table)]
        title = f"{table.preset.title}: {view.summary}"
        return HelpDialog(title, view.game.explain(), [*playing, *commands, *EVERYWHERE])

    def claims(self, key: str) -> bool:
        """Whether the board in view wants a key before the room and the table."""
        if (table := self.table) is None:
            return False
        table.absorb(is_in_view=True)
        if table.playback.is_behind:  # Any key skips an animation, and then does what it does.
            table.playback.skip()
            self._room.wake()
        return table.board.claims(table.scene(), key)

    def press(self, key: str) -> None:
        """Answer a key."""
        table = self._in_view()
        if not self.claims(key):
            key = "v" if key == "ctrl+s" else key.lower()
            if key in ("space", "enter") and table.view.status is Status.PAUSED:
                key = "p"
            elif key in ("space", "enter") and table.absent_guest:
                key = "f"
            for command in COMMANDS:
                if command.answers(key) and command.applies(table):
                    self._room.attempt(command.run(self._room, table))
                    self._room.wake()
                    return
        self._painted_for = None  # The board may move its cursor or its camera.
        if move := table.board.press(table.scene(), key):
            actions.play(self._room, table, *move)
        else:
            self._room.wake()

    def on_click(self, event: events.Click) -> None:
        if (table := self.table) and self._stage:
            table.playback.skip()
            self._painted_for = None
            if move := self._stage.click(table.board, table.scene(), event.x, event.y):
                actions.play(self._room, table, *move)
            self._room.wake()

    def paint(self, width: int, height: int) -> Canvas:
        if (table := self.table) is None:
            return Canvas(width, height, self.look.plain)
        board, scene, size = table.board, table.scene(), (panel_width(width), height)
        was, self._painted_for = self._painted_for, _sources(table, scene)
        roll = self._roll = _roll_call(table, scene)
        shown = scene if _has_begun(table) else None
        old = self._stage
        if (
            was == self._painted_for
            and old
            and (old.canvas.width, old.canvas.height) == (width, height)
        ):
            # A clock's tick and the chances change only the top of the panel.
            top = paint_roll(board, roll, size, len(old.panel.own_rows))
            if top.height == old.panel.top_rows:
                self._stage = replace(old, canvas=old.canvas.with_top(width - size[0], top))
                return self._stage.canvas
        notes = wording.waiting_notes(table.view) if table.view.status is Status.WAITING else []
        panel = paint_panel(board, shown, roll, [*notes, *_story(table)], size)
        self._stage = set_stage(board, scene, panel, width, wording.banner(table))
        return self._stage.canvas

    def _in_view(self) -> OpenTable:
        assert self.table, "The room turns to this pane only while a table is in view."
        return self.table

    def _want_forecast(self, table: OpenTable) -> None:
        """Ask for the chances as of the latest move, with one question out at a time."""
        wanted = table.view.code, table.view.revision
        if (
            wanted != self._forecast_for
            and not self._forecasting
            and table.view.status in (Status.PLAYING, Status.PAUSED)
            and find_listing(table.view.game.key).forecast
        ):
            # One of Textual's workers for each move would cost messages, and leave garbage.
            self._forecast_for = wanted
            self._forecasting = asyncio.Task(self._forecast(table))

    async def _forecast(self, table: OpenTable) -> None:
        try:
            forecast = await table.handle.forecast()
        finally:
            self._forecasting = None
        if table.playback.is_behind:  # It would give away how the move ends.
            self._forecast_for = None
        else:
            table.forecast = forecast
        self._room.wake()


def _has_begun(table: OpenTable) -> bool:
    return table.view.status not in (Status.WAITING, Status.CANCELLED)


def _sources(table: OpenTable, scene: Scene[Any]) -> object:
    """Return all that a picture is painted from, but for the roll call and the board's cursor."""
    return table.board, table.view, scene, table.playback.ply, wording.banner(table)


def _roll_call(table: OpenTable, scene: Scene[Any]) -> RollCall:
    view, is_settled = table.view, not table.playback.is_behind
    if _has_begun(table):
        ending = (view.verdict, view.ranks) if view.ranks and is_settled else None
        roll = roll_call(table.board, scene, table.playback.state, table.forecast, ending)
    else:
        roll = waiting_roll(view)
    return at_table(roll, view, table.context.session.now(), is_settled=is_settled)


def _story(table: OpenTable) -> Sequence[Step | ChatLine]:
    """Return what has been told, short of what would give away a move that is still showing."""
    story, ply = table.view.story, table.playback.ply
    return [line for line in story if line.ply <= ply] if table.playback.is_behind else story
