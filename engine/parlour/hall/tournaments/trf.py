"""FIDE's tournament report file, in the form of 2016 that pairing programs read."""

import unicodedata
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from parlour.hall.tournaments.standings import Meeting, Place, is_late, standings
from parlour.store.tournament_records import Score, Tournament, TournamentFormat

_NAME_WIDTH = 33
_MARKS = {1.0: "1", 0.5: "=", 0.0: "0"}
_ABSENT, _LATE, _BYE = "0000 - Z", "0000 - H", "0000 - U"


def write_trf(tournament: Tournament, name: str) -> str:
    """Return the report of the rounds that are complete."""
    terms, unfinished = tournament.terms, [p.round for p in tournament.pairings if not p.score]
    rounds = max((each.round for each in tournament.pairings), default=0)
    if terms.format is not TournamentFormat.ARENA:
        rounds = min(unfinished, default=rounds + 1) - 1
    lines = [
        f"012 {name}",
        f"042 {datetime.fromtimestamp(tournament.opened_at, UTC):%Y/%m/%d}",
        f"062 {len(tournament.field)}",
        f"092 Individual: {terms.format.label}",
        *([f"122 {terms.clock}"] if terms.clock else []),
        f"XXR {max(terms.rounds, rounds, 1)}",
        "XXC white1",
    ]
    lines += player_lines(tournament, tournament.field, rounds)
    return "\r\n".join([*lines, ""])


def player_lines(tournament: Tournament, field: Sequence[int], rounds: int) -> list[str]:
    """Return the line of each entrant in `field`, numbered from 1, with so many rounds."""
    numbers = {number: start for start, number in enumerate(field, 1)}
    places = {place.number: place for place in standings(tournament)}
    return [_line(tournament, places[number], numbers, rounds) for number in field]


def _line(tournament: Tournament, place: Place, numbers: Mapping[int, int], rounds: int) -> str:
    met = {
        m.pairing.round: m for m in place.meetings if m.pairing.score and m.pairing.round <= rounds
    }
    results = [_result(met[n], numbers) if n in met else _ABSENT for n in range(1, rounds + 1)]
    points = sum(each.share for each in met.values())
    if results and is_late(tournament, tournament.entrants[place.number]):
        results[0], points = _LATE, points + 0.5
    name = unicodedata.normalize("NFC", place.name)[:_NAME_WIDTH]
    rating = min(max(place.rating, 0), 9999)
    start = f"001 {numbers[place.number]:4}      {name:<{_NAME_WIDTH}} {rating:4}"
    return "  ".join([f"{start:<80}{points:4.1f} {place.rank:4}", *results])


def _result(meeting: Meeting, numbers: Mapping[int, int]) -> str:
    score: Score | None = meeting.pairing.score
    if meeting.opponent is None:
        return _BYE
    mark = _MARKS[meeting.share] if score and score.is_played else "+" if meeting.share else "-"
    return f"{numbers[meeting.opponent]:4} {'wb'[meeting.seat]} {mark}"
