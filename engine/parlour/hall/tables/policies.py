"""What a table's policy does to its luck, and whom it tells of the result."""

from hashlib import blake2b
from typing import Any

from parlour.core.match import Match
from parlour.hall.ratings.scoring import outcome
from parlour.store import contests, homework, tournaments
from parlour.store.backend import Transaction
from parlour.store.records import Policy, Purpose, TableRecord
from parlour.store.results import PlayerOutcome
from parlour.store.tournament_records import Score


def pick_outcome(match: Match[Any], policy: Policy | None) -> str:
    """Pick one of chance's moves: at random, or in a contest as its seed has it for everyone.

    For each score, the seed puts all outcomes in one order, and the first that is possible is
    taken. So two players get the same food, unless the snake of one is lying on it.
    """
    if not (policy and policy.seed):
        return match.pick_outcome()
    key, score = bytes.fromhex(policy.seed), match.game.score(match.state, 0)
    outcomes = match.game.outcomes(match.state)
    return min(outcomes, key=lambda each: blake2b(f"{score} {each}".encode(), key=key).digest())


def report(tx: Transaction, record: TableRecord, match: Match[Any], now: float) -> None:
    """Store what a table that has just ended counts towards, along with that ending."""
    policy, ranks, forfeits = record.policy, match.ranks, record.forfeits
    match policy:
        case Policy(Purpose.TOURNAMENT, code, number) if ranks or forfeits:
            score = Score.of_ranks(*ranks) if ranks else Score.of_forfeits(forfeits)
            tournaments.settle(tx, code, number, score, now, match.ply, no_shows=forfeits)
        case Policy(Purpose.HOMEWORK, item) if ranks:
            for number, seat in enumerate(record.seats):
                if seat.user and outcome(ranks, number, match.teams) is PlayerOutcome.WON:
                    homework.note(tx, seat.user, item, tries=0, is_done=True)
        case Policy(Purpose.CONTEST):
            contests.end_try(tx, record.code, match.game.score(match.state, 0))
