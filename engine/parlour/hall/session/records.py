"""Histories and leaderboards, as one player asks for them."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from parlour.core.preset import Preset
from parlour.games.catalog import find_preset, presets
from parlour.hall.caller import Caller
from parlour.hall.ratings import levels, profiles
from parlour.hall.services import Services
from parlour.hall.tables.permissions import Viewer
from parlour.hall.tables.views import TableSummary, summarise, unreadable
from parlour.store import progress, results
from parlour.store.backend import Transaction
from parlour.store.progress import Progress
from parlour.store.results import PlayerOutcome, Rating, StoredResult
from parlour.store.tournaments import Cup
from parlour.store.users import User

LEADERS_LISTED = 20
SCORES_LISTED = 5


@dataclass(frozen=True, slots=True)
class Result:
    """One finished game, as one of its players saw it."""

    table: TableSummary
    outcome: PlayerOutcome
    rating_change: int | None
    ended_at: float
    place: int | None = None
    """From 1, unless the game is from before places were kept."""


@dataclass(frozen=True, slots=True)
class Standings:
    """One preset's best players, and one player's own record at it."""

    leaders: list[tuple[str, Rating]]
    high_scores: dict[str, list[tuple[str, int]]]
    """By set-up, the usual one first."""
    rating: Rating | None
    tally: Counter[PlayerOutcome]


@dataclass(frozen=True, slots=True)
class Profile:
    """A player, as another may see them."""

    user: User
    is_online: bool
    seen_at: float | None
    skills: Mapping[str, profiles.Skill]
    """By preset."""
    score: Counter[PlayerOutcome]
    """How the one who asks has done against them."""
    games: list[Result]
    """Their latest public games, as they saw them."""
    cups: list[Cup]
    """The tournaments that they have won, newest first."""


class Records:
    """One player's way to histories, profiles and leaderboards: `Session.records`."""

    def __init__(self, hall: Services, caller: Caller) -> None:
        self._hall = hall
        self._caller = caller

    async def history(self, most: int, skip: int = 0) -> list[Result]:
        """Return the player's finished games, newest first."""
        found = await self._hall.database.read(results.history, self._caller.user.id, most, skip)
        return [self._result(each, self._caller) for each in found]

    async def profile(self, name: str) -> Profile:
        """Look a player up, or raise `Refused`."""
        user = await self._hall.accounts.find(name)
        found = await self._hall.database.read(profiles.read, user, self._caller.user)
        games = [self._result(each, Caller(user, None)) for each in found.games]
        is_online = user.id in self._hall.presence.online
        return Profile(user, is_online, found.seen_at, found.skills, found.score, games, found.cups)

    async def ratings(self) -> dict[str, Rating]:
        """Return the player's own ratings, by preset."""
        return await self._hall.database.read(results.ratings, self._caller.user.id)

    async def progress(self) -> dict[str, Progress]:
        """Return, for every preset, the highest level beaten and the opponent to play next."""
        stored = await self._hall.database.read(progress.of_user, self._caller.user.id)
        return {each.name: stored.get(each.name) or levels.at_first(each) for each in presets()}

    async def standings(self, preset: str, page: int = 0) -> Standings:
        """Return a page of a preset's leaderboard, from 0, and how the player has done."""
        found, me = find_preset(preset), self._caller.user.id

        def read(tx: Transaction) -> Standings:
            return Standings(
                results.leaders(tx, preset, LEADERS_LISTED, page * LEADERS_LISTED),
                _by_label(found, results.high_scores(tx, preset, SCORES_LISTED)),
                results.rating(tx, preset, me),
                results.tally(tx, preset, me),
            )

        return await self._hall.database.read(read)

    def _result(self, stored: StoredResult, player: Caller) -> Result:
        table = unreadable(stored.code)
        if record := stored.record:
            table = summarise(record, Viewer.of(player, record), self._hall.clock.moment())
        return Result(table, stored.outcome, stored.rating_change, stored.ended_at, stored.place)


def _by_label(
    preset: Preset, scores: Mapping[str, list[tuple[str, int]]]
) -> dict[str, list[tuple[str, int]]]:
    """Put set-ups into words, and merge those that read the same."""
    best: dict[tuple[bool, str], dict[str, int]] = {}
    for setup, places in scores.items():
        try:
            rules = json.loads(setup)
            label = preset.game.from_rules(1, rules, Random(0)).summary()
            merged = best.setdefault((not preset.is_standard(rules), label), {})
        except ValueError:  # An old score whose game was lost is still under its words.
            merged = best.setdefault((True, setup), {})
        for name, score in places:
            merged[name] = max(score, merged.get(name, score))
    return {
        label: sorted(merged.items(), key=lambda each: -each[1])[:SCORES_LISTED]
        for (_, label), merged in sorted(best.items())
    }
