"""Pairing an arena's players as they finish."""

from collections.abc import Collection, Iterator

from parlour.hall.tournaments.standings import Place, standings
from parlour.store.tournament_records import EntrantState, Pairing, Tournament

REMATCH_PAUSES = 3
"""While others play, two who have just met wait so many pauses for another opponent."""


def pair_free(
    tournament: Tournament, now: float, mutes: Collection[tuple[int, int]]
) -> Iterator[Pairing]:
    """Yield pairings of those who are free. Whoever has waited longest is served first."""
    ranked = [each for each in standings(tournament) if each.state is EntrantState.IN]
    order, pause = {each.number: n for n, each in enumerate(ranked)}, tournament.terms.pause
    free = sorted(
        (each for each in ranked if not _is_playing(each) and _ended_at(each) + pause <= now),
        key=_ended_at,
    )
    is_anyone_coming = len(free) < len(ranked)
    for allows_rematch in (False, True):
        waiting, free = free, []
        while waiting:
            one = waiting.pop(0)
            is_patient = is_anyone_coming and now < _ended_at(one) + REMATCH_PAUSES * pause
            fitting = [
                other
                for other in waiting
                if _may_meet(one, other, mutes)
                and ((allows_rematch and not is_patient) or not _have_just_met(one, other))
            ]
            if not fitting:
                free.append(one)
                continue
            other = min(fitting, key=lambda each: abs(order[each.number] - order[one.number]))
            waiting.remove(other)
            first, second = sorted((one, other), key=_claim_to_first_seat, reverse=True)
            rounds = (each.meetings[-1].pairing.round for each in (one, other) if each.meetings)
            yield Pairing(max(rounds, default=0) + 1, first.number, second.number)


def next_chance(tournament: Tournament, now: float) -> float | None:
    """Return when the passing of time alone may next let somebody be paired."""
    pause = tournament.terms.pause
    moments = (
        each.ended_at + pauses * pause
        for each in tournament.pairings
        for pauses in (1, REMATCH_PAUSES)
    )
    return min((each for each in moments if each > now), default=None)


def _is_playing(place: Place) -> bool:
    return bool(place.meetings) and place.meetings[-1].pairing.score is None


def _ended_at(place: Place) -> float:
    return place.meetings[-1].pairing.ended_at if place.meetings else 0.0


def _have_just_met(one: Place, other: Place) -> bool:
    return any(
        a.meetings and a.meetings[-1].opponent == b.number for a, b in ((one, other), (other, one))
    )


def _may_meet(one: Place, other: Place, mutes: Collection[tuple[int, int]]) -> bool:
    if (one.number, other.number) in mutes or (other.number, one.number) in mutes:
        return False
    return _needs_first_seat(one) * _needs_first_seat(other) != 1


def _needs_first_seat(place: Place) -> int:
    """Return 1 after two second seats running, -1 after two first seats, and otherwise 0."""
    needs: dict[tuple[int, ...], int] = {(1, 1): 1, (0, 0): -1}
    return needs.get(_last_seats(place, 2), 0)


def _claim_to_first_seat(place: Place) -> tuple[int, int, tuple[int, ...]]:
    seconds = sum(each.seat for each in place.meetings)
    return _needs_first_seat(place), 2 * seconds - len(place.meetings), _last_seats(place, 1)


def _last_seats(place: Place, count: int) -> tuple[int, ...]:
    return tuple(each.seat for each in place.meetings[-count:])
