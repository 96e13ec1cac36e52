"""What a command asks for, to be done as soon as the player has logged in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from parlour.bots.engines.engine import PRESETS
from parlour.core.errors import RuleError
from parlour.core.match import Match
from parlour.core.options import check_rules
from parlour.core.player import Level
from parlour.core.text import counted
from parlour.core.time_control import TimeControl
from parlour.games.catalog import find_preset
from parlour.hall import EngineName, First, Occupant, Pace, Session, TableHandle, TableRequest, User


def read_bot(name: str | int, preset: str) -> Level | EngineName:
    """Return a level, or in a game that engines play, what may be the name of the host's."""
    try:
        return Level.named(name)
    except RuleError:
        if preset not in PRESETS.values() or str(name).isdigit():
            raise
        return EngineName(str(name))


@dataclass(frozen=True, kw_only=True)
class Play:
    """Open a table. The player sits first, then the bots, and any other seats wait for people."""

    preset: str
    players: int | None = None
    bots: Sequence[Level | EngineName] = ()
    against: str | None = None
    """The name of somebody to challenge."""
    rules: Mapping[str, object] = field(default_factory=dict)
    own_board: str | None = None
    """The name of one of the player's own boards."""
    clock: TimeControl | None = None
    is_rated: bool = False
    first: First = First.ME
    pace: Pace | None = None
    is_public: bool = True
    turn_seconds: float | None = None
    starts_when_full: bool = True

    @property
    def seats(self) -> int:
        """How many will play. Raises `RuleError` if that leaves the bots no room."""
        preset, seats = find_preset(self.preset), self.players
        if seats is None:
            wanted = 1 + len(self.bots) + bool(self.against)
            seats = min(max(wanted, preset.seats[0]), preset.seats[-1])
        if len(self.bots) > seats > 0:
            bots = counted(len(self.bots), "bot")
            raise RuleError(f"There is no room for {bots} in {counted(seats, 'seat')}.", "players")
        preset.require_seats(seats)
        return seats

    def check(self) -> None:
        """Refuse now, before any login, what could never be played."""
        if not self.own_board:
            # A game's options are the app's bounds, which may be tighter than the library's.
            check_rules(find_preset(self.preset).game.options, self.rules)
            self._request(User("", "")).build_match()

    async def open(self, session: Session, pace: Pace = Pace.NORMAL) -> TableHandle:
        """Open the table, at `pace` unless the command named one."""
        request = replace(self._request(session.user), pace=self.pace or pace)
        if self.own_board:
            board = await session.library.boards.load(self.own_board)
            request = replace(request, rules={**self.rules, "board": board})
        if self.against:
            return await session.start.challenge(self.against, request)
        handle = await session.start.table(request)
        if self._has_autopilot and isinstance(level := self.bots[0], Level):
            await handle.set_autopilot(0, level)
        return handle

    @property
    def _has_autopilot(self) -> bool:
        return self.seats == len(self.bots) == 1 and find_preset(self.preset).game.has_autopilot

    def _request(self, user: User) -> TableRequest:
        # Bots may fill a table, which the player then watches. Alone, a bot is an autopilot.
        bots = () if self._has_autopilot else self.bots
        taken: list[Occupant] = [*bots] if len(bots) == self.seats else [user, *bots]
        return TableRequest(
            preset=self.preset,
            seats=[*taken, *[None] * (self.seats - len(taken))],
            rules=self.rules,
            clock=self.clock,
            is_rated=self.is_rated,
            first=self.first,
            is_public=self.is_public,
            turn_seconds=self.turn_seconds,
            starts_when_full=self.starts_when_full,
        )


@dataclass(frozen=True)
class Join:
    """Take a seat at a table, return to it, or watch it."""

    code: str


@dataclass(frozen=True)
class Load:
    """Continue a saved game, or replay a finished one."""

    match: Match[Any]


Launch: TypeAlias = Play | Join | Load
