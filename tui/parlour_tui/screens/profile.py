"""A player's ratings, levels and recent games."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from parlour.core.match import Match
from parlour.core.text import listed
from parlour.games.catalog import presets
from parlour.hall import ChatLine, PlayerOutcome, Profile, Result, Role
from parlour_tui.commands.people import report
from parlour_tui.drawing.lettering import pad
from parlour_tui.drawing.look import Look
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.moderation import moderate
from parlour_tui.screens.players import ask_for_player
from parlour_tui.screens.records.history import result_list, result_rows
from parlour_tui.screens.records.ledger import (
    NARROW_BELOW,
    RATING_WIDTH,
    TITLE_WIDTH,
    Ledger,
    points,
)
from parlour_tui.screens.replay.screen import ReplayScreen
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import buttons
from parlour_tui.widgets.form import prompt
from parlour_tui.widgets.row_list import Row, RowList
from parlour_tui.wording import times
from parlour_tui.wording.tournaments import cup_line

_MUTED = "$text-muted"
_LEAST_SPAN = 40
"""The fewest points that a chart's height stands for, so that a small change looks small."""


async def open_profile(room: Room, name: str = "", line: ChatLine | None = None) -> None:
    """Show a player's profile, and do what is chosen there. A `line` of chat may have led to it."""
    context, session = room.context, room.context.session
    about = "Name or pick a player to see their games, or to challenge, mute or report them."
    if not (profile := await ask_for_player(room, "Who is here", name, about)):
        return
    name, is_muted = profile.user.name, any(u.id == profile.user.id for u in session.account.muted)
    is_followed = any(each.id == profile.user.id for each in session.agenda.followed)
    verbs = ["challenge", "unmute" if is_muted else "mute", "report"]
    verbs += ["moderate" if session.account.role is Role.MODERATOR else "write"]
    verbs += ["unfollow" if is_followed else "follow"]
    verbs = [] if profile.user == session.user else verbs
    match await room.ask(ProfileDialog(context, profile, verbs, line)):
        case "report":
            send = partial(report, context, context.table, name, line=line.number if line else None)
            about = f"The moderators will see your name, and the chat around {name}'s line."
            if done := await room.ask(prompt(f"Report {name}", "What is wrong", send, about=about)):
                room.tell(done)
        case "write":
            await room.obey(f"messages {name}")
        case "moderate":
            await moderate(room, name)
        case str(verb):
            await room.obey(f"{verb} {name}")
        case Match() as match:
            await room.open_match(match)


class ProfileDialog(Dialog[str | Match[Any]]):
    """A profile. It closes with one of `verbs`, or with a match to go on with from a replay."""

    CSS_PATH = "records/records.tcss"
    DEFAULT_CLASSES = "-wide"

    def __init__(
        self, context: UserContext, profile: Profile, verbs: Sequence[str], line: ChatLine | None
    ) -> None:
        name = context.session.bulletin.marked(profile.user.name)
        actions = buttons({verb.capitalize(): f"choose({verb!r})" for verb in verbs})
        super().__init__(name, "Tab buttons · Enter choose · Esc back", actions)
        self._user_context = context
        self._ledger = Ledger()
        self._ledger.show(partial(_lines, profile, line, context.look))
        self._list: RowList[Result] = result_list()
        rows = result_rows("Public games", profile.games, profile.user, context.zone)
        self._list.can_focus = bool(rows)
        self._list.show(rows or [Row(("No public game is finished yet.",))])

    def compose_body(self) -> ComposeResult:
        yield from (self._ledger, self._list)

    async def submit(self) -> None:
        if result := self._list.chosen:
            match = await self._user_context.session.tables.match_at(result.table.code)
            if branch := await self.ask(ReplayScreen(self._user_context, match)):
                self.close(branch)


def _lines(profile: Profile, line: ChatLine | None, look: Look, width: int) -> Iterator[Content]:
    score = listed(f"{each} {n:,}" for each in PlayerOutcome if (n := profile.score[each]))
    yield Content.assemble(
        (f" {times.presence(profile)}", "bold $success" if profile.is_online else ""),
        score and f" Against {profile.user.name}, you {score}.",
    )
    if cups := profile.cups:
        more = f" That is one of {len(cups)}." if len(cups) > 1 else ""
        yield Content.styled(f" {look.glyph('★', '*')} {cup_line(cups[0])}{more}", "bold $warning")
    if line:
        yield Content.styled(f" “{line.text}”", _MUTED)
    yield Content()
    played = [(p.title, profile.skills[p.name]) for p in presets() if p.name in profile.skills]
    if not played:
        yield Content.styled(" No rating yet, and no bot beaten.", _MUTED)
        return
    is_wide = width >= NARROW_BELOW
    heading = f" {pad('Game', TITLE_WIDTH)} {'Rating':>{RATING_WIDTH}}"
    yield Content.styled(f"{heading}  Games  Bot beaten  Lately" if is_wide else heading, _MUTED)
    for title, skill in played:
        beaten, rating = f"level {skill.beaten.number}" if skill.beaten else "-", skill.rating
        parts: list[str | tuple[str, str]] = [
            f" {pad(title, TITLE_WIDTH)} ",
            (f"{points(rating) if rating else '-':>{RATING_WIDTH}}", "bold $accent"),
        ]
        if is_wide:
            parts.append(f"{rating.games if rating else '-':>7}  {beaten:<10}  ")
            parts.append((_chart(skill.trend, look.glyph("▁▂▃▄▅▆▇", "_.-'")), "$accent"))
        yield Content.assemble(*parts)


def _chart(values: Sequence[int], bars: str) -> str:
    """Draw a bar for each value.

    >>> _chart([1200, 1250, 1300, 1210], "▁▂▃▄▅▆▇")
    '▁▄▇▂'
    """
    low = min(values, default=0)
    span = max(max(values, default=0) - low, _LEAST_SPAN)
    return "".join(bars[round((value - low) / span * (len(bars) - 1))] for value in values)
