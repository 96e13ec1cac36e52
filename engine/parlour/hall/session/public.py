"""A table or a tournament for somebody with no account: what a watcher may know, and no chat."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.story import Step, tell
from parlour.core.text import quoted
from parlour.core.turn import ChanceTurn
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import try_code
from parlour.hall.services import Services
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.logs import open_part
from parlour.hall.tables.opening import tidy_code
from parlour.hall.tables.permissions import Viewer
from parlour.hall.tables.snapshot import RETOLD_MOVES, STORY_STEPS
from parlour.hall.tables.views import TableSummary, summarise
from parlour.hall.tournaments.changes import why_closed
from parlour.hall.tournaments.request import tournament_code
from parlour.hall.tournaments.views import TournamentView, summary_fields
from parlour.store import tables, tournaments


@dataclass(frozen=True, kw_only=True)
class PublicView:
    """A table as it stands, and its match as it stood at one ply."""

    table: TableSummary
    game: Game[Any]
    ply: int
    state: Any
    earlier: int | None
    """The ply before the last player's move, if there was one."""
    later: int | None
    story: tuple[Step, ...]
    """The moves around that ply, as far as there is something to tell of them."""


class PublicTable:
    """A hold on a table that can only look. It keeps up with the table for as long as it lives."""

    def __init__(self, hall: Services, table: LiveTable) -> None:
        self.code = table.code
        self._hall = hall
        self._table = table

    @classmethod
    async def find(cls, hall: Services, typed: str, address: str) -> "PublicTable":
        """Look a code up. Once too many from an address were wrong, even a right one waits."""
        code = tidy_code(typed)
        await hall.database.write(try_code, address, hall.limits, partial(tables.exists, code=code))
        if (table := await hall.tables.find(code)) is None:
            raise Refused(f"No table has the code {quoted(typed)}.", code=Cause.NOT_FOUND)
        return cls(hall, table)

    @property
    def version(self) -> int:
        """A number that changes whenever the table does."""
        return self._table.snapshot.record.version

    @property
    def ply(self) -> int:
        """The length of its log."""
        return self._table.snapshot.record.ply

    async def view(self, ply: int | None = None) -> PublicView:
        """Return the match as it stands, or once chance had answered the first `ply` moves."""
        match, now = await self._table.match(), self._table.snapshot
        ply = _settled(match, match.ply if ply is None else min(ply, match.ply))
        state, story = now.knowledge[None].state, now.knowledge[None].story
        if ply < match.ply:
            state = await asyncio.to_thread(_watched_state, match, ply)
        if len(story) == STORY_STEPS or match.ply > RETOLD_MOVES:
            story = await asyncio.to_thread(_story_around, match, ply)
        return PublicView(
            table=summarise(now.record, Viewer(), self._hall.clock.moment()),
            game=match.game,
            ply=ply,
            state=state,
            earlier=next((n for n in reversed(range(ply)) if not _is_chance(match, n)), None),
            later=_settled(match, ply + 1) if ply < match.ply else None,
            story=story,
        )

    async def match(self) -> Match[Any]:
        """Return a copy of the match, as far as it holds no secrets, or raise `Refused`."""
        return open_part(await self._table.match())


async def public_tournament(hall: Services, typed: str, address: str) -> TournamentView:
    """Look a tournament up, within the same limit on wrong codes."""
    code = tournament_code(typed)
    await hall.database.write(
        try_code, address, hall.limits, partial(tournaments.exists, code=code)
    )
    if (shown := await hall.tournament_views.read(code)) is None:
        raise Refused(f"No tournament has the code {quoted(typed)}.", code=Cause.NOT_FOUND)
    return TournamentView(
        **summary_fields(shown.tournament),
        standings=shown.standings,
        games=shown.games,
        may_enter=not why_closed(shown.tournament, None),
    )


def _is_chance(match: Match[Any], ply: int) -> bool:
    return isinstance(match.turn_at(ply), ChanceTurn)


def _settled(match: Match[Any], ply: int) -> int:
    return next((n for n in range(ply, match.ply) if not _is_chance(match, n)), match.ply)


def _watched_state(match: Match[Any], ply: int) -> Any:
    return match.redact(match.state_at(ply), ply, None)


def _story_around(match: Match[Any], ply: int) -> tuple[Step, ...]:
    start = max(ply - RETOLD_MOVES, 0)
    told = islice(tell(match, match.names, None, start), ply - start + RETOLD_MOVES)
    return tuple(replace(step, state=None) for step in told if step.remarks or step.notation)
