"""Each way of pairing keeps to its rules, whatever happens. PARLOUR_FUZZ_ROUNDS makes it longer."""

import os
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, groupby
from random import Random

import pytest

from parlour.core.time_control import TimeControl
from parlour.hall import EntrantState, Score, Status, TournamentFormat, TournamentTerms
from parlour.hall.tournaments import arena, round_robin
from parlour.hall.tournaments.standings import standings
from parlour.hall.tournaments.trf import write_trf
from parlour.store.tournament_records import Entrant, Pairing, Tournament
from tests.tournaments.simulation import PEOPLE, Simulation, in_database

SEEDS = range(16 * int(os.environ.get("PARLOUR_FUZZ_ROUNDS", "1")))
POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5), "+/-": (1, 0), "-/+": (0, 1)}
POINTS |= {"-/-": (0, 0), "bye": (1,), None: (0, 0)}


def play_out(tmp_path, format, most_players, watch):
    def play(tx):
        return [Simulation(tx, Random(n), format, most_players, watch).run() for n in SEEDS]

    finished = [t for t in in_database(tmp_path / "parlour.db", play) if t.status is Status.OVER]
    scores = {each.score for tournament in finished for each in tournament.pairings}
    assert len(finished) > len(SEEDS) / 2
    assert scores >= {Score.DRAW, Score.FIRST_FORFEITS, Score.SECOND_FORFEITS}
    return finished


def new_pairings(old, new):
    assert new.pairings[: len(old.pairings)] == old.pairings
    return new.pairings[len(old.pairings) :]


def longest_run_in_one_seat(pairings):
    seats = defaultdict(list)
    for pairing in pairings:
        for seat, number in enumerate(pairing.entrants):
            seats[number].append(seat)
    return max((len([*run]) for each in seats.values() for _, run in groupby(each)), default=0)


def check_standings(tournament, late_points=0):
    """Work out points, Sonneborn-Berger and shared places afresh."""
    points = {n: late_points * (tournament.entrants[n].first_round > 1) for n in tournament.field}
    tiebreaks = dict.fromkeys(points, 0)
    for pairing in tournament.pairings:
        for number, earned in zip(pairing.entrants, POINTS[pairing.score], strict=True):
            points[number] += earned
    for pairing in (each for each in tournament.pairings if each.second is not None):
        tiebreaks[pairing.first] += POINTS[pairing.score][0] * points[pairing.second]
        tiebreaks[pairing.second] += POINTS[pairing.score][1] * points[pairing.first]
    keys = {number: (points[number], tiebreaks[number]) for number in points}
    wanted = {n: (1 + sum(other > key for other in keys.values()), *key) for n, key in keys.items()}
    places = standings(tournament)
    assert {each.number: (each.rank, each.points, each.tiebreak) for each in places} == wanted
    assert [each.rank for each in places] == sorted(each.rank for each in places)
    winners = {n for n, each in enumerate(tournament.entrants) if each.has_won}
    assert winners <= {number for number, (rank, *_) in wanted.items() if rank == 1}


def test_a_swiss_keeps_its_rules_and_ends(tmp_path):
    def watch(old, new, now):
        if paired := new_pairings(old, new):
            assert all(each.score for each in old.pairings)
            assert {each.round for each in paired} == {old.round}
            present = [n for n in old.field if old.entrants[n].state is EntrantState.IN]
            assert sorted(n for each in paired for n in each.entrants) == sorted(present)
        elif new.round > old.round:
            assert now >= old.waits_until

    finished = play_out(tmp_path, TournamentFormat.SWISS, 14, watch)
    for tournament in finished:
        rounds, pairings = tournament.terms.rounds, tournament.pairings
        played = [each for each in pairings if each.score.is_played]
        assert tournament.round == max((each.round for each in pairings), default=0) <= rounds
        assert set(Counter(frozenset(each.entrants) for each in played).values()) <= {1}
        assert set(Counter(each.first for each in pairings if each.second is None).values()) <= {1}
        # FIDE lets the leaders have a third in the last round, so that they can meet.
        assert longest_run_in_one_seat(each for each in played if each.round < rounds) <= 2
        assert all(2 * (each.first_round - 1) < rounds for each in tournament.entrants)
        check_standings(tournament, late_points=0.5)
    assert any(each.first_round > 1 for tournament in finished for each in tournament.entrants)


def test_a_round_robin_keeps_its_rules_and_ends(tmp_path):
    def watch(old, new, now):
        if new.round > old.round:
            assert all(each.score for each in old.pairings if each.round <= old.round)
            assert new.round == (
                max(p.round for p in new.pairings) if new.terms.is_by_the_day else old.round + 1
            )

    for tournament in play_out(tmp_path, TournamentFormat.ROUND_ROBIN, 9, watch):
        met = sorted(tuple(sorted(each.entrants)) for each in tournament.pairings)
        assert met == list(combinations(sorted(tournament.field), 2))
        assert all(each.score for each in tournament.pairings)
        check_standings(tournament)


