"""A player's record at each preset, and their finished games to replay or save."""

from collections.abc import Sequence
from datetime import tzinfo
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from parlour.core.match import Match
from parlour.core.text import listed, ordinal
from parlour.games.catalog import presets
from parlour.hall import PlayerOutcome, Result, User
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.records.ledger import TITLE_WIDTH, Ledger, record_lines
from parlour_tui.screens.replay.screen import ReplayScreen
from parlour_tui.screens.saving import ask_to_save
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import buttons
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.row_list import Row, RowList
from parlour_tui.wording import times
from parlour_tui.wording.tables import rivals, terms, title_of

PAGE = 20
_HEADINGS = ("Date", "Against", "Result", "Rating")
_EMPTY = (
    "You have not finished a game yet.",
    "Pick one in the lobby and play it out. It will be here to replay or save.",
)


async def open_history(room: Room) -> None:
    """Show the player's history, and open a table if they continue from one of its replays."""
    if match := await room.ask(HistoryDialog(room.context)):
        await room.open_match(match)


class HistoryDialog(Dialog[Match[Any]]):
    """A replay opens over it, so that the player comes back to the same row."""

    CSS_PATH = "records.tcss"
    DEFAULT_CLASSES = "-wide"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save"),
        Binding("left,h,a", "turn(-1)", priority=True),
        Binding("right,l,d", "turn(1)", priority=True),
    ]

    def __init__(self, context: UserContext) -> None:
        actions = {"Newer": "turn(-1)", "Older": "turn(1)", "Replay": "submit", "Save": "save"}
        super().__init__("Your history", actions=buttons(actions))
        self.context = context
        self._ledger = Ledger()
        self._list = result_list()
        self._page, self._has_older = 0, False

    def compose_body(self) -> ComposeResult:
        yield from (self._ledger, self._list)

    async def on_mount(self) -> None:
        await self.holding_keys_for(self._read_record())

    def tell(self, text: str, mood: Mood = Mood.GOOD) -> None:
        """Show a message until the cursor moves."""
        self.note(text, is_problem=mood is Mood.BAD)

    def on_option_list_option_highlighted(self) -> None:
        if result := self._list.chosen:
            self.note(_about(result, self.context.zone))

    async def submit(self) -> None:
        self.on_option_list_option_highlighted()
        if (match := await self._chosen()) and (
            branch := await self.ask(ReplayScreen(self.context, match))
        ):
            self.close(branch)

    def action_save(self) -> None:
        self.do(self._save())

    def action_turn(self, pages: int) -> None:
        if self._has_older if pages > 0 else self._page:
            self.do(self._read_page(self._page + pages))

    async def _save(self) -> None:
        if match := await self._chosen():
            await ask_to_save(self, match)

    async def _chosen(self) -> Match[Any] | None:
        result = self._list.chosen
        return await self.context.session.tables.match_at(result.table.code) if result else None

    async def _read_record(self) -> None:
        session = self.context.session
        every = {p.title: await session.records.standings(p.name) for p in presets()}
        played = {title: standings for title, standings in every.items() if standings.tally}
        self._ledger.show(partial(record_lines, played))
        self._ledger.display = bool(played)
        await self._read_page(0)

    async def _read_page(self, page: int) -> None:
        session = self.context.session
        # One more than a page tells whether there is another.
        results = await session.records.history(PAGE + 1, page * PAGE)
        rows = result_rows("Finished games", results[:PAGE], session.user, self.context.zone)
        self._page, self._list.highlighted = page, None
        self._list.show(rows or [Row((line,)) for line in _EMPTY])
        self._list.scroll_home(animate=False)
        has_older = self._has_older = len(results) > PAGE
        for button, is_offered in zip(self._actions, (page, has_older, rows, rows), strict=False):
            button.display = bool(is_offered)
        keys = "Enter replay · Ctrl+S save · " if rows else ""
        paging = f"←→ page {page + 1} · " if page > 0 or has_older else ""
        self.show_keys(f"{keys}{paging}Esc back")
        self.set_focus(self._list)
        self.on_option_list_option_highlighted()


def result_list() -> RowList[Result]:
    """Return an empty list with the columns of `result_rows`."""
    return RowList(TITLE_WIDTH, 7, 0, 10, 15)


def result_rows(
    title: str, results: Sequence[Result], player: User, zone: tzinfo | None
) -> list[Row[Result]]:
    """Set out one player's games under their headings, if there are any."""
    rows = [_row(result, player, zone) for result in results]
    return [Row((title, *_HEADINGS)), *rows] if rows else []


def _row(result: Result, me: User, zone: tzinfo | None) -> Row[Result]:
    table, change = result.table, result.rating_change
    outcome = result.outcome.title()
    if result.outcome is PlayerOutcome.PLAYED:
        outcome = (table.result or outcome).removeprefix(f"{me.name} ").capitalize()
    elif result.outcome is PlayerOutcome.PLACED and result.place:
        outcome = f"{ordinal(result.place)} of {len(table.teams)}"
    rating = f"({terms(table) or 'solo'})" if change is None else f"{change:+}"
    day = times.date(result.ended_at, zone)
    cells = title_of(table.preset) or "(unreadable)", day, rivals(table) or "-", outcome, rating
    return Row(cells, result, result.outcome is PlayerOutcome.WON)


def _about(result: Result, zone: tzinfo | None) -> str:
    table = result.table
    day = times.date(result.ended_at, zone, with_year=True)
    aids = table.aids and f"with help: {listed(sorted(table.aids))}"
    details = " · ".join(each for each in (table.summary, terms(table), aids) if each)
    return f"{table.verdict} · {day}\n{details}"
