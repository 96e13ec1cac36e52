"""The screen behind the login: the lobby and the tables in tabs, over one footer."""

import asyncio
from collections.abc import Awaitable
from contextlib import AbstractContextManager, ExitStack
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input

from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.hall.tables.handle import TableHandle
from parlour_tui.boards.view import KeyHint
from parlour_tui.screens.arrival import Invitations, offer_key, run_launch
from parlour_tui.screens.chat import ChatInput
from parlour_tui.screens.context import UserContext, telling_refusals
from parlour_tui.screens.launch import Launch
from parlour_tui.screens.lobby.pane import LobbyPane
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.pane import TablePane
from parlour_tui.screens.tabs import Tabs
from parlour_tui.widgets.footer import Footer, Mood, StatusLine
from parlour_tui.widgets.frames import Frames
from parlour_tui.widgets.styled_app import styled
from parlour_tui.widgets.tab_bar import TabBar

T = TypeVar("T")

NOTICE_SECONDS = 6.0


class RoomScreen(Screen[None]):
    """Implements `Room`. Whatever changes, it wakes and brings all that is in view up to date."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-broad")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012

    # Textual would paint the whole screen again whenever the focus moves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    class Wake(Message, bubble=False):
        """Something may have changed. The hall calls from outside this app, so it only posts."""

    def __init__(self, context: UserContext, launch: Launch | None) -> None:
        super().__init__()
        self.context = context
        self._launch = launch
        self._is_waking = self._is_leaving = False
        self._tabs = Tabs(context, self.wake)
        self._bar, self._footer = TabBar(context.session.user.name), Footer()
        self._lobby, self._table = LobbyPane(self), TablePane(self)
        self._lobby.display = self._table.display = False
        self._chat: ChatInput | None = None
        self._notice: StatusLine | None = None
        self._notice_timer = Frames(lambda: self.tell(""))
        self._invitations = Invitations(self)
        self._subscriptions = ExitStack()

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._lobby, self._table, self._footer)

    def on_mount(self) -> None:
        session = self.context.session
        for listeners in (session.changed, session.hall.presence.changed):
            self._subscriptions.callback(listeners.add(self.wake))
        self._subscriptions.callback(self._tabs.clear)
        self._subscriptions.callback(self._notice_timer.stop)
        if not self._launch:
            self._go_to(None)
        self.attempt(self._arrive())

    def on_unmount(self) -> None:
        self._subscriptions.close()

    # What the lobby and the tables may ask

    def wake(self) -> None:
        if not self._is_waking:
            self._is_waking = self.post_message(self.Wake())

    def tell(self, text: str, mood: Mood = Mood.GOOD) -> None:
        self._notice = StatusLine(text, mood) if text else None
        self._notice_timer.stop()
        if text and mood is not Mood.BAD:
            self._notice_timer.after(NOTICE_SECONDS)
        self.wake()

    def attempt(self, work: Awaitable[object]) -> None:
        async def hold_for(hold: AbstractContextManager[object]) -> None:
            with hold:
                await work

        self.meanwhile(hold_for(self.holding_keys()))

    def meanwhile(self, work: Awaitable[object]) -> None:
        self.run_worker(self._reporting(work), description="command")

    async def ask(self, dialog: Screen[T]) -> T:
        self._look_away()
        answer = await self.app.push_screen_wait(dialog)
        if task := asyncio.current_task():  # Keys wait for what the answer sets off, too.
            hold = styled(self).holding_keys()
            task.add_done_callback(lambda _: hold.close())
        return answer

    def holding_keys(self) -> AbstractContextManager[object]:
        return styled(self).holding_keys()

    def show(self, tab: TableHandle) -> None:
        self._notice = None
        self._go_to(self._tabs.add(tab))

    def drop(self, code: str) -> None:
        self._tabs.remove(code)
        self._go_to(self._tabs.current)

    async def open_match(self, match: Match[Any]) -> None:
        if match.is_over:
            from parlour_tui.screens.replay.screen import ReplayScreen

            if (branch := await self.ask(ReplayScreen(self.context, match))) is None:
                return
            match = branch
        with self.holding_keys():
            self.show(await self.context.session.load(match, self.context.pace))

    def talk(self) -> None:
        if self._chat is None:
            self._chat, self._footer.display = ChatInput(), False
            self.mount(self._chat)
            self._look_away()

    def log_out(self) -> None:
        self._is_leaving = True
        self.wake()

    # Keeping up

    def on_room_screen_wake(self) -> None:
        self._is_waking = False
        if self._is_leaving or not self.context.session.is_open:
            self._leave()
            return
        calling = list(self._tabs.absorb())
        for table in calling:
            news = table.record.result or "Your turn"
            self.tell(f"{news} in {table.preset.title}. Press G to go there.", Mood.CALLING)
        if (self._invitations.announce() or calling) and self.context.preferences.bell:
            self.app.bell()
        pane = self._table if self._tabs.current else self._lobby
        status, keys = pane.catch_up() if pane.display else (StatusLine(), [])
        if self._tabs.next_calling():
            keys.insert(min(len(keys), 2), KeyHint("G", "next game"))
        self._footer.show(self._notice or status, [*keys, KeyHint("?", "help")])
        self._bar.show(self._tabs.labels(), self._tabs.index)

    def on_screen_resume(self) -> None:
        self.wake()

    # Input

    async def on_key(self, event: events.Key) -> None:
        if self._chat:
            return
        if self._notice:
            self.tell("")
        pane = self._table if self._tabs.current else self._lobby
        match event.character if event.is_printable else event.key:
            case _ if self._table.claims(event.key):
                await self._reporting(self._table.press(event.key))
                self.wake()
            case "[" | "]":
                self._go_to(self._tabs.at(self._tabs.index + (1 if event.character == "]" else -1)))
            case "g" | "G":
                self._go_to(self._tabs.next_calling() or self._tabs.current)
            case "escape":
                self._go_to(None)
            case "?":
                self.attempt(self.ask(pane.help()))
            case _ if self._tabs.current:
                await self._reporting(self._table.press(event.key))
                self.wake()
            case _ if not self._lobby.press(event.key):
                return  # It may be one of the lists' bindings, which the app looks up.
        event.stop()

    def on_tab_bar_chosen(self, event: TabBar.Chosen) -> None:
        self._go_to(self._tabs.at(event.index))

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        session, table = self.context.session, self._tabs.current
        try:
            await (
                table.tab.say(event.value)
                if table
                else session.hall.lobby.say(session.user, event.value)
            )
        except ParlourError as error:
            if self._chat:
                self._chat.show_problem(str(error))
        else:
            self._go_to(table)

    def on_chat_input_abandoned(self) -> None:
        self._go_to(self._tabs.current)

    def _go_to(self, table: OpenTable | None) -> None:
        if (left := self._tabs.current) and left is not table:
            left.playback.skip()
            self._look_away()
        if self._chat:
            self._chat.remove()
            self._chat, self._footer.display = None, True
        self._tabs.current = self._table.table = table
        if not (self._table if table else self._lobby).display:
            self._lobby.display, self._table.display = table is None, table is not None
            # A new layout alone can miss the change, if a region is looked up meanwhile.
            self.refresh(layout=True)
        self.set_focus(None) if table else self._lobby.take_focus()
        self.wake()

    def _look_away(self) -> None:
        if (table := self._tabs.current) and table.is_timed:
            self.attempt(table.tab.look_away())

    def _leave(self) -> None:
        """Close this screen, once whatever covers it has been closed in turn."""
        if self.is_active:
            self.dismiss()
        elif self in self.app.screen_stack:
            self.app.screen.dismiss()
            self.wake()

    async def _arrive(self) -> None:
        for tab in await self.context.session.restore():
            self._tabs.add(tab)
        if self._tabs.next_calling():
            self.tell("A game is waiting for you. Press G to go there.", Mood.CALLING)
        if self.context.client.is_local and self.context.themes.problems:
            self.tell(f"A theme was skipped. {self.context.themes.problems[0]}", Mood.BAD)
        self.wake()
        await self._reporting(offer_key(self))
        if self._launch:
            # The lobby stays undrawn on the way to a table, which saves a third of a connection.
            await self._reporting(run_launch(self, self._launch))
            self._go_to(self._tabs.current)

    async def _reporting(self, work: Awaitable[object]) -> None:
        with telling_refusals(self.tell):
            await work