@pytest.mark.parametrize("size", range(2, 17))
def test_bergers_tables_balance_the_seats(size):
    pairings = list(round_robin.pair_all(range(size)))
    firsts = Counter(each.first for each in pairings)
    assert {firsts[number] for number in range(size)} <= {(size - 1) // 2, size // 2}
    assert longest_run_in_one_seat(pairings) <= 2
    assert set(Counter((p.round, n) for p in pairings for n in p.entrants).values()) == {1}


def test_an_arena_keeps_its_rules_and_ends(tmp_path):
    def watch(old, new, now):
        busy = [n for each in old.pairings if not each.score for n in each.entrants]
        paired = [n for each in new_pairings(old, new) for n in each.entrants]
        assert len({*busy, *paired}) == len(busy) + len(paired)
        assert all(old.entrants[number].state is EntrantState.IN for number in paired)
        assert not paired or now < old.ends_at

    for tournament in play_out(tmp_path, TournamentFormat.ARENA, 9, watch):
        assert longest_run_in_one_seat(tournament.pairings) <= 2
        points, wins = Counter(), Counter()
        for pairing in tournament.pairings:
            assert pairing.is_corrected or pairing.ended_at <= tournament.ends_at
            for number, share in zip(pairing.entrants, POINTS[pairing.score], strict=True):
                if share == 1 or (share and pairing.plies >= 20):
                    points[number] += share * (4 if wins[number] >= 2 else 2)
                wins[number] = wins[number] + 1 if share == 1 else 0
        assert {each.number: each.points for each in standings(tournament) if each.points} == points


def small(format, size, *pairings, **terms):
    return Tournament(
        code="ABCDEFGHJ",
        organiser=None,
        name="",
        terms=TournamentTerms(preset="chess", format=format, clock=TimeControl(5, 3), **terms),
        opened_at=0,
        status=Status.PLAYING,
        round=max((each.round for each in pairings), default=0),
        entrants=tuple(Entrant(user, None, 1500 - 100 * n) for n, user in enumerate(PEOPLE[:size])),
        pairings=pairings,
    )


def pairs(tournament, now, mutes=()):
    return {frozenset(each.entrants) for each in arena.pair_free(tournament, now, mutes)}


def test_an_arena_pairs_near_in_rank_and_not_with_the_last_opponent_if_another_is_free():
    games = [Pairing(1, n, n + 1, "T", Score.FIRST_WINS, 30, 100) for n in (0, 2, 4, 6)]
    tournament = small(TournamentFormat.ARENA, 8, *games, pause=5)
    assert pairs(tournament, 104) == set()
    assert pairs(tournament, 105) == {frozenset(each) for each in ((0, 2), (4, 6), (1, 3), (5, 7))}

    others_play = replace(
        tournament, pairings=(games[0], *(g._replace(score=None) for g in games[1:]))
    )
    assert (pairs(others_play, 105), pairs(others_play, 115)) == (set(), {frozenset((0, 1))})
    assert pairs(others_play, 115, mutes={(1, 0)}) == set()


def test_an_arena_breaks_ties_by_performance():
    games = Pairing(1, 0, 3, "T", Score.FIRST_WINS, 30), Pairing(1, 2, 1, "T", Score.FIRST_WINS, 30)
    found = [
        (p.number, p.points, p.tiebreak)
        for p in standings(small(TournamentFormat.ARENA, 4, *games))
    ]
    assert found == [(2, 2, 1900), (0, 2, 1700), (3, 0, 1000), (1, 0, 800)]


def test_fides_report_has_each_kind_of_result_in_its_column_and_no_unfinished_round():
    games = (
        *(Pairing(1, 0, 1, "T", Score.DRAW), Pairing(1, 2, None, None, Score.BYE)),
        *(Pairing(2, 2, 0, "T", Score.FIRST_FORFEITS), Pairing(2, 1, 3, "T", Score.SECOND_WINS)),
        Pairing(3, 0, 3, "T"),
    )
    swiss = small(TournamentFormat.SWISS, 4, *games, rounds=5)
    swiss = replace(
        swiss, entrants=(*swiss.entrants[:3], swiss.entrants[3]._replace(first_round=2))
    )
    lines = write_trf(swiss, "Spring cup").split("\r\n")
    assert lines[:7] == [
        *("012 Spring cup", "042 1970/01/01", "062 4", "092 Individual: Swiss", "122 5+3"),
        *("XXR 5", "XXC white1"),
    ]
    assert [(line[:8], line[14:47].strip(), line[48:52], line[80:]) for line in lines[7:-1]] == [
        ("001    1", "player0", "1500", " 1.5    1     2 w =     3 b +"),
        ("001    2", "player1", "1400", " 0.5    4     1 b =     4 w 0"),
        ("001    3", "player2", "1300", " 1.0    3  0000 - U     1 w -"),
        ("001    4", "player3", "1200", " 1.5    2  0000 - H     2 b 1"),
    ]
