"""The tournament that somebody asks for, and what makes one impossible."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour.core.player import Level
from parlour.core.text import clean_prose, counted
from parlour.core.time_control import DAY, TimeControl
from parlour.games.catalog import find_preset
from parlour.hall.errors import Cause, Refused
from parlour.hall.tables.opening import new_code, tidy_code
from parlour.hall.tournaments import swiss
from parlour.store.tournament_records import Entrant, Tournament, TournamentFormat, TournamentTerms
from parlour.store.users import User

TOURNAMENT_CODE_LENGTH = 9
"""One more than a table's, so that a code says which of the two it is for."""
TOURNAMENT_NAME_LENGTH = 40
MOST_BOTS = 7
USUAL_ROUNDS, MOST_ROUNDS = 5, 20
USUAL_MINUTES, MOST_MINUTES = 30, 360
USUAL_PAUSE, USUAL_ARENA_PAUSE = 15, 5
LONGEST_WAIT = 14 * DAY
"""For the organiser to start it, for its set time, or between two rounds."""
_BOT_RATING, _RATING_PER_LEVEL = 700, 100
"""Bots have no rating, but need one to be seeded and for their opponents' performance."""


def tournament_code(typed: str) -> str:
    """Return a tournament's code as it is stored. What cannot be one becomes ""."""
    return tidy_code(typed, TOURNAMENT_CODE_LENGTH)


@dataclass(frozen=True, kw_only=True)
class TournamentRequest:
    """A new tournament. None stands for what is usual."""

    preset: str
    format: TournamentFormat
    clock: TimeControl | None
    name: str = ""
    rounds: int | None = None
    minutes: float | None = None
    pause: float | None = None
    is_rated: bool = False
    is_public: bool = True
    bots: Sequence[Level] = ()
    starts_at: float | None = None
    """By the wall clock. Without it, the organiser starts it."""

    def build(self, organiser: User, now: float, wall_time: float) -> Tournament:
        """Return the tournament, or raise why there can be none like it. `now` is hall time."""
        terms, preset = self._terms(), find_preset(self.preset)
        if len(self.name) > TOURNAMENT_NAME_LENGTH:
            raise Refused(f"A name has at most {TOURNAMENT_NAME_LENGTH} characters.", "name")
        if len(self.bots) > MOST_BOTS:
            raise Refused(f"A tournament has at most {MOST_BOTS} bots.", "bots", Cause.LIMIT)
        if self.starts_at is not None and not 0 <= self.starts_at - wall_time <= LONGEST_WAIT:
            raise Refused("A tournament starts within the next 14 days.", "starts")
        levels = (preset.nearest_level(each) for each in self.bots)
        return Tournament(
            code=new_code(TOURNAMENT_CODE_LENGTH),
            organiser=organiser,
            name=clean_prose(self.name).strip(),
            terms=terms,
            opened_at=wall_time,
            starts_at=self.starts_at,
            waits_until=now + LONGEST_WAIT if self.starts_at is None else None,
            entrants=tuple(
                Entrant(None, each, _BOT_RATING + round(_RATING_PER_LEVEL * each.number))
                for each in levels
            ),
        )

    def _terms(self) -> TournamentTerms:
        is_swiss = self.format is TournamentFormat.SWISS
        is_arena = self.format is TournamentFormat.ARENA
        self._check_game()
        if is_swiss and not swiss.is_installed():
            advice = "pip install py4swiss, or pipx inject parlour py4swiss"
            raise Refused(f"A Swiss needs a library that the host can add: {advice}", "format")
        if is_arena and self.clock and not self.clock.is_live:
            raise Refused("An arena is played at one sitting. Choose a clock such as 5+3.", "clock")
        if self.rounds is not None and not is_swiss:
            raise Refused("Only a Swiss has a number of rounds to choose.", "rounds")
        if self.minutes is not None and not is_arena:
            raise Refused("Only an arena lasts a number of minutes.", "minutes")
        if self.rounds is not None and not 1 <= self.rounds <= MOST_ROUNDS:
            raise Refused(f"A Swiss has 1 to {counted(MOST_ROUNDS, 'round')}.", "rounds")
        if self.minutes is not None and not 0 < self.minutes <= MOST_MINUTES:
            raise Refused(f"An arena lasts up to {MOST_MINUTES} minutes.", "minutes")
        if self.pause is not None and not 0 <= self.pause <= LONGEST_WAIT:
            raise Refused("A pause lasts from no time to 14 days.", "pause")
        usual_pause = USUAL_ARENA_PAUSE if is_arena else USUAL_PAUSE
        return TournamentTerms(
            preset=self.preset,
            format=self.format,
            clock=self.clock,
            rounds=self.rounds or USUAL_ROUNDS if is_swiss else 0,
            minutes=self.minutes or USUAL_MINUTES if is_arena else 0,
            pause=usual_pause if self.pause is None else self.pause,
            is_rated=self.is_rated,
            is_public=self.is_public,
        )

    def _check_game(self) -> None:
        preset = find_preset(self.preset)
        if preset.obstacle or 2 not in preset.seats:
            raise Refused(preset.obstacle or f"{preset.title} is not a game for two.", "preset")
        if self.clock and preset.keeps_own_time:
            raise Refused(f"{preset.title} keeps its own time, and takes no clock.", "clock")
        if not (self.clock or preset.keeps_own_time):
            raise Refused("A tournament needs a clock, such as 5+3 or 3d.", "clock")
