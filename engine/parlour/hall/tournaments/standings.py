"""Points, tie-breaks and places, which follow from a tournament's pairings alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from parlour.core.player import Level
from parlour.store.tournament_records import (
    Entrant,
    EntrantState,
    Pairing,
    Score,
    Tournament,
    TournamentFormat,
)
from parlour.store.users import DELETED, User

LATE_ENTRY_POINTS = 0.5
STREAK_WINS = 2
"""In an arena, so many wins running double the points of the next game."""
SHORT_DRAW_PLIES = 20
_PERFORMANCE_SPAN = 500
"""How far above the opponent's rating a win counts, and how far below it a loss."""


class Meeting(NamedTuple):
    """A pairing, as one of its entrants sees it."""

    pairing: Pairing
    seat: int

    @property
    def opponent(self) -> int | None:
        """The other's number, unless it is a bye."""
        return self.pairing.first if self.seat else self.pairing.second

    @property
    def share(self) -> float:
        """1 for a win, a half for a draw, and otherwise 0."""
        return self.pairing.score.share(self.seat) if self.pairing.score else 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Place:
    """One line of the standings."""

    number: int
    name: str
    user: User | None
    bot: Level | None
    rating: int
    state: EntrantState
    rank: int
    points: float
    tiebreak: float
    meetings: Sequence[Meeting]
    earned: Sequence[float]
    """The points from each of its meetings."""


def meetings(tournament: Tournament) -> Mapping[int, Sequence[Meeting]]:
    """Return each entrant's pairings in the rounds that have been called, in order."""
    found = defaultdict[int, list[Meeting]](list)
    for pairing in tournament.pairings:
        if pairing.round <= tournament.round:
            for seat, number in enumerate(pairing.entrants):
                found[number].append(Meeting(pairing, seat))
    return found


def is_late(tournament: Tournament, entrant: Entrant) -> bool:
    """Whether an entrant has the half point for joining a Swiss after its start."""
    return tournament.terms.format is TournamentFormat.SWISS and entrant.first_round > 1


def names(tournament: Tournament) -> list[str]:
    """Return what to call each entrant. A bot's name has its level, and a twin's a number."""
    found, twins = [], Counter[Level]()
    for each in tournament.entrants:
        if each.bot:
            twins[each.bot] += 1
            name = f"{each.bot.label} bot"
            found.append(name if twins[each.bot] == 1 else f"{name} {twins[each.bot]}")
        else:
            found.append(each.user.name if each.user else DELETED)
    return found


def standings(tournament: Tournament) -> list[Place]:
    """Return the field in order. Those with equal points and tie-breaks share a rank."""
    met, field, entrants = meetings(tournament), tournament.field, tournament.entrants
    is_arena = tournament.terms.format is TournamentFormat.ARENA
    earned = {n: _arena_points(met[n]) if is_arena else [m.share for m in met[n]] for n in field}
    points = {
        n: sum(earned[n]) + (LATE_ENTRY_POINTS if is_late(tournament, entrants[n]) else 0.0)
        for n in field
    }
    tiebreaks = {
        n: _performance(met[n], entrants) if is_arena else _sonneborn_berger(met[n], points)
        for n in field
    }
    places: list[Place] = []
    ranks: dict[tuple[float, float], int] = {}
    called = names(tournament)
    for rank, number in enumerate(sorted(field, key=lambda n: (-points[n], -tiebreaks[n])), 1):
        entrant = entrants[number]
        places.append(
            Place(
                number=number,
                name=called[number],
                user=entrant.user,
                bot=entrant.bot,
                rating=entrant.rating,
                state=entrant.state,
                rank=ranks.setdefault((points[number], tiebreaks[number]), rank),
                points=points[number],
                tiebreak=tiebreaks[number],
                meetings=met[number],
                earned=earned[number],
            )
        )
    return places


def _arena_points(met: Sequence[Meeting]) -> list[float]:
    points, wins_running = [], 0
    for each in met:
        pairing = each.pairing
        is_short = pairing.plies < SHORT_DRAW_PLIES and not pairing.is_corrected
        worth = 0.0 if pairing.score is Score.DRAW and is_short else 2 * each.share
        points.append(2 * worth if wins_running >= STREAK_WINS else worth)
        wins_running = wins_running + 1 if each.share == 1 else 0
    return points


def _sonneborn_berger(met: Sequence[Meeting], points: Mapping[int, float]) -> float:
    return sum(
        (each.share * points[each.opponent] for each in met if each.opponent is not None), 0.0
    )


def _performance(met: Sequence[Meeting], entrants: Sequence[Entrant]) -> float:
    games = [
        entrants[each.opponent].rating + _PERFORMANCE_SPAN * (2 * each.share - 1)
        for each in met
        if each.opponent is not None and each.pairing.score
    ]
    return float(round(fmean(games))) if games else 0.0
