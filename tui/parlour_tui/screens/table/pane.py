"""The widget that shows whichever table is in view, and takes its keys and clicks."""

import asyncio
from dataclasses import replace

from textual import events

from parlour.games.catalog import find_listing
from parlour.hall import Action, Refused, Status
from parlour_tui.boards.view import KeyHint
from parlour_tui.commands.command import Shown, command, often_if
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.screens.context import Room
from parlour_tui.screens.help import Guide
from parlour_tui.screens.move_line import flip
from parlour_tui.screens.shell import Presented
from parlour_tui.screens.table import status
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.picture import Picture, paint_table
from parlour_tui.screens.table.sharing import share
from parlour_tui.screens.tabs import Tabs
from parlour_tui.textual_private.screen import DirectMouse
from parlour_tui.widgets.frames import Frames
from parlour_tui.widgets.surface import Surface

_RIGHT_BUTTON = 3


def _has_past(pane: "TablePane") -> bool:
    return bool(pane.tab.view.ply) and not pane.tab.view.game.timed


class TablePane(Surface, DirectMouse):
    """The picture of a table. One serves every tab, so that a tab costs no widgets."""

    DEFAULT_CLASSES = "fill"

    def __init__(self, room: Room, tabs: Tabs) -> None:
        super().__init__()
        self._tabs = tabs
        self._room = room
        self._frames = Frames(room.wake)
        self._picture: Picture | None = None
        self._forecast_for: object = None
        self._forecasting: asyncio.Task[None] | None = None

    @property
    def tab(self) -> OpenTable:
        """The table in view."""
        return self._tabs.require_current()

    def on_unmount(self) -> None:
        self._frames.stop()
        if self._forecasting:
            self._forecasting.cancel()

    def present(self) -> Presented:
        """Repaint, and return what goes below."""
        tab = self.tab
        view, scene = tab.view, tab.scene_for_input()
        self.update()
        line = tab.line.status(scene, status.status_line(tab))
        if tab.playback.is_behind:
            self._frames.next_frame()
        else:
            self._want_forecast(tab)
            if seconds := status.next_change(tab):
                self._frames.after(seconds)
        if tab.line.text:
            return Presented(line, tab.line.keys(scene), has_commands=False)
        if tab.looked_at:
            return Presented(line, [KeyHint("Esc", "back to the game")])
        # The keys that play are always shown, so that the line stands still from turn to turn.
        is_playing = view.status is Status.PLAYING and Action.RESIGN in view.actions
        keys = tab.line.keys(replace(scene, seats=view.own_seats)) if is_playing else []
        if view.game.timed and Action.PAUSE in view.actions:
            keys.append(KeyHint("Space", "pause"))
        keys = [KeyHint("Esc", "drop the premove")] if view.premove else keys
        return Presented(line, keys, has_commands=not (tab.playback.is_behind and view.is_ended))

    def guide(self) -> Guide:
        """Return this table's rules, and the keys that play."""
        tab = self.tab
        view, scene = tab.view, tab.scene_for_input()
        keys = tab.line.keys(replace(scene, seats=view.own_seats or (0,)))
        early = "Out of turn, your move is a premove: it is made as soon as your turn comes."
        about = [*view.game.explain(), *([] if view.game.timed else [early])]
        return Guide(f"{tab.preset.title}: {view.summary}", about, keys)

    # Keys

    def take_key(self, event: events.Key) -> bool:
        """Type a key into the move line, or with Esc drop whatever is under way."""
        tab = self._touched()
        if tab.looked_at and event.key in ("escape", "enter", "space", "left", "right", "end"):
            step = {"left": -1, "right": 1}.get(event.key)
            tab.look_along(step or len(tab.past))
            return True
        if tab.line.take_key(event):
            tab.looked_at = None
            return True
        if event.key == "escape" and tab.view.premove:
            self._room.do(tab.handle.premove(None))
            return True
        return False

    def steer(self, key: str) -> None:
        """Give the board a key."""
        tab = self.tab
        if key == "space" and tab.view.game.timed and Action.PAUSE in tab.view.actions:
            self._room.do(tab.handle.pause())
        elif not tab.looked_at:
            tab.line.steer(key)

    # The mouse

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not (self._picture and self._tabs.current):
            return
        tab, stage = self._touched(), self._picture.stage
        with self._room.answering():
            if (ply := stage.ply_at(event.x, event.y)) is not None:
                tab.look_at(ply)
            elif tab.looked_at:
                tab.looked_at = None
            elif event.button != _RIGHT_BUTTON:
                tab.line.button_down(stage, event)
            elif tab.view.premove:
                self._room.do(tab.handle.premove(None))

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self._picture and self._tabs.current and self.tab.line.is_dragging:
            self._touched().line.drag(self._picture.stage, event)
            self._room.wake()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.on_mouse_move(event)

    def on_mouse_scroll_up(self) -> None:
        self._earlier()

    def on_mouse_scroll_down(self) -> None:
        self._later()

    # Commands

    @command("PgUp", ",", label="look back", shown=Shown.OFTEN, when=_has_past)
    def _earlier(self) -> None:
        """Look at the move before."""
        self._touched().look_along(-1)
        self._room.wake()

    @command("PgDn", ".", shown=Shown.FIRST, when=lambda pane: pane.tab.looked_at)
    def _later(self) -> None:
        """Look at the move after."""
        self._touched().look_along(1)
        self._room.wake()

    @command(shown=often_if(lambda pane: pane.tab.view.status is Status.WAITING))
    async def _share(self) -> str | None:
        """Copy a link, the ssh line or the code, for a friend."""
        return await share(self._room)

    @command(shown=Shown.FIRST, when=lambda pane: pane.tab.view.ranks)
    async def _replay(self) -> None:
        """Watch the finished game again."""
        if not self.tab.view.ranks:
            raise Refused("The game is not over. PgUp looks back through its moves.")
        await self._room.open_match(await self.tab.handle.match())

    @command(when=lambda pane: pane.tab.board.can_flip)
    def _flip(self) -> None:
        """Turn the board round."""
        flip(self._touched().board)

    def paint(self, width: int, height: int) -> Canvas:
        if self._tabs.current is None:
            return Canvas(width, height, self.look.plain)
        self._picture = paint_table(self.tab, (width, height), self._picture)
        return self._picture.stage.canvas

    def _touched(self) -> OpenTable:
        """Return the table in view as it stands now, since any input skips an animation."""
        tab = self.tab
        tab.result_seen = status.banner(tab) or tab.result_seen
        tab.absorb(is_in_view=True)
        tab.playback.skip()
        tab.touches += 1
        return tab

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
