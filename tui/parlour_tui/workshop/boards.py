"""The way into the workshop: a player's boards, and what can be done with them."""

from functools import partial

from parlour.core.player import Level
from parlour.hall import Refused, TableHandle
from parlour_tui.commands.command import Shown, command
from parlour_tui.commands.terms import Terms
from parlour_tui.screens.context import Room
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.workshop.exporting import export_board
from parlour_tui.workshop.gallery import Gallery, Source
from parlour_tui.workshop.importing import import_board
from parlour_tui.workshop.proposal import propose_board
from parlour_tui.workshop.purpose import Purpose, as_rule
from parlour_tui.workshop.trial import Trial


async def open_workshop(room: Room, tab: TableHandle | None = None) -> None:
    """Show the boards, until the player leaves, starts a game on one or proposes one at `tab`."""
    if tab:
        await propose_board(room, tab)
        return
    purpose = Purpose(verb="play", use=partial(_play, room))
    await room.ask(BoardsScreen(room.context, purpose, "Board workshop"))


class BoardsScreen(Gallery):
    """The built-in boards and the player's own."""

    about = (
        "These are the boards for Snake & Ladder. Those that you keep are also offered for a new"
        " table, and at any table where you sit before it starts.",
        "Left, Right, Shift+Up and Shift+Down look around a big board.",
    )

    @command("Enter", shown=Shown.FIRST)
    async def _edit(self) -> None:
        """Edit it, or a copy of a built-in board."""
        await self.edit(f"My {self.trial.board.name}")

    @command(shown=Shown.FIRST)
    async def _new(self) -> None:
        """Design a new board."""
        await self.design("My board")

    @command(shown=Shown.FIRST)
    async def _play(self) -> None:
        """Play on it against a bot."""
        await self.use()

    @command()
    async def _copy(self) -> None:
        """Edit a copy."""
        await self.edit_as(self.trial, self.trial.board.name)

    @command(shown=Shown.OFTEN)
    async def _export(self) -> None:
        """Export it as TOML."""
        await export_board(self, self.trial.board)

    @command("Del", when=lambda screen: screen.entry.source is Source.OWN)
    async def _remove(self) -> str | None:
        """Delete it."""
        name = self.entry.name
        if self.entry.source is not Source.OWN:
            raise Refused("Only your own boards can be deleted.")
        question = Confirm("Delete this board?", f"{name} cannot be brought back.", "Delete")
        if not await self.ask(question):
            return None
        await self.boards.delete(name)
        await self.read()
        return f"{name} is deleted."

    @command(shown=Shown.OFTEN)
    async def _import(self) -> None:
        """Import a board from TOML, JSON, CSV or text."""
        if await import_board(self):
            await self.read(turn_to_newest=True)


async def _play(room: Room, trial: Trial) -> None:
    terms = Terms(
        preset="ladders-choice" if trial.movement.ordered else "ladders",
        bots=[Level.BASIC],
        rules={**trial.rules, "board": as_rule(trial.board)},
        private=True,
    )
    room.show(await terms.open(room.context))
