"""The screen behind the login: the lobby and the tables in tabs, over one footer."""

import asyncio
from collections.abc import Awaitable
from contextlib import AbstractContextManager, ExitStack
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from parlour.core.match import Match
from parlour.games import catalog
from parlour.hall import TableHandle
from parlour_tui.boards.view import KeyHint
from parlour_tui.launch import Launch
from parlour_tui.screens.arrival import offer_key, run_launch
from parlour_tui.screens.calls import Calls, describe
from parlour_tui.screens.chat.log import Reader
from parlour_tui.screens.chat.panel import ChatPanel
from parlour_tui.screens.context import UserContext, telling_refusals
from parlour_tui.screens.lobby.pane import LobbyPane
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.pane import TablePane
from parlour_tui.screens.tabs import Tabs
from parlour_tui.textual_private.messages import Shortcut
from parlour_tui.widgets.footer import Footer, Mood, StatusLine
from parlour_tui.widgets.frames import Frames
from parlour_tui.widgets.styled_app import styled
from parlour_tui.widgets.surface import SurfaceScreen
from parlour_tui.widgets.tab_bar import TabBar

T = TypeVar("T")

NOTICE_SECONDS = 6.0


class RoomScreen(SurfaceScreen[None]):
    """Implements `Room`. Whatever changes, it wakes and brings all that is in view up to date."""

    AUTO_FOCUS = ""

    # Textual would paint the whole screen again whenever the focus moves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, context: UserContext, launch: Launch | None) -> None:
        super().__init__()
        self.context = context
        self._launch = launch
        self._is_leaving = False
        self._wake: Shortcut | None = None
        self._tabs = Tabs(context, self.wake)
        self._bar, self._footer = TabBar(context.session.user.name), Footer()
        self._lobby, self._table = LobbyPane(self), TablePane(self)
        self._lobby.display = self._table.display = False
        self._chat: ChatPanel | None = None
        self._notice: StatusLine | None = None
        self._notice_at: object = None
        self._notice_timer = Frames(lambda: self.tell(""))
        self._calls = Calls(context.session)
        self._is_touring = False
        """Whether G led to the table in view, so that a move by the day leads on to the next."""
        self._is_moving_on = False
        self._sending: set[asyncio.Task[None]] = set()
        self._subscriptions = ExitStack()

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._lobby, self._table, self._footer)

    def on_mount(self) -> None:
        self._wake = Shortcut(self, self._catch_up)
        self._subscriptions.callback(self.context.session.changed.add(self.wake))
        self._subscriptions.callback(styled(self).set_terminal_title, "Parlour")
        self._subscriptions.callback(self._tabs.clear)
        self._subscriptions.callback(self._notice_timer.stop)
        if not (self._launch or self.context.preferences.tab):
            self._go_to(None)
        self.attempt(self._arrive())

    def on_unmount(self) -> None:
        self._wake = None
        self._subscriptions.close()

    # What the lobby and the tables may ask

    def wake(self) -> None:
        if self._wake:
            self._wake()

    def tell(self, text: str, mood: Mood = Mood.GOOD) -> None:
        self._notice, self._notice_at = StatusLine(text, mood) if text else None, self._situation
        self._notice_timer.stop()
        if text and mood is not Mood.BAD:
            self._notice_timer.after(NOTICE_SECONDS)
        self.wake()

    def attempt(self, work: Awaitable[object]) -> None:
        self.meanwhile(_within(self.holding_keys(), work))

    def send(self, work: Awaitable[object]) -> None:
        task = asyncio.Task(self._reporting(_within(self.holding_keys(), work)))
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)

    def moved(self, code: str) -> None:
        view = self._tabs.current.view if self._tabs.current else None
        if self._is_touring and view and view.code == code and view.clock and not view.is_live:
            self._is_moving_on = True
            self.wake()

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

    def show(self, handle: TableHandle) -> None:
        self._notice = None
        self._go_to(self._tabs.add(handle))

    def drop(self, code: str) -> None:
        self._tabs.remove(code)
        self._go_to(self._tabs.current)

    async def open_match(self, match: Match[Any], *, is_review: bool = False) -> None:
        if match.is_over:
            from parlour_tui.screens.replay.screen import ReplayScreen

            replay = ReplayScreen(self.context, match, is_review=is_review)
            if (branch := await self.ask(replay)) is None:
                return
            match = branch
        with self.holding_keys():
            self.show(await self.context.session.start.from_save(match, self.context.pace))

    def copy(self, text: str) -> None:
        styled(self).copy_to_clipboard(text)

    def talk(self) -> None:
        context, table = self.context, self._tabs.current
        if self._chat is None:
            read_to = table.mark_read() if table else context.preferences.chat_read
            reader = Reader(context.session.user, context.zone, read_to)
            self._chat = ChatPanel(self, table.handle if table else None, reader)
            self._catch_up_chat("")
            self.mount(self._chat)
            self._look_away()

    def log_out(self) -> None:
        self._is_leaving = True
        self.wake()

    # Keeping up

    def _catch_up(self) -> None:
        if self._is_leaving or not self.context.session.is_open:
            self._leave()
            return
        self._tabs.absorb()
        if self._notice and self._notice.mood is Mood.BAD and self._notice_at != self._situation:
            self._notice = None  # It waits for a key, but must not hide a turn or an offer.
        if self._lobby.display or self._table.display or self._chat:  # The player has landed.
            self._announce_calls()
        if notices := self.context.session.notices.take():
            self.tell(" ".join(notice.text for notice in notices), Mood.BAD)
        table = self._tabs.current
        pane = self._table if table else self._lobby
        status, keys = pane.catch_up() if pane.display else (StatusLine(), [])
        if self._calls.next_after(self._code):
            keys.insert(min(len(keys), 2), KeyHint(self._go_key, "next game"))
        if trouble := self.context.session.trouble:
            status = StatusLine(trouble, Mood.BAD)
        self._footer.show(self._notice or status, [*keys, KeyHint("?", "help")])
        self._catch_up_chat((self._notice or status).text)
        self._bar.show(self._tabs.labels(), self._tabs.index)
        if self._is_moving_on and table and not table.playback.is_behind:
            self._is_moving_on = False
            if not (table.view.is_calling or table.view.is_ended):
                self.attempt(self._go_to_next())

    def _catch_up_chat(self, news: str) -> None:
        if chat := self._chat:
            table = self._tabs.current
            chat.catch_up(table.chat if table else self.context.session.lobby.latest.chat, news)
            self._lay_out()

    def _lay_out(self) -> None:
        table, is_covered = self._tabs.current, self._chat and self._chat.is_full
        wanted = not (table or is_covered), bool(table and not is_covered), not self._chat
        if (self._lobby.display, self._table.display, self._footer.display) != wanted:
            self._lobby.display, self._table.display, self._footer.display = wanted
            # A new layout alone can miss the change, if a region is looked up meanwhile.
            self.refresh(layout=True)
            self.wake()

    @property
    def _code(self) -> str | None:
        return self._tabs.current.view.code if self._tabs.current else None

    @property
    def _go_key(self) -> str:
        return self._tabs.current.key("G") if self._tabs.current else "G"

    @property
    def _situation(self) -> object:
        view = self._tabs.current.handle.view if self._tabs.current else None
        return view and (view.to_play, view.offer, view.is_ended)

    def _announce_calls(self) -> None:
        app, preferences = styled(self), self.context.preferences
        for table in self._calls.update(self._code if self.is_active else None):
            if not self.is_active:  # Something covers the status line.
                app.notify(describe(table), timeout=NOTICE_SECONDS, markup=False)
            if table.code != self._code and table.code != self._rematch:
                self.tell(f"{describe(table)}. Press {self._go_key} to go there.", Mood.CALLING)
            if preferences.bell:
                app.bell()
            if preferences.notice:
                app.send_notice(describe(table))
        count = len(self._calls.waiting)
        app.set_terminal_title(f"({count}) Parlour" if count else "Parlour")

    @property
    def _rematch(self) -> str | None:
        return self._tabs.current.view.rematch if self._tabs.current else None

    def on_screen_resume(self) -> None:
        self.app.clear_notifications()  # The tabs and the status line say it all again.
        if self._lobby.display:
            self._lobby.enter()
        self.wake()

    # Input

    def on_key(self, event: events.Key) -> None:
        if self._chat:
            return
        if self._notice:
            self.tell("")
        pane = self._table if self._tabs.current else self._lobby
        match event.character if event.is_printable else event.key:
            case _ if self._table.claims(event.key):
                self._table.press(event.key)
            case "[" | "]":
                self._go_to(self._tabs.at(self._tabs.index + (1 if event.character == "]" else -1)))
            case "g" | "G":
                self.attempt(self._go_to_next())
            case "escape":
                self._go_to(None)
            case "?":
                self.attempt(self.ask(pane.help()))
            case _:
                pane.press(event.key)
        event.stop().prevent_default()

    def on_tab_bar_chosen(self, event: TabBar.Chosen) -> None:
        self._go_to(self._tabs.at(event.index))

    def on_chat_panel_closed(self) -> None:
        self._go_to(self._tabs.current)

    async def _go_to_next(self) -> None:
        if code := self._calls.next_after(self._code):
            self.show(await self.context.session.tables.go_to(code))
            self._is_touring = True

    def _go_to(self, table: OpenTable | None) -> None:
        if (left := self._tabs.current) and left is not table:
            self._is_touring = self._is_moving_on = False
            left.playback.skip()
            left.mark_read()
            self._look_away()
        if self._chat:
            self._chat.remove()
            self._chat = None
            if not left and (lines := self.context.session.lobby.latest.chat):
                self.meanwhile(self.context.prefer(chat_read=lines[-1].number))
        self._tabs.current = self._table.table = table
        self._lay_out()
        self.set_focus(None)
        self._lobby.leave() if table else self._lobby.enter()
        if (self._code or "") != self.context.preferences.tab:
            self.meanwhile(self.context.prefer(tab=self._code or ""))
        self.wake()

    def _look_away(self) -> None:
        if (table := self._tabs.current) and table.view.game.pauses_unattended:
            self.meanwhile(table.handle.look_away())

    def _leave(self) -> None:
        """Close this screen, once whatever covers it has been closed in turn."""
        if self.is_active:
            self.dismiss()
        elif self in self.app.screen_stack:
            self.app.screen.dismiss()
            self.wake()

    async def _arrive(self) -> None:
        left = None
        try:
            for handle in await self.context.session.tables.restore():
                table = self._tabs.add(handle)
                left = table if handle.code == self.context.preferences.tab else left
        finally:
            if not (self._launch or self._lobby.display):
                self._go_to(left)
        self._calls.update(None)
        if count := sum(table.code != self._code for table in self._calls.waiting):
            games = "A game is" if count == 1 else f"{count} games are"
            self.tell(f"{games} waiting for you. Press {self._go_key} to go there.", Mood.CALLING)
        if self.context.client.is_local and self.context.themes.problems:
            self.tell(f"A theme was skipped. {self.context.themes.problems[0]}", Mood.BAD)
        if self.context.client.is_local and (problems := catalog.problems()):
            self.tell(problems[0], Mood.BAD)
        self.wake()
        await self._reporting(offer_key(self))
        if self._launch:
            # The lobby stays undrawn on the way to a table, which saves a third of a connection.
            await self._reporting(run_launch(self, self._launch))
            self._go_to(self._tabs.current)

    async def _reporting(self, work: Awaitable[object]) -> None:
        with telling_refusals(self.tell):
            await work


async def _within(hold: AbstractContextManager[object], work: Awaitable[object]) -> None:
    with hold:
        await work
