"""The way into the workshop: a player's boards, and what can be done with them."""

from collections.abc import Sequence
from functools import partial

from parlour.core.player import Level
from parlour.hall import TableHandle
from parlour_tui.launch import Play
from parlour_tui.screens.context import Room
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.workshop.exporting import export_board
from parlour_tui.workshop.gallery import Gallery, Source
from parlour_tui.workshop.importing import import_board
from parlour_tui.workshop.proposal import propose_board
from parlour_tui.workshop.purpose import Purpose, as_rule
from parlour_tui.workshop.screen import Tool
from parlour_tui.workshop.trial import Trial


async def open_workshop(room: Room, tab: TableHandle | None = None) -> None:
    """Show the boards, until the player leaves, starts a game on one or proposes one at `tab`."""
    if tab:
        await propose_board(room, tab)
        return
    purpose = Purpose(verb="play", help="Play on it against a bot", use=partial(_play, room))
    await room.ask(BoardsScreen(room, purpose, "Board workshop"))


class BoardsScreen(Gallery):
    """The built-in boards and the player's own."""

    def guide(self) -> Sequence[str]:
        return (
            "These are the boards for Snake & Ladder. Those that you keep are also offered under"
            " New game, and at any table where you sit before it starts.",
            "Left, Right, Shift+Up and Shift+Down look around a big board.",
        )

    def tools(self) -> Sequence[Tool]:
        trial, name = self.trial, self.trial.board.name
        own = [
            Tool("C", "copy", "Edit a copy", lambda: self.edit_as(trial, name)),
            Tool("X", "delete", "Delete it", self._delete),
        ]
        is_own = self.entry.source is Source.OWN
        edit = ("edit", "Edit it") if is_own else ("edit a copy", "Edit a copy of it")
        return [
            Tool("Enter", *edit, lambda: self.edit(f"My {name}")),
            Tool("N", "new", "Design a new board", lambda: self.design("My board")),
            Tool("P", "play", self.purpose.help, self.use),
            *(own if is_own else []),
            Tool("I", "import", "Import a board from TOML, JSON, CSV or text", self._import),
            Tool("E", "export", "Export it as TOML", lambda: export_board(self, trial.board)),
            Tool("Esc", "back", "Go back to the lobby", self.close),
        ]

    async def _delete(self) -> None:
        name = self.entry.name
        if await self.ask(
            Confirm("Delete this board?", f"{name} cannot be brought back.", "Delete")
        ):
            with self.room.holding_keys():
                await self.boards.delete(name)
                await self.read()
            self.tell(f"{name} is deleted.")

    async def _import(self) -> None:
        if await import_board(self):
            await self.read(turn_to_newest=True)


async def _play(room: Room, trial: Trial) -> None:
    context = room.context
    play = Play(
        preset="ladders-choice" if trial.movement.ordered else "ladders",
        bots=[Level.BASIC],
        rules={**trial.rules, "board": as_rule(trial.board)},
        is_public=False,
    )
    room.show(await play.open(context.session, context.pace))
