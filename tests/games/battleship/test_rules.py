"""The rules of Battleship, and its secrets."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import IllegalMove, new_match
from parlour.core.game import HIDDEN
from parlour.core.story import tell
from parlour.core.turn import SealedTurn, SeatTurn
from parlour.games.battleship.fleet import name_of, random_fleet, read_fleet
from tests.games.battleship.twins import FLEET, played, twins


def test_both_place_unseen_and_then_seat_0_fires():
    match = new_match("battleship", seed=1)
    assert (match.turn, match.legal_moves()) == (SealedTurn((0, 1)), ["random"])
    assert match.read_move(FLEET, seat=1) == FLEET
    match.play("random")
    assert match.turn == SealedTurn((1,))
    match.play(" Random ")
    assert match.turn == SeatTurn(0)
    assert [sea.ships for sea in match.state.seas] == [read_fleet(move) for move in match.moves]


def test_a_log_cannot_leave_a_fleet_to_luck():
    with pytest.raises(IllegalMove, match="must say where the ships lie"):
        played().apply("random")


def test_a_random_fleet_is_any_fleet_with_the_same_chance():
    """A carrier on the edge leaves the others more room, so more fleets have it there.

    Placed first, and never taken back, it would lie along an edge in 20% of fleets.
    """
    rng = Random(1)
    carriers = [random_fleet(rng)[0] for _ in range(6000)]
    lines = Counter(ship.start % 10 if ship.is_upright else ship.start // 10 for ship in carriers)
    assert 0.225 < (lines[0] + lines[9]) / len(carriers) < 0.265


@pytest.mark.parametrize(
    "text", ["J10-J9, A5-A1, c1-f1, c3-e3, c5-e5", " a1 - a5;c1–f1\nc3-e3 c5-e5 j9-j10 "]
)
def test_a_fleet_is_read_however_it_is_typed(text):
    assert played(text).moves == (FLEET,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("b7", "five ships by their ends"),
        ("a1-a5 " * 5000, "five ships by their ends"),
        ("a1-a5 c1-f1 c3-e3 c5-e5", "has 5 ships, not 4"),
        ("a1-a5 c1-f1 c3-e3 c5-e5 j8-j10", "not 5, 4, 3, 3 and 3"),
        ("a1-a5 c1-f1 c3-e3 c5-e5 j10-j11", 'no cell "j11"'),
        ("a1-a5 c1-f1 c3-e3 c5-e5 j9-a10", '"j9-a10" must lie along one row or one column'),
        ("a1-a5 c1-f1 c3-e3 c5-e5 a5-b5", "a1-a5 and a5-b5 overlap at a5"),
    ],
    ids=lambda text: text[:40],
)
def test_a_refused_fleet_is_told_its_cause(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(text)


def test_ships_may_touch():
    assert played("a1-e1 a2-d2 a3-c3 a4-c4 a5-b5").turn == SealedTurn((1,))


def test_a_shot_is_answered_with_miss_hit_or_the_ship_that_sank():
    match = played(FLEET, FLEET, "J9", "b2", "j10")
    steps = list(tell(match, match.names, None, start=2))
    assert [step.notation for step in steps] == ["j9 hit", "b2", "j10 sunk"]
    assert [remark.text for step in steps for remark in step.remarks] == [
        "alice hits at j9",
        "bob misses at b2",
        "alice sinks the destroyer at j10",
    ]


@pytest.mark.parametrize(
    ("text", "cause"), [("b2", "already been a shot at b2"), ("k1", "no cell"), (FLEET, "no cell")]
)
def test_a_refused_shot_is_told_its_cause(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(FLEET, FLEET, "b2", "b2", text)


def test_the_first_to_sink_a_fleet_wins_with_no_shot_in_reply():
    cells = [name_of(cell) for ship in read_fleet(FLEET) for cell in ship.cells]
    match = played(FLEET, FLEET, *[cell for cell in cells for _ in range(2)][:-1])
    assert match.result == "alice wins"


def test_each_viewer_sees_only_their_own_fleet_and_the_sunk_ships():
    match = played(FLEET, FLEET, "j9", "a1", "j10")
    for viewer in (0, 1, None):
        steps = list(tell(match, match.names, viewer))
        assert [step.move for step in steps[:2]] == [
            FLEET if seat == viewer else HIDDEN for seat in (0, 1)
        ]
        known = [sum(map(bool, sea.ships)) for sea in steps[-1].state.seas]
        assert known == [5 if viewer == 0 else 0, 5 if viewer == 1 else 1]


@settings(max_examples=10)
@given(st.integers(0, 2**32), st.sampled_from([0, 1]))
def test_unhit_ships_make_no_difference_to_the_opponent_or_a_watcher(seed, owner):
    def seen_by(viewer, match):
        game, names = match.game, match.names
        return [
            (step, game.grids(step.state, names), game.moves(step.state, 1 - owner))
            for step in tell(match, names, viewer)
        ]

    one, other = twins(seed, owner)
    assert seen_by(1 - owner, one) == seen_by(1 - owner, other)
    assert seen_by(None, one) == seen_by(None, other)
    assert seen_by(owner, one) != seen_by(owner, other)


def test_a_sea_in_text():
    match = played(FLEET, FLEET, "j9", "a1", "j10", "b1")
    lines = match.game.diagram(match.game.redact(match.state, 0), match.names)
    assert lines[:3] == ["Sea of alice", "   a b c d e f g h i j", " 1 X o S S S S . . . ."]
    assert (lines[14], lines[-1]) == (" 1 . . . . . . . . . .", "10 . . . . . . . . . #")
