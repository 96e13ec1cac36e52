"""What a finished game does to histories, ratings and high scores."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from parlour.core.game import TimedGame
from parlour.core.match import Match
from parlour.core.player import Level
from parlour.store import results
from parlour.store.backend import Transaction
from parlour.store.records import TableRecord
from parlour.store.results import PlayerOutcome, Rating, Result

# Points are the cautious end of OpenSkill's estimate, scaled so that a newcomer has 1000.
NEWCOMER = Rating(mu=25.0, sigma=25 / 3, points=1000, games=0)
POINTS_PER_MU = 20

# Bots do not learn, so they are yardsticks whose ratings stand still.
_BOT_MU = {Level.BASIC: 10.0, Level.SMART: 25.0, Level.EXPERT: 40.0}
_BOT_SIGMA = 2.0


def settle_up(record: TableRecord, match: Match[Any]) -> Callable[[Transaction], None]:
    """Return the work to commit along with the last move, which makes it count exactly once."""
    game, state, ranks = match.game, match.state, match.ranks or ()

    def store(tx: Transaction) -> None:
        now = time.time()
        is_rated = record.unrated is None and len(ranks) > 1
        changes = _rate(tx, record, ranks, game.is_pure_luck()) if is_rated else {}
        for number, seat in enumerate(record.seats):
            if seat.user:
                result = Result(record, _outcome(ranks, number), changes.get(number), now)
                results.add(tx, seat.user, result)
                if isinstance(game, TimedGame) and len(ranks) == 1 and not record.is_aided:
                    results.add_score(tx, seat.user, record, game.score(state, number), now)

    return store


def _outcome(ranks: Sequence[int], seat: int) -> PlayerOutcome:
    if len(ranks) == 1:
        return PlayerOutcome.PLAYED
    if ranks[seat] > min(ranks):
        return PlayerOutcome.LOST
    return PlayerOutcome.WON if ranks.count(ranks[seat]) == 1 else PlayerOutcome.DREW


def _rate(
    tx: Transaction, record: TableRecord, ranks: Sequence[int], is_luck: bool
) -> dict[int, int]:
    """Store new ratings, and return the change in points of each person's seat."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    before, teams = {}, []
    for number, seat in enumerate(record.seats):
        if seat.user:
            old = before[number] = results.rating(tx, record.preset, seat.user) or NEWCOMER
            teams.append([model.rating(old.mu, old.sigma)])
        else:
            mu = _BOT_MU[seat.bot] if seat.bot and not is_luck else NEWCOMER.mu
            teams.append([model.rating(mu, _BOT_SIGMA)])
    changes = {}
    for number, (rated,) in enumerate(model.rate(teams, ranks=[float(rank) for rank in ranks])):
        if user := record.seats[number].user:
            caution = (rated.mu - rated.sigma) - (NEWCOMER.mu - NEWCOMER.sigma)
            points = NEWCOMER.points + round(POINTS_PER_MU * caution)
            new = Rating(rated.mu, rated.sigma, points, before[number].games + 1)
            results.set_rating(tx, record.preset, user, new)
            changes[number] = points - before[number].points
    return changes
