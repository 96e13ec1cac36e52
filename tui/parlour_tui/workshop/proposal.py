"""Choosing or editing the board of a table that has not started."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from textual.message import Message

from parlour.games.ladders.board import MIN_SIZE, Board
from parlour.games.ladders.generator import Length
from parlour.games.ladders.reading import to_board
from parlour.games.ladders.setup import PLAY_OPTIONS, RANDOM
from parlour.hall import Status, TableHandle
from parlour_tui.screens.context import Room
from parlour_tui.widgets.footer import Mood
from parlour_tui.workshop.gallery import Entry, Gallery, Source
from parlour_tui.workshop.purpose import Purpose, as_rule
from parlour_tui.workshop.screen import Tool, WorkshopScreen
from parlour_tui.workshop.trial import Trial


async def propose_board(room: Room, tab: TableHandle) -> None:
    """Let a player put another board on the table, for everyone there to see."""
    rules = tab.view.game.rules()
    purpose = Purpose(
        verb="propose",
        help="Put it on the table, for everyone to see",
        use=partial(_propose, tab),
        rules={option.key: rules[option.key] for option in PLAY_OPTIONS},
        smallest=max(2 * len(tab.view.seats), MIN_SIZE),
    )
    await room.ask(ProposalScreen(room, purpose, tab))


class ProposalScreen(Gallery):
    """Every board is checked and solved under the table's rules."""

    class TableChanged(Message, bubble=False):
        """The hall calls from outside this app, so it only posts."""

    def __init__(self, room: Room, purpose: Purpose, tab: TableHandle) -> None:
        super().__init__(room, purpose, "Propose a board")
        self._tab = tab
        self._seen = tab.view
        self._subscriptions = ExitStack()

    def on_mount(self) -> None:
        stop = self._tab.subscribe(lambda _: self.post_message(self.TableChanged()))
        self._subscriptions.callback(stop)

    def on_unmount(self) -> None:
        self._subscriptions.close()

    def on_proposal_screen_table_changed(self) -> None:
        old, new = self._seen, self._tab.view
        self._seen = new
        if new.status is not old.status and old.status is Status.WAITING:
            self._announce("The table is no longer waiting. Esc goes back to it.")
        elif new.epoch != old.epoch and new.status is Status.WAITING:
            self._announce(f"{new.news}.")
            self.attempt(self.read())

    def at_hand(self) -> dict[Entry, Board]:
        board = _board_on(self._tab)
        return {Entry(Source.TABLE, board.name): board, **super().at_hand()}

    def guide(self) -> Sequence[str]:
        return (
            "Anyone who is seated can propose a board. Everyone sees it at once, and the table then"
            " waits for its host to start. A rated game needs a built-in or random board.",
        )

    def tools(self) -> Sequence[Tool]:
        name = f"{self.room.context.session.user.name}'s board"
        edit = partial(self.edit, name)
        first = Tool("Enter", "propose", self.purpose.help, self.use)
        if is_on_table := self.entry.source is Source.TABLE:
            first = Tool("Enter", "edit", "Edit it, and then propose it", edit)
        return [
            first,
            Tool("E", "" if is_on_table else "edit", "Edit it, and then propose it", edit),
            Tool("R", "propose a random one", "Propose a new random board", self._propose_random),
            Tool("N", "new", "Design a new board", lambda: self.design(name)),
            Tool("Esc", "back", "Go back to the table", self.close),
        ]

    def _announce(self, news: str) -> None:
        """Tell the player here, and in any editor that they have open."""
        for screen in self.app.screen_stack:
            if isinstance(screen, WorkshopScreen):
                screen.tell(news, Mood.CALLING)
                screen.catch_up()

    async def _propose_random(self) -> None:
        with self.room.holding_keys():
            trial = self.purpose.trial(_board_on(self._tab))
            # By name it is made as the host asked, but another proposal may have changed the size.
            as_asked = trial.board.size == self._tab.view.asked.get("size", MIN_SIZE)
            await self._tab.propose(RANDOM if as_asked else await trial.scatter(Length.MEDIUM))
        self.close(True)


def _board_on(tab: TableHandle) -> Board:
    return to_board(tab.view.game.rules()["board"], None)


async def _propose(tab: TableHandle, trial: Trial) -> None:
    await tab.propose(as_rule(trial.board))
