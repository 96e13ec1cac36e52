import pytest
from hypothesis import given, settings

from parlour.games.ladders.board import Board
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.checks import BoardError, find_faults, find_warnings
from parlour.games.ladders.movement import Chains, Movement
from parlour.games.ladders.reach import find_stranded
from tests.games.ladders.tables import explore, match_on, small_movements


def faults(jumps, goal=100, **rules):
    return find_faults(Movement(board=Board(goal, tuple(jumps)), **rules))


def snakes_on(*heads):
    return [(head, 7) for head in heads]


@pytest.mark.parametrize(
    ("jumps", "words", "cells"),
    [
        ([(90, 104)], "104 is not among cells 1 to 100", (90, 104)),
        ([(9, 0)], "0 is not among cells", (9, 0)),
        ([(9, 9)], "goes nowhere", (9, 9)),
        ([(100, 9)], "starts on the goal", (100, 9)),
        ([(30, 9), (30, 50)], "30→9 and 30→50 share the start 30", (30,)),
        ([(20, 50), (50, 20), (8, 20)], "20→50 and 50→20 form a loop", (20, 50)),
        ([(11, 26), (26, 40)], "ladder 26→40 starts where 11→26 ends", (26,)),
        (
            snakes_on(*range(61, 67)),
            "one die cannot pass the snakes on 61 to 66",
            (*range(61, 67),),
        ),
    ],
)
def test_a_fault_names_its_cause_and_cells(jumps, words, cells):
    (fault,) = faults(jumps)
    assert words in fault.message
    assert fault.cells == cells


def test_a_game_cannot_be_built_on_a_faulty_board():
    with pytest.raises(BoardError, match="chains=follow") as caught:
        match_on({11: 26, 26: 40})
    assert caught.value.fault.cells == (26,)


@pytest.mark.parametrize("chains", [Chains.ONCE, Chains.FOLLOW])
def test_chains_can_be_allowed_but_loops_cannot(chains):
    assert not faults([(11, 26), (26, 40)], chains=chains)
    assert faults([(20, 50), (50, 20)], chains=chains)


def test_jumps_may_share_an_end_and_end_on_the_goal():
    assert not faults([(11, 26), (40, 26), (80, 100)])


def test_a_wall_depends_on_the_dice():
    wall = snakes_on(*range(61, 67))
    assert "dice=2" in faults(wall)[0].message
    assert not faults(wall, dice=2)
    assert not faults(wall, faces=7)
    (fault,) = faults(snakes_on(*range(61, 73)), dice=2, ordered=True)
    assert "two dice cannot pass the snakes on 61 to 72. Leave a gap." in fault.message


def test_a_ladder_over_a_wall_helps_only_those_who_can_get_back_to_it():
    wall = range(61, 67)
    assert not faults([(20, 80), *snakes_on(*wall)])
    assert faults([(20, 80), *((head, 40) for head in wall)])


def test_a_wall_that_takes_three_sixes_stands_under_triple_cancel():
    gauntlet = snakes_on(*(cell for cell in range(41, 58) if cell not in (46, 52)))
    assert not faults(gauntlet)
    (fault,) = faults(gauntlet, triple_cancel=True)
    assert "41 to 45, 47 to 51 and 53 to 57 without a third 6" in fault.message


def test_a_board_too_small_to_enter_says_so():
    assert "No token can enter" in faults([], goal=5, entry=(6,))[0].message


def test_a_long_list_of_culprits_is_cut_short():
    (fault,) = faults([(30, end) for end in range(40, 90)])
    assert "and 43 more" in fault.message
    assert len(fault.jumps) == 50


def test_early_jumps_and_crowds_get_warnings():
    assert find_warnings(BUILT_IN["starter"]) == [
        "A first roll can land on the ladder 3→22 or the ladder 5→8."
    ]
    crowd = snakes_on(*range(20, 75, 5))
    assert find_warnings(Board(100, crowd)) == ["11 snakes crowd a board of 10 × 10."]
    assert not find_warnings(Board(100, crowd[1:]))


@settings(max_examples=200)
@given(small_movements())
def test_stranded_cells_are_those_that_playing_every_roll_finds(movement):
    _, graph = explore(movement)
    goal = movement.board.goal
    hopeful = {(goal, goal, 0)}
    while found := {
        spot
        for spot in graph.keys() - hopeful
        if any(picks["sum"][0] in hopeful for _, picks in graph[spot])
    }:
        hopeful |= found
    # A cell reached in mid-turn is as good as a turn's start, unless sixes are counted.
    lost = graph.keys() - hopeful
    stranded = {cell for cell, _, streak in lost if not (streak and movement.triple_cancel)}
    assert find_stranded(movement) == stranded
    assert all(fault.cells for fault in find_faults(movement))
