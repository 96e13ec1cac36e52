"""The puzzle of the day, more on demand, and what each player has solved."""

import time
from dataclasses import dataclass
from itertools import count
from random import SystemRandom

import msgspec

from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import PRESETS, Difficulty, Puzzle, built_in
from parlour.core.time_control import DAY
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused
from parlour.hall.services import Services
from parlour.store import study


@dataclass(frozen=True, slots=True)
class Daily:
    """Today's puzzle, and how one player stands with it."""

    puzzle: Puzzle
    is_solved: bool
    streak: int
    """The days in a row on which they have solved it, up to today or yesterday."""


class Puzzles:
    """One player's puzzles: `Session.puzzles`."""

    def __init__(self, hall: Services, caller: Caller) -> None:
        self._database = hall.database
        self._caller = caller

    async def daily(self) -> Daily:
        """Return today's puzzle."""
        days, day = set((await self._solved()).values()), today()
        last = day if day in days else day - 1
        return Daily(of_day(day), day in days, next(n for n in count() if last - n not in days))

    async def another(self, preset: str, difficulty: Difficulty) -> Puzzle:
        """Return one at random: a new one while there are any."""
        solved, daily = await self._solved(), of_day(today())
        fitting = [p for p in built_in(preset) if p.difficulty is difficulty and p != daily]
        return SystemRandom().choice([p for p in fitting if p.id not in solved] or fitting)

    async def missed(self) -> list[Puzzle]:
        """Return the wins that reviews have shown the player to have missed, newest first."""
        found = await self._database.read(study.missed, self._caller.user.id)
        return [msgspec.json.decode(text, type=Puzzle) for text in found]

    async def hand_in(self, attempt: Attempt) -> None:
        """Count a puzzle as solved."""
        self._caller.require_open()
        if not attempt.is_solved:
            raise Refused("That puzzle is not solved.", code=Cause.NOT_NOW)
        day = today() if attempt.puzzle == of_day(today()) else None
        await self._database.write(study.solve, self._caller.user.id, attempt.puzzle.id, day)

    async def _solved(self) -> dict[str, int | None]:
        return await self._database.read(study.solved, self._caller.user.id)


def today() -> int:
    """Return the day's number. It turns at midnight in Greenwich, so that a hall has one."""
    return int(time.time() // DAY)


def of_day(day: int) -> Puzzle:
    """Return a day's puzzle. The games take turns, and so do the difficulties."""
    turn, game = divmod(day, len(PRESETS))
    puzzles = built_in(PRESETS[game])
    return puzzles[(turn + game) % len(puzzles)]
