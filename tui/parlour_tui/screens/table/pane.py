"""The widget that shows whichever table is in view, and takes its keys and clicks."""

import asyncio
from dataclasses import replace

from textual import events

from parlour.games.catalog import find_listing
from parlour.hall import Action, Status
from parlour_tui.boards.view import KeyHint, Scene
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.screens.context import Room
from parlour_tui.screens.help import EVERYWHERE, HelpDialog
from parlour_tui.screens.table import actions, wording
from parlour_tui.screens.table.keys import COMMANDS
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.picture import Picture, paint_table
from parlour_tui.textual_private.screen import ClickOnly
from parlour_tui.widgets.footer import StatusLine
from parlour_tui.widgets.frames import Frames
from parlour_tui.widgets.surface import Surface


class TablePane(Surface, ClickOnly):
    """One serves every tab, so that a tab costs no widgets."""

    DEFAULT_CLASSES = "fill"

    def __init__(self, room: Room) -> None:
        super().__init__()
        self.table: OpenTable | None = None
        self._room = room
        self._frames = Frames(room.wake)
        self._picture: Picture | None = None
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
        keys += table.shifted(each.hint for each in COMMANDS if each.applies(table))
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
        table.touches += 1
        if move := table.board.press(table.scene(), key):
            actions.play(self._room, table, *move)
        else:
            self._room.wake()

    def on_click(self, event: events.Click) -> None:
        if (table := self.table) and self._picture:
            table.playback.skip()
            table.touches += 1
            if move := self._picture.stage.click(table.board, table.scene(), event.x, event.y):
                actions.play(self._room, table, *move)
            else:
                self._room.wake()

    def paint(self, width: int, height: int) -> Canvas:
        if (table := self.table) is None:
            return Canvas(width, height, self.look.plain)
        self._picture = paint_table(table, (width, height), self._picture)
        return self._picture.stage.canvas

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
