"""What a command asks for, to be done as soon as the player has logged in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from parlour.core.errors import RuleError
from parlour.core.match import Match
from parlour.core.player import Level
from parlour.core.text import counted
from parlour.games.catalog import find_preset
from parlour.hall.session import Session
from parlour.hall.tables.handle import TableHandle
from parlour.hall.tables.opening import TableRequest
from parlour.store.records import Pace


@dataclass(frozen=True, kw_only=True)
class Play:
    """Open a table. The player sits first, then the bots, and any other seats wait for people."""

    preset: str
    players: int | None = None
    bots: Sequence[Level] = ()
    rules: Mapping[str, object] = field(default_factory=dict)
    own_board: str | None = None
    """The name of one of the player's own boards."""
    pace: Pace | None = None
    is_public: bool = True

    @property
    def seats(self) -> int:
        """How many will play. Raises `RuleError` if that leaves the bots no room."""
        allowed = find_preset(self.preset).seats
        seats = self.players
        if seats is None:
            seats = min(max(len(self.bots) + 1, allowed[0]), allowed[-1])
        if len(self.bots) > seats > 0:
            bots = counted(len(self.bots), "bot")
            raise RuleError(f"There is no room for {bots} in {counted(seats, 'seat')}.", "players")
        return seats

    async def open(self, session: Session, pace: Pace) -> TableHandle:
        """Open the table, at `pace` unless the command named one."""
        rules, bots = dict(self.rules), list(self.bots)
        if self.own_board:
            rules["board"] = await session.library.boards.load(self.own_board)
        # Bots may fill a table, which the player then watches. Alone, a bot is an autopilot.
        autopilot = bots.pop() if self.seats == len(bots) == 1 else None
        taken = bots if len(bots) == self.seats else [session.user, *bots]
        seats = [*taken, *[None] * (self.seats - len(taken))]
        tab = await session.host(
            TableRequest(
                preset=self.preset,
                seats=seats,
                rules=rules,
                is_public=self.is_public,
                pace=self.pace or pace,
            )
        )
        if autopilot:
            await tab.set_autopilot(0, autopilot)
        return tab


@dataclass(frozen=True)
class Join:
    """Take a seat at a table, return to it, or watch it."""

    code: str


@dataclass(frozen=True)
class Load:
    """Continue a saved game, or replay a finished one."""

    match: Match[Any]


Launch: TypeAlias = Play | Join | Load
