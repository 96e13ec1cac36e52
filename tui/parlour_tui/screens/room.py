"""The screen behind the login: the lobby and the tables, in tabs."""

import asyncio
from collections.abc import Awaitable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.hall import TableHandle
from parlour_tui.boards.view import KeyHint
from parlour_tui.commands import COMMANDS
from parlour_tui.commands.arguments import Fields
from parlour_tui.commands.command import Command, Reply, Shown, command, declared_in
from parlour_tui.commands.records import open_match
from parlour_tui.launch import Launch
from parlour_tui.screens.arrival import greet
from parlour_tui.screens.chat.log import Reader
from parlour_tui.screens.chat.panel import ChatPanel
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.forms import form_for
from parlour_tui.screens.help import Guide
from parlour_tui.screens.lobby.pane import LobbyPane
from parlour_tui.screens.shell import Presented, Shell
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.screens.table.pane import TablePane
from parlour_tui.screens.tabs import Tabs
from parlour_tui.screens.tour import Tour
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.widgets.styled_app import styled
from parlour_tui.widgets.tab_bar import TabBar

T = TypeVar("T")


class RoomScreen(Shell[None]):
    """The `Room`. It keeps the tabs, and is the one screen that has the shared commands."""

    # Textual would paint the whole screen again whenever the focus moves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, context: UserContext, launch: Launch | None) -> None:
        super().__init__(context)
        context.room = self
        self._launch = launch
        self._is_leaving = False
        self.tabs = Tabs(context)
        self._bar = TabBar(
            context.session.user.name, lambda index: self._go_to(self.tabs.at(index))
        )
        self._lobby, self._table = LobbyPane(self), TablePane(self, self.tabs)
        self._lobby.display = self._table.display = False
        self._chat: ChatPanel | None = None
        self.tour = Tour(self, self.tabs)
        self._moves: set[asyncio.Future[None]] = set()

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._lobby, self._table, self.footer)

    def on_mount(self) -> None:
        self.on_closing.callback(styled(self).set_terminal_title, "Parlour")
        self.on_closing.callback(self.tabs.clear)
        if not (self._launch or self.context.preferences.tab):
            self._go_to(None)
        self.do(self._arrive())

    def on_unmount(self) -> None:
        for task in self._moves:
            task.cancel()

    # What the lobby and the tables may ask

    def send_move(self, work: Awaitable[object]) -> None:
        # One of Textual's workers for each move would cost messages, and leave garbage.
        self._moves.add(task := asyncio.ensure_future(self.holding_keys_for(work)))
        task.add_done_callback(self._moves.discard)

    async def ask(self, dialog: Screen[T]) -> T:
        """An answer is to what the player saw before they began to give it."""
        table, seen = self.tabs.current, self.context.view
        answer = await super().ask(dialog)
        if table is self.tabs.current:
            self.context.view = seen
        return answer

    def show(self, handle: TableHandle) -> None:
        self.tell("")
        self._go_to(self.tabs.add(handle))

    async def open_match(self, match: Match[Any], *, is_review: bool = False) -> None:
        if match.is_over:
            from parlour_tui.screens.replay.screen import ReplayScreen

            replay = ReplayScreen(self.context, match, is_review=is_review)
            if (branch := await self.ask(replay)) is None:
                return
            match = branch
        await self.follow(await open_match(self.context, match))

    def talk(self) -> None:
        context, table = self.context, self.tabs.current
        if self._chat is None:
            read_to = table.mark_read() if table else context.preferences.chat_read
            reader = Reader(context.session.user, context.zone, read_to)
            self._chat = ChatPanel(self, table.handle if table else None, reader)
            self._show_chat("")
            self.mount(self._chat)
            self.look_away()

    def show_outcome(self, error: ParlourError | None) -> None:
        if error or asyncio.current_task() not in self._moves:  # A move has been shown by now.
            super().show_outcome(error)

    def close_chat(self) -> None:
        self._go_to(self.tabs.current)

    def log_out(self) -> None:
        self._is_leaving = True
        self.wake()

    # Commands

    def commands(self) -> dict[Command, object]:
        return self._commands[self.tabs.current is not None]

    @cached_property
    def _commands(self) -> list[dict[Command, object]]:
        shared, own = dict.fromkeys(COMMANDS, self.context), super().commands()
        return [
            {**shared, **dict.fromkeys(declared_in(type(pane)), pane), **own}
            for pane in (self._lobby, self._table)
        ]

    async def run_command(self, command: Command, given: Fields) -> None:
        form = form_for(command, given) if command in COMMANDS else None
        if command.action and (form or command.question or command.arguments.missing(given)):
            self.context.require_table().require(command.action)  # Nobody is asked in vain.
        await (form(self, **given) if form else super().run_command(command, given))

    async def show_reply(self, command: Command, reply: Reply) -> None:
        await self.follow(reply)
        if not (reply.is_lobby or reply.replay or reply.tournament or reply.puzzle):
            await super().show_reply(command, reply)

    async def follow(self, reply: Reply) -> None:
        """Go where a reply leads. A finished game that it leads on from is put away."""
        old = self.tabs.current
        if reply.closed:
            self.tabs.remove(reply.closed)
        if reply.closed or reply.is_lobby or not (reply.table or self._is_laid_out):
            self._go_to(None if reply.is_lobby else self.tabs.current)
        if reply.table and not (old and old.handle is reply.table):
            self.show(reply.table)
            if old and old.view.is_ended:
                await self.context.session.tables.close(old.view.code)
                self.tabs.remove(old.view.code)
        if reply.replay:
            await self.open_match(reply.replay)
        if reply.tournament:
            from parlour_tui.screens.tournament.screen import open_tournament

            await open_tournament(self, reply.tournament)
        if reply.puzzle:
            from parlour_tui.screens.study.puzzle import go_through

            await go_through(self, reply.puzzle, reply.homework)

    @command(
        "Esc",
        label="lobby",
        shown=Shown.OFTEN,
        when=lambda room: room.context.view and not room.context.is_on_the_clock,
    )
    def _back(self) -> None:
        """Go back to the lobby."""
        self._go_to(None)

    @command("[", when=lambda room: room.context.session.tables.handles)
    def _tab_left(self) -> None:
        """Go to the tab on the left."""
        self._go_to(self.tabs.at(self.tabs.index - 1))

    @command("]", when=lambda room: room.context.session.tables.handles)
    def _tab_right(self) -> None:
        """Go to the tab on the right."""
        self._go_to(self.tabs.at(self.tabs.index + 1))

    @command("E")
    async def _settings(self) -> None:
        """Choose your theme, colours, pace and bell."""
        from parlour_tui.screens.settings import open_settings

        await open_settings(self)

    @command(shown=Shown.ON_REQUEST)
    def _logout(self) -> None:
        """Log out."""
        self.log_out()

    # Keeping up

    def present(self) -> Presented:
        is_leaving = self._is_leaving or not self.context.session.is_open
        if is_leaving or self.tour.is_uncovering:
            self._close_top_screen()
        self.tabs.absorb()
        table = self.tabs.current
        if self.is_active and not self.cover:
            self.context.view = table.view if table else None
        if is_leaving or not self._is_laid_out:
            return Presented(has_commands=False)
        self.tour.keep_up()
        self._bar.show(self.tabs.labels(), self.tabs.index)
        return self._pane.present() if self._pane.display else Presented()

    def show_footer(self, status: StatusLine, keys: Sequence[KeyHint]) -> None:
        super().show_footer(status, keys)
        self._show_chat(status.text)

    def guide(self) -> Guide:
        return self._pane.guide()

    @property
    def situation(self) -> object:
        view = self.tabs.current.handle.view if self.tabs.current else None
        return view and (view.to_play, view.offer, view.status)

    def on_screen_resume(self) -> None:
        self.app.clear_notifications()  # The tabs and the status line say it all again.
        if self._lobby.display:
            self._lobby.enter()

    def _show_chat(self, news: str) -> None:
        if chat := self._chat:
            table = self.tabs.current
            chat.catch_up(table.chat if table else self.context.session.lobby.latest.chat, news)
            self._lay_out()

    def _lay_out(self) -> None:
        table, is_covered = self.tabs.current, self._chat and self._chat.is_full
        wanted = not (table or is_covered), bool(table and not is_covered), not self._chat
        if (self._lobby.display, self._table.display, self.footer.display) != wanted:
            self._lobby.display, self._table.display, self.footer.display = wanted
            # A new layout alone can miss the change, if a region is looked up meanwhile.
            self.refresh(layout=True)
            self.wake()

    @property
    def _is_laid_out(self) -> bool:
        """False on the way in, until it is known where the player is going."""
        return bool(self._lobby.display or self._table.display or self._chat)

    @property
    def _pane(self) -> LobbyPane | TablePane:
        return self._table if self.tabs.current else self._lobby

    @property
    def _code(self) -> str | None:
        return self.tabs.current.view.code if self.tabs.current else None

    # Input

    @property
    def has_keyboard(self) -> bool:
        return self._chat is None

    @property
    def has_letter_keys(self) -> bool:
        return self.tabs.current is None

    def take_key(self, event: events.Key) -> bool:
        if self.tabs.current is None:
            return False
        is_taken = self._table.take_key(event)
        self.context.view = self.tabs.current.view
        return is_taken

    def steer(self, key: str) -> bool:
        if key == "escape" and self.context.is_on_the_clock:
            self.tell("Your clock is running. To leave it all the same, type /lobby", Mood.CALLING)
        else:
            self._pane.steer(key)
        return True

    def on_paste(self, event: events.Paste) -> None:
        if (table := self.tabs.current) and self.has_keyboard:
            table.line.paste(event.text)
            self.wake()

    # Going places

    def _go_to(self, table: OpenTable | None) -> None:
        context = self.context
        if (left := self.tabs.current) and left is not table:
            self.tour.stop()
            left.playback.skip()
            left.mark_read()
            self.look_away()
        if self._chat:
            self._chat.remove()
            self._chat = None
            if not left and (lines := context.session.lobby.latest.chat):
                self.do_in_background(context.prefer(chat_read=lines[-1].number))
        self.tabs.current = table
        context.table, context.view = (table.handle, table.view) if table else (None, None)
        self._lay_out()
        self.set_focus(None)
        self._lobby.leave() if table else self._lobby.enter()
        if (self._code or "") != context.preferences.tab:
            self.do_in_background(context.prefer(tab=self._code or ""))
        self.wake()

    def look_away(self) -> None:
        if (table := self.tabs.current) and table.view.game.pauses_unattended:
            self.do_in_background(table.handle.look_away())

    def _close_top_screen(self) -> None:
        if self in self.app.screen_stack:
            self.app.screen.dismiss()
            self.wake()

    async def _restore_tabs(self) -> None:
        for handle in await self.context.session.tables.restore():
            table = self.tabs.add(handle)
            is_chosen = self._launch or self._lobby.display
            if handle.code == self.context.preferences.tab and not is_chosen:
                self._go_to(table)

    async def _arrive(self) -> None:
        await self.reporting(self._restore_tabs())
        if not (self._launch or self.tabs.current or self._lobby.display):
            self._go_to(None)
        self.tour.calls.announce_arrival()
        # The lobby stays undrawn on the way to a table, which saves a third of a connection.
        await self.reporting(greet(self, self._launch))
        if self._launch:
            self._go_to(self.tabs.current)
