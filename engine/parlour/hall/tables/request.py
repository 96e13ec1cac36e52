"""The table that somebody asks for, and what makes one impossible."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from random import SystemRandom
from typing import Any, TypeAlias

from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.core.options import layouts
from parlour.core.player import Level
from parlour.core.time_control import DAY, TimeControl
from parlour.games.catalog import find_preset
from parlour.hall.compute.pools import Compute
from parlour.hall.errors import Cause, Refused
from parlour.store.records import Pace
from parlour.store.users import User

SHORTEST_TURN, LONGEST_TURN = 1, DAY


@dataclass(frozen=True, slots=True)
class EngineName:
    """One of the host's engines. Players know nothing else of it."""

    name: str


Occupant: TypeAlias = User | Level | EngineName | None
"""A person, a bot, or a seat for whoever comes. A person who is not at this keyboard is invited."""


class First(StrEnum):
    """Who has the first seat."""

    ME = auto()
    """The seats stay as they are given."""
    OTHER = auto()
    """The first that is given goes last, and everyone keeps their partner."""
    RANDOM = auto()


@dataclass(frozen=True, kw_only=True)
class TableRequest:
    """A new table."""

    preset: str
    seats: Sequence[Occupant]
    rules: Mapping[str, object] = field(default_factory=dict)
    clock: TimeControl | None = None
    is_rated: bool = False
    first: First = First.ME
    is_public: bool = False
    is_challenge: bool = False
    """Whether the table closes if somebody who is invited says no."""
    starts_when_full: bool = True
    pace: Pace = Pace.NORMAL
    turn_seconds: float | None = None
    series: Sequence[float] = ()
    """For a rematch, each seat's points so far."""

    async def prepare_match(self, compute: Compute, owner: str) -> Match[Any]:
        """Return `build_match()` from a thread, or from a process if its board may be large."""
        preset = find_preset(self.preset)
        keys = (key for each in layouts(preset.game.options) for key in each.shaped_by)
        if preset.is_standard({key: self.rules.get(key) for key in keys}):
            return await asyncio.to_thread(self.build_match)
        found = await compute.boards.run(_attempt, self, owner=owner)
        if isinstance(found, ParlourError):
            raise found
        return found

    def build_match(self) -> Match[Any]:
        """Return a fresh match, or raise why there can be no such table.

        Drawing a random board can take a moment, so call it in a thread.
        """
        preset = find_preset(self.preset)
        game = preset.build(len(self.seats), self.rules, SystemRandom())
        self.check_terms()
        return Match(game, preset=self.preset)

    def check_terms(self) -> None:
        """Refuse seats, a clock or a rating that this game cannot have. This draws no board."""
        preset = find_preset(self.preset)
        people = [each for each in self.seats if isinstance(each, User)]
        if len(set(people)) < len(people):
            raise Refused("Nobody can take two seats at one table.", "players")
        if self.turn_seconds is not None and not (
            SHORTEST_TURN <= self.turn_seconds <= LONGEST_TURN
        ):
            raise Refused("A turn timer is from one second to one day.", "turn_seconds")
        if self.clock and preset.keeps_own_time:
            raise Refused(f"{preset.title} keeps its own time, and takes no clock.", "clock")
        if self.clock and self.turn_seconds:
            raise Refused("Choose a clock or a turn timer, not both.", "clock")
        if self.is_rated and (lack := self._lack(bool(self.clock or preset.keeps_own_time))):
            raise Refused(f"A rated game needs {lack}.", "rated", Cause.RATED)

    def _lack(self, has_clock: bool) -> str:
        if len(self.seats) < 2 or any(isinstance(each, Level | EngineName) for each in self.seats):
            return "two or more people, and no bot"
        if not find_preset(self.preset).is_standard(self.rules):
            return "the usual rules"
        return "" if has_clock and not self.turn_seconds else "a clock, such as 5+3 or 3d"


def _attempt(request: TableRequest) -> Match[Any] | ParlourError:
    try:
        return request.build_match()
    except ParlourError as error:
        return error
