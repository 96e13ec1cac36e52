"""Choosing or editing the board of a table that has not started."""

from functools import partial

from textual.message import Message

from parlour.games.ladders.board import MIN_SIZE, Board
from parlour.games.ladders.generator import Length
from parlour.games.ladders.reading import to_board
from parlour.games.ladders.setup import PLAY_OPTIONS, RANDOM
from parlour.hall import Status, TableHandle
from parlour_tui.commands.command import Shown, command
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.widgets.footer import Mood
from parlour_tui.workshop.gallery import Entry, Gallery, Source
from parlour_tui.workshop.purpose import Purpose, as_rule
from parlour_tui.workshop.screen import WorkshopScreen
from parlour_tui.workshop.trial import Trial


async def propose_board(room: Room, tab: TableHandle) -> None:
    """Let a player put another board on the table, for everyone there to see."""
    rules = tab.view.game.rules()
    purpose = Purpose(
        verb="propose",
        use=partial(_propose, tab),
        rules={option.key: rules[option.key] for option in PLAY_OPTIONS},
        smallest=max(2 * len(tab.view.seats), MIN_SIZE),
    )
    await room.ask(ProposalScreen(room.context, purpose, tab))


class ProposalScreen(Gallery):
    """The boards to propose. Each is checked and solved under the table's rules."""

    about = (
        "Anyone who is seated can propose a board. Everyone sees it at once, and the table then"
        " waits for its host to start. A rated game needs a built-in or random board.",
    )

    class TableChanged(Message, bubble=False):
        """The hall calls from outside this app, so it only posts."""

    def __init__(self, context: UserContext, purpose: Purpose, tab: TableHandle) -> None:
        super().__init__(context, purpose, "Propose a board")
        self._tab = tab
        self._seen = tab.view

    def on_mount(self) -> None:
        stop = self._tab.subscribe(lambda _: self.post_message(self.TableChanged()))
        self.on_closing.callback(stop)

    def on_proposal_screen_table_changed(self) -> None:
        old, new = self._seen, self._tab.view
        self._seen = new
        if new.status is not old.status and old.status is Status.WAITING:
            self._announce("The table is no longer waiting. Esc goes back to it.")
        elif new.epoch != old.epoch and new.status is Status.WAITING:
            self._announce(f"{new.news}.")
            self.do(self.read())

    def at_hand(self) -> dict[Entry, Board]:
        board = _board_on(self._tab)
        return {Entry(Source.TABLE, board.name): board, **super().at_hand()}

    @command("Enter", shown=Shown.FIRST)
    async def _propose(self) -> None:
        """Put it on the table, for everyone to see."""
        await self.use()

    @command(shown=Shown.FIRST)
    async def _edit(self) -> None:
        """Edit it, and then propose it."""
        await self.edit(f"{self.context.session.user.name}'s board")

    @command(shown=Shown.FIRST)
    async def _new(self) -> None:
        """Design a new board."""
        await self.design(f"{self.context.session.user.name}'s board")

    def _announce(self, news: str) -> None:
        """Tell the player here, and in any editor that they have open."""
        for screen in self.app.screen_stack:
            if isinstance(screen, WorkshopScreen):
                screen.tell(news, Mood.CALLING)

    @command(shown=Shown.FIRST)
    async def _random(self) -> None:
        """Propose a new random board."""
        trial = self.purpose.trial(_board_on(self._tab))
        # By name it is made as the host asked, but another proposal may have changed the size.
        as_asked = trial.board.size == self._tab.view.asked.get("size", MIN_SIZE)
        await self._tab.propose(RANDOM if as_asked else await trial.scatter(Length.MEDIUM))
        self.close(True)


def _board_on(tab: TableHandle) -> Board:
    return to_board(tab.view.game.rules()["board"], None)


async def _propose(tab: TableHandle, trial: Trial) -> None:
    await tab.propose(as_rule(trial.board))
