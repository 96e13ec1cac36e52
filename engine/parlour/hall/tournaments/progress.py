"""How a tournament goes on by itself, as pure functions from one stored state to the next."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from parlour.hall.tournaments import arena, round_robin
from parlour.hall.tournaments.standings import standings
from parlour.store.records import Status
from parlour.store.tournament_records import Pairing, Tournament, TournamentFormat

RETURN_SECONDS = 60.0
"""If the hall was down at a tournament's set time, its players get so long to connect again."""
_PUNCTUAL_SECONDS = 10.0


def advance(
    tournament: Tournament, now: float, wall_time: float, mutes: Collection[tuple[int, int]] = ()
) -> Tournament:
    """Take the next step that is due, or return the same tournament. `now` is hall time."""
    waits_until = tournament.waits_until
    if tournament.starts_at is not None:
        if (lateness := wall_time - tournament.starts_at) < 0:
            return tournament
        if len(tournament.field) < 2:
            return cancel(tournament)
        return start(tournament, now + RETURN_SECONDS if lateness > _PUNCTUAL_SECONDS else now)
    if tournament.is_ended or (waits_until is not None and now < waits_until):
        return tournament
    if tournament.status is Status.WAITING:
        return cancel(tournament)
    if tournament.terms.format is TournamentFormat.ARENA:
        return _advance_arena(tournament, now, mutes)
    if waits_until is not None:
        return _call_round(tournament)
    if needs_swiss_pairs(tournament) or any(not each.score for each in _called(tournament)):
        return tournament
    if tournament.round >= last_round(tournament):
        return finish(tournament)
    was_played = any(each.table for each in tournament.pairings if each.round == tournament.round)
    return replace(tournament, waits_until=now + tournament.terms.pause if was_played else now)


def next_due(tournament: Tournament, now: float) -> float | None:
    """Return when a tournament that has no step due will have one, unless a change comes first."""
    if tournament.waits_until is not None or tournament.ends_at is None or tournament.is_ended:
        return tournament.waits_until
    return min(arena.next_chance(tournament, now) or tournament.ends_at, tournament.ends_at)


def unseated(tournament: Tournament) -> list[int]:
    """Return the numbers of the pairings that need a table now."""
    return [
        number
        for number, each in enumerate(() if tournament.is_ended else tournament.pairings)
        if each.round <= tournament.round and not (each.table or each.score)
    ]


def needs_swiss_pairs(tournament: Tournament) -> bool:
    """Whether a round of a Swiss has been called, and has yet to be paired."""
    paired = tournament.pairings[-1].round if tournament.pairings else 0
    is_swiss = tournament.terms.format is TournamentFormat.SWISS
    return is_swiss and not tournament.is_ended and paired < tournament.round


def with_swiss_pairs(tournament: Tournament, pairs: Sequence[Pairing]) -> Tournament:
    """Add the pairings of the round that was called. If there can be none, the Swiss is over."""
    if pairs:
        return replace(tournament, pairings=(*tournament.pairings, *pairs))
    return finish(replace(tournament, round=tournament.round - 1))


def last_round(tournament: Tournament) -> int:
    """Return how many rounds there are at most, with the field as it stands. An arena has 0."""
    size, terms = len(tournament.field), tournament.terms
    all_play_all = size if size % 2 else max(size - 1, 0)
    if terms.format is TournamentFormat.ROUND_ROBIN:
        return all_play_all
    return terms.rounds if tournament.status is Status.WAITING else min(terms.rounds, all_play_all)


def start(tournament: Tournament, at: float) -> Tournament:
    """Begin, with the first games at a moment of hall time."""
    minutes = tournament.terms.minutes
    ends_at = at + 60 * minutes if minutes else None
    return replace(
        tournament, status=Status.PLAYING, starts_at=None, waits_until=at, ends_at=ends_at
    )


def cancel(tournament: Tournament) -> Tournament:
    """End with no winner. Games under way are played out, so that nobody escapes a rated loss."""
    return replace(tournament, status=Status.CANCELLED, starts_at=None, waits_until=None)


def finish(tournament: Tournament) -> Tournament:
    """End, and mark the winners. Nobody wins without a point."""
    winners = {each.number for each in standings(tournament) if each.rank == 1 and any(each.earned)}
    entrants = (e._replace(has_won=n in winners) for n, e in enumerate(tournament.entrants))
    return replace(tournament, status=Status.OVER, waits_until=None, entrants=tuple(entrants))


def _called(tournament: Tournament) -> list[Pairing]:
    return [each for each in tournament.pairings if each.round <= tournament.round]


def _call_round(tournament: Tournament) -> Tournament:
    round, pairings = tournament.round + 1, tournament.pairings
    if tournament.terms.format is TournamentFormat.ROUND_ROBIN and not pairings:
        pairings = tuple(round_robin.pair_all(tournament.field))
        round = last_round(tournament) if tournament.terms.is_all_at_once else round
    return replace(tournament, round=round, pairings=pairings, waits_until=None)


def _advance_arena(
    tournament: Tournament, now: float, mutes: Collection[tuple[int, int]]
) -> Tournament:
    if now >= (tournament.ends_at or 0):
        return finish(tournament)
    new = tuple(arena.pair_free(tournament, now, mutes))
    if not new and tournament.waits_until is None:
        return tournament
    round = max([tournament.round, *(each.round for each in new)])
    return replace(tournament, round=round, pairings=tournament.pairings + new, waits_until=None)
