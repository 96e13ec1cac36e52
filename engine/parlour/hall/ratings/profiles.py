"""What anyone may look up about a player."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from operator import sub

from parlour.core.player import Level
from parlour.store import progress, results, tournaments, users
from parlour.store.backend import Transaction
from parlour.store.results import PlayerOutcome, Rating, StoredResult
from parlour.store.tournaments import Cup
from parlour.store.users import User

GAMES_CHARTED = 24
GAMES_LISTED = 20
_GAMES_SEARCHED = 200


@dataclass(frozen=True, slots=True)
class Skill:
    """How well somebody plays one preset."""

    rating: Rating | None
    trend: tuple[int, ...]
    """The rating before and after each of its latest changes, oldest first."""
    beaten: Level | None


def skills(tx: Transaction, user: User) -> dict[str, Skill]:
    """Return a user's skill at each preset at which they have a rating, or have beaten a bot."""
    ratings = results.ratings(tx, user.id)
    beaten = {name: p.beaten for name, p in progress.of_user(tx, user.id).items() if p.beaten}
    found = {}
    for preset in ratings | beaten:
        trend: list[int] = []
        if rating := ratings.get(preset):
            changes = results.rating_changes(tx, preset, user.id, GAMES_CHARTED)
            trend = list(accumulate(changes, sub, initial=rating.points))
        found[preset] = Skill(rating, tuple(reversed(trend)), beaten.get(preset))
    return found


@dataclass(frozen=True, slots=True)
class StoredProfile:
    """All of a profile that the database holds."""

    seen_at: float | None
    skills: dict[str, Skill]
    score: Counter[PlayerOutcome]
    games: list[StoredResult]
    cups: list[Cup]


def read(tx: Transaction, user: User, asker: User) -> StoredProfile:
    """Return a user's profile. Private games count only towards the asker's own score."""
    recent = results.history(tx, user.id, _GAMES_SEARCHED)
    return StoredProfile(
        users.seen_at(tx, user),
        skills(tx, user),
        results.tally_against(tx, asker.id, user.id) if user != asker else Counter(),
        [each for each in recent if each.record and each.record.is_public][:GAMES_LISTED],
        tournaments.cups(tx, user.id, asker.id),
    )
