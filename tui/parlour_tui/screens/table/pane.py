"""The widget that shows whichever table is in view, and takes its keys and clicks."""

import asyncio
from dataclasses import replace
from typing import Any

from textual import events

from parlour.bots.strategy import Forecast
from parlour.core.game import Remark
from parlour.games.catalog import find_listing
from parlour.store.chat import ChatLine
from parlour.store.records import Status
from parlour_tui.boards.view import KeyHint, Scene
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.screens.context import Room
from parlour_tui.screens.help import EVERYWHERE, HelpDialog
from parlour_tui.screens.table import actions, wording
from parlour_tui.screens.table.keys import COMMANDS
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.panel import RollCall, Standing, paint_panel, panel_width
from parlour_tui.screens.table.stage import Stage, roll_call, set_stage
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
        self._chances: Forecast | None = None
        self._forecast_for: object = None
        self._forecasting: asyncio.Task[None] | None = None
        self._rated = ""
        self._keys: tuple[KeyHint, ...] = ()

    def on_unmount(self) -> None:
        self._frames.stop()
        if self._forecasting:
            self._forecasting.cancel()

    def catch_up(self) -> tuple[StatusLine, list[KeyHint]]:
        """Repaint, and return the status and keys to show below."""
        table = self._in_view()
        # The room wakes for much that is not on this pane, such as anybody's logging in.
        if self._painted_for != _sources(table, table.scene()) or self._chances != table.forecast:
            self.update()
        if table.playback.is_behind:
            self._frames.next_frame()
            # New keys, such as the one for a rematch, would give away how the move ends.
            return wording.status(table), list(self._keys)
        if seconds := wording.next_change(table):
            self._frames.after(seconds)
        self._want_forecast(table)
        if table.record.result and self._rated != (code := table.tab.code):
            self._rated = code
            self._room.meanwhile(self._read_rating(table))
        # The keys that play are always shown, so that the line stands still from turn to turn.
        is_playing = table.tab.seats and table.record.status is Status.PLAYING
        keys = list(
            table.view.keys(Scene(table.playback.state, table.tab.seats)) if is_playing else ()
        )
        keys += [command.hint for command in COMMANDS if command.applies(table)]
        self._keys = tuple(keys)
        return wording.status(table), keys

    def help(self) -> HelpDialog:
        """Return this table's rules and keys."""
        table = self._in_view()
        game = table.snapshot.game
        playing = table.view.keys(Scene(table.snapshot.state, table.tab.seats or (0,)))
        commands = [KeyHint(each.key, each.help) for each in COMMANDS if each.applies(table)]
        title = f"{table.preset.title}: {game.summary()}"
        return HelpDialog(title, game.explain(), [*playing, *commands, *EVERYWHERE])

    def claims(self, key: str) -> bool:
        """Whether the board in view wants a key before the room and the table."""
        return bool(self.table and self.table.view.claims(self.table.scene(), key))

    async def press(self, key: str) -> None:
        """Answer a key. Any key skips an animation, and then does what it does."""
        table = self._in_view()
        table.absorb(is_in_view=True)
        table.playback.skip()
        if table.view.claims(table.scene(), key):
            self._painted_for = None
            if move := table.view.press(table.scene(), key):
                await actions.play(table, *move)
            return
        key = "v" if key == "ctrl+s" else key.lower()
        if key in ("space", "enter") and table.record.status is Status.PAUSED:
            key = "p"
        elif key in ("space", "enter") and table.absent_guest:
            key = "f"
        for command in COMMANDS:
            if command.answers(key) and command.applies(table):
                self._room.attempt(command.run(self._room, table))
                return
        self._painted_for = None  # The view may move its cursor or its camera.
        if move := table.view.press(table.scene(), key):
            await actions.play(table, *move)

    def on_click(self, event: events.Click) -> None:
        if (table := self.table) and self._stage:
            table.playback.skip()
            self._painted_for = None
            if move := self._stage.click(table.view, table.scene(), event.x, event.y):
                self._room.attempt(actions.play(table, *move))
            self._room.wake()

    def paint(self, width: int, height: int) -> Canvas:
        if (table := self.table) is None:
            return Canvas(width, height, self.look.plain)
        record, view, scene = table.record, table.view, table.scene()
        was, self._painted_for = self._painted_for, _sources(table, scene)
        has_new_chances, self._chances = self._chances != table.forecast, table.forecast
        if has_new_chances and was == self._painted_for and (old := self._stage):
            # The chances follow each move by a moment, and change only the top of the panel.
            canvas, own_rows = old.canvas.copy(), old.panel.own_rows
            if own_rows and (canvas.width, canvas.height) == (width, height):
                roll = roll_call(view, scene, table.playback.state, table.forecast)
                top = paint_panel(view, scene, roll, (), (panel_width(width), height)).canvas
                canvas.paste(width - top.width, 0, top.crop(0, 0, top.width, own_rows.start))
                self._stage = replace(old, canvas=canvas)
                return canvas
        size, story = (panel_width(width), height), _story(table)
        if record.status in (Status.WAITING, Status.CANCELLED):
            seats = zip(record.names, record.seats, strict=True)
            roll = RollCall(
                "Players", [Standing(name, is_faint=seat.is_open) for name, seat in seats]
            )
            panel = paint_panel(view, None, roll, [*wording.waiting_notes(table), *story], size)
        else:
            roll = roll_call(view, scene, table.playback.state, table.forecast)
            panel = paint_panel(view, scene, roll, story, size)
        self._stage = set_stage(view, scene, panel, width, wording.banner(table))
        return self._stage.canvas

    def _in_view(self) -> OpenTable:
        assert self.table, "The room turns to this pane only while a table is in view."
        return self.table

    def _want_forecast(self, table: OpenTable) -> None:
        """Ask for the chances as of the latest move, with one question out at a time."""
        wanted = table.tab.code, table.record.revision
        if (
            wanted != self._forecast_for
            and not self._forecasting
            and table.record.status in (Status.PLAYING, Status.PAUSED)
            and find_listing(table.snapshot.game.key).forecast
        ):
            # One of Textual's workers for each move would cost messages, and leave garbage.
            self._forecast_for = wanted
            self._forecasting = asyncio.Task(self._forecast(table))

    async def _read_rating(self, table: OpenTable) -> None:
        session = table.context.session
        for result in await session.hall.lobby.history(
            session.user, session.hall.limits.open_games
        ):
            if result.record.code == table.tab.code:
                table.rating_change = result.rating_change
                self._room.wake()

    async def _forecast(self, table: OpenTable) -> None:
        try:
            forecast = await table.tab.forecast()
        finally:
            self._forecasting = None
        if table.playback.is_behind:  # It would give away how the move ends.
            self._forecast_for = None
        else:
            table.forecast = forecast
        self._room.wake()


def _sources(table: OpenTable, scene: Scene[Any]) -> object:
    """Return all that a picture is painted from, but for the chances and its view's own state."""
    shown = table.playback.ply, table.context.session.muted, wording.banner(table)
    return table.view, table.snapshot, scene, shown


def _story(table: OpenTable) -> list[Remark | ChatLine]:
    """Return what has been told, short of what would give away a move that is still showing."""
    muted, ply = table.context.session.muted, table.playback.ply
    return [
        line.content
        for line in table.snapshot.story
        if line.ply <= ply
        and not (isinstance(line.content, ChatLine) and line.content.user in muted)
    ]
