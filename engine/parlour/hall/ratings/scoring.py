"""What a finished game does to histories, ratings and high scores."""

import json
import time
from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from typing import Any

from msgspec.structs import replace

from parlour.core import log
from parlour.core.match import Match
from parlour.core.teams import Teams
from parlour.core.time_control import DAY
from parlour.hall.ratings import levels
from parlour.store import results
from parlour.store.backend import Transaction
from parlour.store.records import Aid, TableRecord
from parlour.store.results import PlayerOutcome, Rating
from parlour.store.users import Role, role

# Points are the cautious end of OpenSkill's estimate, scaled so that a newcomer has 1000.
NEWCOMER = Rating(mu=25.0, sigma=25 / 3, points=1000, games=0)
POINTS_PER_MU = 20
REPEAT_WEIGHT = 0.8
"""What a game counts for, against the last one that the same two people played within a day."""


def with_ratings(tx: Transaction, record: TableRecord) -> TableRecord:
    """Return a record whose people have their ratings beside them, and bots' accounts a mark."""
    seats = list(record.seats)
    for number, seat in enumerate(seats):
        if seat.user and seat.rating is None and len(seats) > 1:
            rating = results.rating(tx, record.preset, seat.user) or NEWCOMER
            seats[number] = replace(
                seat,
                rating=rating.points,
                is_provisional=rating.is_provisional,
                is_program=role(tx, seat.user) is Role.BOT,
            )
    return replace(record, seats=tuple(seats))


def settle_up(tx: Transaction, record: TableRecord, match: Match[Any]) -> TableRecord:
    """Store a result along with its last move, which makes it count exactly once."""
    game, ranks, now = match.game, match.ranks or (), time.time()
    changes = _rate(tx, record, match, now) if record.is_rated else {}
    is_unaided = record.aids.isdisjoint({Aid.AUTOPILOT, Aid.LOADED})
    for number, seat in enumerate(record.seats):
        if seat.user:
            went, place = outcome(ranks, number, match.teams), match.teams.place_of(number, ranks)
            results.add(tx, seat.user, record, went, place, changes.get(number), now)
            if not game.is_pure_luck():
                levels.settle_up(tx, seat.user, record, went)
            if game.keeps_scores and len(ranks) == 1 and is_unaided:
                score, setup = game.score(match.state, number), setup_key(record.rules)
                results.add_score(tx, seat.user, record.preset, setup, score, now)
    seats = (replace(seat, rating_change=changes.get(n)) for n, seat in enumerate(record.seats))
    return replace(record, seats=tuple(seats))


def setup_key(rules: Mapping[str, Any]) -> str:
    """Return the key under which a set-up's high scores are kept."""
    return json.dumps(rules, sort_keys=True)


def outcome(ranks: Sequence[int], seat: int, teams: Teams) -> PlayerOutcome:
    """Say how a game went for one seat."""
    if len(ranks) == 1:
        return PlayerOutcome.PLAYED
    if ranks[seat] > min(ranks):
        return PlayerOutcome.LOST if ranks[seat] == max(ranks) else PlayerOutcome.PLACED
    return PlayerOutcome.WON if teams.places(ranks).count(1) == 1 else PlayerOutcome.DREW


def _rate(tx: Transaction, record: TableRecord, match: Match[Any], now: float) -> dict[int, int]:
    """Store new ratings, and return each seat's change in points.

    A team that loses because one of it has gone pays with that player's rating alone.
    """
    from openskill.models import PlackettLuce

    model, users = PlackettLuce(), [seat.user or "" for seat in record.seats]
    before = [results.rating(tx, record.preset, user) or NEWCOMER for user in users]
    teams, leaver = match.teams, log.leaver(match.moves[-1])
    beliefs = [[model.rating(before[n].mu, before[n].sigma) for n in team] for team in teams]
    after = model.rate(beliefs, ranks=[float(place) for place in teams.places(match.ranks or ())])
    weights, changes = _weights(tx, record, now), dict.fromkeys(range(len(users)), 0)
    for number, rated in zip(chain(*teams), chain(*after), strict=True):
        if leaver != number and leaver in teams.of(number):
            continue
        user, old, weight = users[number], before[number], weights[number]
        mu = old.mu + weight * (rated.mu - old.mu)
        sigma = old.sigma + weight * (rated.sigma - old.sigma)
        caution = (mu - sigma) - (NEWCOMER.mu - NEWCOMER.sigma)
        points = NEWCOMER.points + round(POINTS_PER_MU * caution)
        results.set_rating(tx, record.preset, user, Rating(mu, sigma, points, old.games + 1))
        changes[number] = points - old.points
    return changes


def _weights(tx: Transaction, record: TableRecord, now: float) -> list[float]:
    """Return what a game counts for with each seat. That goes by its least familiar opponent.

    So two who play each other often change nothing for a third. Nor do two bots' accounts slow
    each other's ratings, since they are off the leaderboard and play long matches.
    """
    repeats: list[list[int]] = [[] for _ in record.seats]
    for (first, one), (second, other) in combinations(enumerate(record.seats), 2):
        if second in record.teams.of(first):
            continue
        count = 0
        if one.user and other.user and not (one.is_program and other.is_program):
            count = results.rated_meetings(tx, record.preset, one.user, other.user, now - DAY)
        repeats[first].append(count)
        repeats[second].append(count)
    return [REPEAT_WEIGHT ** min(counts) for counts in repeats]
