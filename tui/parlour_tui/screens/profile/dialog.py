"""A player's ratings, levels and recent games."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from parlour.core.match import Match
from parlour.core.text import listed
from parlour.games.catalog import presets
from parlour.hall import ChatLine, PlayerOutcome, Profile, Result
from parlour_tui.drawing.lettering import pad
from parlour_tui.drawing.look import Look
from parlour_tui.screens import times
from parlour_tui.screens.commands import Command
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.records.history import result_list, result_rows
from parlour_tui.screens.records.ledger import TITLE_WIDTH, Ledger, points
from parlour_tui.screens.replay.screen import ReplayScreen
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action
from parlour_tui.widgets.row_list import Row, RowList

_MUTED = "$text-muted"
_LEAST_SPAN = 40
"""The fewest points that a chart's height stands for, so that a small change looks small."""


class ProfileDialog(Dialog[Command[Any] | Match[Any]]):
    """Closes with one of `commands`, or with a match to go on with from one of its replays."""

    CSS_PATH = "../records/records.tcss"
    DEFAULT_CLASSES = "-wide"

    def __init__(
        self,
        context: UserContext,
        profile: Profile,
        commands: Sequence[Command[Any]],
        line: ChatLine | None,
    ) -> None:
        keys = [f"{command.key} {command.label}" for command in commands]
        super().__init__(
            context.session.bulletin.marked(profile.user.name),
            " · ".join(["Enter replay"] * bool(profile.games) + [*keys, "Esc back"]),
        )
        self._user_context = context
        self._commands = commands
        self._ledger = Ledger()
        self._ledger.show(partial(_lines, profile, line, context.look))
        self._list: RowList[Result] = result_list()
        rows = result_rows("Public games", profile.games, profile.user, context.zone)
        self._list.show(rows or [Row(("No public game is finished yet.",))])

    def compose_body(self) -> ComposeResult:
        yield from (self._ledger, self._list)

    def actions(self) -> list[Action]:
        own = (Action(c.label.capitalize(), f"run({n})") for n, c in enumerate(self._commands))
        return [*own, Action("Back", "cancel")]

    def action_run(self, number: int) -> None:
        self.close(self._commands[number])

    def on_key(self, event: events.Key) -> None:
        if command := next((each for each in self._commands if each.answers(event.key)), None):
            event.stop()
            self.close(command)

    async def on_option_list_option_selected(self) -> None:
        await self.action_submit()

    async def submit(self) -> None:
        if result := self._list.chosen:
            match = await self._user_context.session.tables.match_at(result.table.code)
            replay = ReplayScreen(self._user_context, match)
            self.app.push_screen(replay, lambda branch: self.close(branch) if branch else None)


def _lines(profile: Profile, line: ChatLine | None, look: Look, _: int) -> Iterator[Content]:
    seen = f"Last here {times.ago(profile.seen_at)}." if profile.seen_at else "Not here lately."
    score = listed(f"{each} {n:,}" for each in PlayerOutcome if (n := profile.score[each]))
    yield Content.assemble(
        (" Here now.", "bold $success") if profile.is_online else f" {seen}",
        score and f" Against {profile.user.name}, you {score}.",
    )
    if line:
        yield Content.styled(f" “{line.text}”", _MUTED)
    yield Content()
    played = [(p.title, profile.skills[p.name]) for p in presets() if p.name in profile.skills]
    if not played:
        yield Content.styled(" No rating yet, and no bot beaten.", _MUTED)
        return
    yield Content.styled(f" {pad('Game', TITLE_WIDTH)} Bot beaten  Rating  Games  Lately", _MUTED)
    for title, skill in played:
        beaten, rating = f"level {skill.beaten.number}" if skill.beaten else "-", skill.rating
        yield Content.assemble(
            f" {pad(title, TITLE_WIDTH)} {beaten:<10}",
            (f"{points(rating):>8}", "bold $accent") if rating else f"{'-':>8}",
            f"{rating.games:7}  " if rating else "",
            (_chart(skill.trend, look.glyph("▁▂▃▄▅▆▇", "_.-'")), "$accent"),
        )


def _chart(values: Sequence[int], bars: str) -> str:
    """Draw a bar for each value.

    >>> _chart([1200, 1250, 1300, 1210], "▁▂▃▄▅▆▇")
    '▁▄▇▂'
    """
    low = min(values, default=0)
    span = max(max(values, default=0) - low, _LEAST_SPAN)
    return "".join(bars[round((value - low) / span * (len(bars) - 1))] for value in values)
