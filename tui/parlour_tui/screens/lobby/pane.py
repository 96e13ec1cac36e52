"""The first tab."""

import asyncio
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import OptionList

from parlour.core.player import NAMED_LEVELS
from parlour.games.catalog import find_preset, presets
from parlour.hall import LobbyView, Unavailable
from parlour_tui.boards.view import KeyHint
from parlour_tui.launch import Play
from parlour_tui.screens.commands import Command
from parlour_tui.screens.context import Room
from parlour_tui.screens.help import EVERYWHERE, HelpDialog
from parlour_tui.screens.lobby import rows
from parlour_tui.screens.lobby.chatter import Chatter
from parlour_tui.screens.lobby.keys import COMMANDS, MENU
from parlour_tui.screens.lobby.preview import Preview
from parlour_tui.widgets.footer import StatusLine
from parlour_tui.widgets.row_list import Row, RowList

_LEVEL_ROW = 0
_READ_GAP_SECONDS = 0.3
_ABOUT = (
    "Pick a game at the left and press Enter to play a bot. For friends or other rules, press N.",
    "At the right are your own games, tables with a free seat, and games to watch. Each game that"
    " you open gets a tab, and a dot on a tab means that it waits for you.",
)


class LobbyPane(Widget):
    """A menu at the left, and the tables and chat at the right."""

    DEFAULT_CLASSES = "fill"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h,a", "focus_list('menu')"),
        Binding("right,l,d", "focus_list('tables')"),
        Binding("minus", "step_level(-1)"),
        Binding("plus,equals_sign", "step_level(1)"),
        Binding("x,X,delete", "dismiss_table"),
    ]

    def __init__(self, room: Room) -> None:
        super().__init__()
        self.preset = presets()[0].name
        """The game that was last under the cursor."""
        self._room = room
        self._session = room.context.session
        self._menu: RowList[str | int | Command[str]] = RowList(0, 3, id="menu")
        self._tables: RowList[str] = RowList(*rows.WIDTHS, id="tables")
        self._preview, self._chatter = Preview(), Chatter()
        self._menu.add_class("framed").border_title = "Play a bot"
        self._tables.add_class("framed").border_title = "Tables"
        self._preview.preset = self.preset
        self._notices = LobbyView()
        self._is_stale, self._is_reading = True, False
        self._show_menu()

    def compose(self) -> ComposeResult:
        yield from (self._menu, self._preview, self._tables, self._chatter)

    def take_focus(self) -> None:
        """Put the cursor in the menu."""
        self.screen.set_focus(self._menu)

    def on_mount(self) -> None:
        self._unsubscribe = self._session.lobby.subscribe(self._on_noticeboard)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def catch_up(self) -> tuple[StatusLine, list[KeyHint]]:
        """Bring the tables, the people and the chat up to date, and return the footer's words."""
        session, notices = self._session, self._notices
        if self._is_stale and not self._is_reading:
            self._is_stale, self._is_reading = False, True
            self._room.meanwhile(self._read())
        self._tables.show(rows.table_rows(session, notices))
        self._chatter.show(session.lobby.online, notices.chat)
        return self._footer()

    def help(self) -> HelpDialog:
        """Return how the lobby works."""
        keys = (KeyHint(command.key, command.help) for command in COMMANDS)
        return HelpDialog("The lobby", _ABOUT, [*keys, *EVERYWHERE])

    def press(self, key: str) -> bool:
        """Run the command that has this key. Return whether one has."""
        command = next((each for each in COMMANDS if each.answers(key)), None)
        if command:
            self._room.attempt(command.run(self._room, self.preset))
        return command is not None

    def _footer(self) -> tuple[StatusLine, list[KeyHint]]:
        chosen, talk = self._menu.chosen, KeyHint("T", "talk")
        if self.screen.focused is self._tables:
            keys = [KeyHint("Enter", "open"), KeyHint("←", "menu"), KeyHint("X", "dismiss"), talk]
            return StatusLine("Return to a game, take a free seat, or watch."), keys
        about = "How well your opponent plays. Enter changes it."
        if isinstance(chosen, str):
            about = find_preset(chosen).blurb
        elif isinstance(chosen, Command):
            about = f"{chosen.help}."
        go = KeyHint("Enter", "play" if isinstance(chosen, str) else "choose")
        keys = [
            KeyHint("↑↓", "move"),
            go,
            KeyHint("→", "tables"),
            talk,
            KeyHint("M", "who is here"),
        ]
        return StatusLine(about), keys

    def on_descendant_focus(self) -> None:
        self._room.wake()

    def on_option_list_option_highlighted(self) -> None:
        if isinstance(chosen := self._menu.chosen, str) and chosen != self.preset:
            self.preset = self._preview.preset = self._room.context.preset = chosen
            self._preview.update()
        self._room.wake()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        chosen = self._menu.chosen
        if event.option_list is self._tables:
            self._room.attempt(self._join(self._tables.chosen or ""))
        elif isinstance(chosen, str):
            self._room.attempt(self._play(chosen))
        elif isinstance(chosen, Command):
            self._room.attempt(chosen.run(self._room, self.preset))
        else:
            self.action_step_level(1)

    def action_focus_list(self, name: str) -> None:
        self.screen.set_focus(self._menu if name == "menu" else self._tables)

    def action_step_level(self, step: int) -> None:
        self._room.attempt(self._step_level(step))

    def action_dismiss_table(self) -> None:
        if self.screen.focused is self._tables and (code := self._tables.chosen):
            self._room.attempt(self._dismiss(code))

    def _on_noticeboard(self) -> None:
        self._is_stale = True
        if self.display and not self._is_reading:
            self._room.wake()

    async def _read(self) -> None:
        with suppress(Unavailable):  # The hall says so when the database is back.
            self._notices = await self._session.lobby.view()
        self._room.wake()
        await asyncio.sleep(_READ_GAP_SECONDS)
        self._is_reading = False
        if self._is_stale:
            self._on_noticeboard()

    def _show_menu(self) -> None:
        level = self._room.context.preferences.level
        self._menu.show(
            [
                *(Row((preset.title, ""), preset.name) for preset in presets()),
                Row((f"Opponent: {level.label.lower()} bot", "+/-"), _LEVEL_ROW),
                Row(("",)),
                *(Row((command.label, f"  {command.key}"), command) for command in MENU),
            ]
        )

    async def _step_level(self, step: int) -> None:
        levels, context = list(NAMED_LEVELS), self._room.context
        level = levels[(levels.index(context.preferences.level) + step) % len(levels)]
        await context.prefer(level=level)
        self._show_menu()

    async def _play(self, preset: str) -> None:
        context, seats = self._room.context, find_preset(preset).seats[0]
        launch = Play(preset=preset, bots=[context.preferences.level] * (seats - 1))
        self._room.show(await launch.open(self._session, context.pace))

    async def _join(self, code: str) -> None:
        self._room.show(await self._session.tables.join(code))

    async def _dismiss(self, code: str) -> None:
        await self._session.tables.dismiss(code)
        self._room.drop(code)
