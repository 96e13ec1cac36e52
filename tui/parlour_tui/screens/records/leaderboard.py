"""The best ratings and high scores, preset by preset."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll

from parlour.core.preset import Preset
from parlour.games.catalog import find_preset, presets
from parlour.hall import LEADERS_LISTED, Session, Standings
from parlour_tui.screens.context import Room
from parlour_tui.screens.records.ledger import Ledger, leader_lines
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import buttons
from parlour_tui.widgets.row_list import Row, RowList


async def open_leaderboard(room: Room, preset: str = "") -> None:
    """Show the leaderboards, starting with one preset's."""
    await room.ask(LeaderboardDialog(room.context.session, preset or room.context.preset))


class LeaderboardDialog(Dialog[None]):
    """The presets at the left, and the leaders of the one under the cursor at the right."""

    CSS_PATH = "records.tcss"
    DEFAULT_CLASSES = "-wide"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h,a,pageup", "scroll(-1)", priority=True),
        Binding("right,l,d,pagedown", "scroll(1)", priority=True),
    ]

    def __init__(self, session: Session, preset: str) -> None:
        super().__init__(
            "Leaderboard", "↑↓ game · PgUp PgDn scroll · Esc back", buttons({"More": "scroll(1)"})
        )
        self._session = session
        self._presets: RowList[str] = RowList()
        self._presets.show([Row((each.title,), each.name) for each in presets()])
        self._presets.highlighted = presets().index(find_preset(preset))
        self._ledger = Ledger()
        self._scroll = VerticalScroll(self._ledger, can_focus=False)
        self._shown: Preset | None = None
        self._standings: Standings | None = None

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._presets, self._scroll, classes="sides")

    async def on_mount(self) -> None:
        await self.holding_keys_for(self._read())

    async def on_option_list_option_highlighted(self) -> None:
        await self.holding_keys_for(self._read())

    async def action_scroll(self, pages: int) -> None:
        if pages > 0:
            await self.holding_keys_for(self._read_on())
        rows = pages * (self._scroll.size.height - 1)
        self.call_after_refresh(self._scroll.scroll_relative, y=rows, animate=False)

    async def _read_on(self) -> None:
        """Add the next page of leaders, if there may be one."""
        preset, standings = self._shown, self._standings
        if preset and standings and standings.leaders:
            page, rest = divmod(len(standings.leaders), LEADERS_LISTED)
            if not rest:
                more = await self._session.records.standings(preset.name, page)
                self._show(preset, replace(standings, leaders=standings.leaders + more.leaders))

    async def _read(self) -> None:
        preset = find_preset(self._presets.chosen or "")
        if preset is not self._shown:
            self._show(preset, await self._session.records.standings(preset.name))
            self._scroll.scroll_home(animate=False)

    def _show(self, preset: Preset, standings: Standings) -> None:
        self._shown, self._standings = preset, standings
        self._ledger.show(partial(leader_lines, preset, standings, self._session.user.name))
