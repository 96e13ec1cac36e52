"""What entrants and organisers can change in a tournament, as pure functions that may refuse."""

from dataclasses import replace

from parlour.core.text import counted
from parlour.hall.errors import Cause, Refused
from parlour.hall.tournaments import progress
from parlour.store import tournaments
from parlour.store.backend import Transaction
from parlour.store.records import Status
from parlour.store.tournament_records import (
    Entrant,
    EntrantState,
    Pairing,
    Score,
    Tournament,
    TournamentFormat,
)
from parlour.store.users import User

MOST_ENTRANTS = {
    TournamentFormat.SWISS: 500,
    TournamentFormat.ROUND_ROBIN: 16,
    TournamentFormat.ARENA: 500,
}


def why_closed(tournament: Tournament, entrant: Entrant | None) -> str:
    """Say what keeps somebody from entering or returning, if anything does."""
    terms, most = tournament.terms, MOST_ENTRANTS[tournament.terms.format]
    if tournament.is_ended:
        return "That tournament has ended."
    if entrant and entrant.state is EntrantState.REMOVED:
        return "The organiser has taken you out of that tournament."
    if entrant and entrant.first_round:
        has_forfeited = terms.is_all_at_once and entrant.state is EntrantState.LEFT
        return "Your games in that tournament are forfeited." if has_forfeited else ""
    if terms.format is TournamentFormat.ROUND_ROBIN and tournament.status is not Status.WAITING:
        return "A round robin takes nobody after its start."
    if terms.format is TournamentFormat.SWISS and 2 * tournament.round >= terms.rounds:
        return "A Swiss takes nobody once half of its rounds have started."
    if sum(bool(each.first_round) for each in tournament.entrants) >= most:
        return f"That tournament is full, with {counted(most, 'player')}."
    return ""


def enter(tournament: Tournament, user: User, rating: int) -> Tournament:
    """Enter a user, or have them paired again after leaving or missing a game."""
    number = tournament.number_of(user.id)
    known = None if number is None else tournament.entrants[number]
    if reason := why_closed(tournament, known):
        raise Refused(reason, code=Cause.NOT_NOW)
    entrant = Entrant(user, None, rating, tournament.round + 1)
    if number is None:
        return replace(tournament, entrants=(*tournament.entrants, entrant))
    if known and known.first_round:
        entrant = known._replace(state=EntrantState.IN)
    return _with_entrant(tournament, number, entrant)


def withdraw(tournament: Tournament, number: int, state: EntrantState) -> Tournament:
    """Pair an entrant no more. Their results stand, and a game under way still counts.

    Where all games are under way from the start, those are the games that they forfeit.
    """
    _require_unended(tournament)
    entrant = tournament.entrants[number]
    if entrant.state is EntrantState.REMOVED:
        return tournament
    first_round = 0 if tournament.status is Status.WAITING else entrant.first_round
    entrant = entrant._replace(state=state, first_round=first_round)
    tournament = _with_entrant(tournament, number, entrant)
    if not tournament.terms.is_all_at_once:
        return tournament

    def forfeited(pairing: Pairing) -> Pairing:
        if pairing.score or number not in pairing.entrants:
            return pairing
        return pairing._replace(score=Score.of_forfeits((pairing.entrants.index(number),)))

    return replace(tournament, pairings=tuple(map(forfeited, tournament.pairings)))


def withdraw_everywhere(tx: Transaction, user: User) -> None:
    """Take a user out of all their unfinished tournaments."""
    for code in tournaments.entered(tx, user.id):
        old = tournaments.find(tx, code)
        if old and (number := old.number_of(user.id)) is not None:
            tournaments.save(tx, old, withdraw(old, number, EntrantState.LEFT))


def start(tournament: Tournament, now: float) -> Tournament:
    """Start a tournament, or cut short the pause before its next round."""
    _require_unended(tournament)
    if tournament.status is Status.WAITING:
        if len(tournament.field) < 2:
            raise Refused("A tournament needs two players or more.", code=Cause.NOT_NOW)
        return progress.start(tournament, now)
    if tournament.waits_until is None:
        raise Refused("Its games are under way.", code=Cause.NOT_NOW)
    if tournament.ends_at is not None:
        return progress.start(tournament, now)
    return replace(tournament, waits_until=now)


def cancel(tournament: Tournament) -> Tournament:
    """End a tournament with no winner."""
    _require_unended(tournament)
    return progress.cancel(tournament)


def correct(tournament: Tournament, number: int, score: Score, now: float) -> Tournament:
    """Put another score on a pairing, unless a later round has been paired by the old one."""
    pairing = tournament.pairings[number]
    if tournament.status is Status.CANCELLED:
        raise Refused("That tournament was cancelled.", code=Cause.NOT_NOW)
    if tournament.terms.format is TournamentFormat.SWISS and pairing.round < tournament.round:
        message = "That result has to stand, since the next round has been paired by it."
        raise Refused(message, code=Cause.NOT_NOW)
    if pairing.second is None or score is Score.BYE:
        raise Refused("A bye cannot be given or changed.", "result")
    pairing = pairing._replace(score=score, ended_at=pairing.ended_at or now, is_corrected=True)
    pairings = (*tournament.pairings[:number], pairing, *tournament.pairings[number + 1 :])
    tournament = replace(tournament, pairings=pairings)
    return progress.finish(tournament) if tournament.status is Status.OVER else tournament


def _require_unended(tournament: Tournament) -> None:
    if tournament.is_ended:
        raise Refused("That tournament has ended.", code=Cause.NOT_NOW)


def _with_entrant(tournament: Tournament, number: int, entrant: Entrant) -> Tournament:
    entrants = tournament.entrants
    return replace(tournament, entrants=(*entrants[:number], entrant, *entrants[number + 1 :]))
