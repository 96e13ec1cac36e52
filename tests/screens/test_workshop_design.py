"""The editor's model, and the odds behind it, without a screen."""

import asyncio
import pickle
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.bots.ladders.figures import work_out
from parlour.games.ladders.board import Board, Jump
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.files import dump_board, parse_board
from parlour.hall.compute.pools import ComputeFailed
from parlour.hall.errors import Refused
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in
from parlour_tui.workshop.chart import length_chart
from parlour_tui.workshop.design import Design
from parlour_tui.workshop.editor_input import EditorInput
from parlour_tui.workshop.heat import heat_picture
from parlour_tui.workshop.odds import OddsFetcher
from parlour_tui.workshop.trial import Trial, best_trial

WALL = [(cell, cell - 30) for cell in range(51, 57)]


def drag(design, start, end, changes_of_grip=0):
    design.go_to(start)
    design.pick_up()
    for _ in range(changes_of_grip):
        design.change_grip()
    design.go_to(end)
    design.put_down()


@pytest.mark.parametrize(
    ("start", "end", "jumps"),
    [
        (27, 30, [(30, 84)]),
        (84, 90, [(27, 90)]),
        (84, 5, [(27, 5)]),
        (84, 27, [(27, 84)]),
        (60, 40, [(27, 84), (60, 40)]),
        (60, 60, [(27, 84)]),
    ],
)
def test_either_end_of_a_jump_can_be_moved(start, end, jumps):
    design = Design(Board(100, [(27, 84)]))
    drag(design, start, end)
    assert design.board == Board(100, jumps)


@pytest.mark.parametrize(
    ("changes", "jumps"),
    [
        (0, [(27, 60), (95, 84)]),
        (1, [(27, 84), (95, 60)]),
        (2, [(27, 84), (95, 84), (84, 60)]),
        (3, [(27, 60), (95, 84)]),
    ],
)
def test_each_jump_on_a_cell_can_be_held_and_so_can_a_new_one(changes, jumps):
    design = Design(Board(100, [(27, 84), (95, 84)]))
    drag(design, 84, 60, changes)
    assert design.board == Board(100, jumps)


def test_a_start_cannot_be_dropped_on_another_and_stays_in_hand():
    design = Design(Board(100, [(27, 84), (40, 59)]))
    with pytest.raises(Refused, match="starts on 40 already"):
        drag(design, 27, 40)
    assert design.grip.lifted == (27, 84)


@pytest.mark.parametrize("text", ["27 84", "27->84", "27, 84", "27  84", "²27 84"])
def test_typed_cells_take_any_usual_separator(text):
    design = Design(Board(900))
    keys = EditorInput(design)
    for character in text:
        keys.press(character, character)
    keys.enter()
    assert design.board.jumps == ((27, 84),)


@pytest.mark.parametrize("refused", ["5 5", "27 840", "500"])
def test_refused_typing_does_not_run_into_the_next_jump(refused):
    design = Design(Board(100))
    keys = EditorInput(design)
    for character in refused:
        keys.press(character, character)
    with pytest.raises(Refused):
        keys.enter()
    for character in "27 84":
        keys.press(character, character)
    keys.enter()
    keys.press("backspace", None)
    assert (design.board.jumps, keys.typed) == (((27, 84),), "")


@pytest.mark.parametrize("size", [11, 12, 19, 29, 30])
def test_a_stretched_board_keeps_its_jumps_and_shrinks_back(size):
    classic = BUILT_IN["classic"]
    design = Design(classic)
    design.resize(size)
    assert (len(design.board.snakes), len(design.board.ladders)) == (10, 9)
    assert size**2 in design.board.ends.values()
    design.resize(10)
    assert design.board == classic


CELLS = st.sampled_from([0, 1, 2, 9, 10, 50, 91, 99, 100, 101, 121, 900])
EDITS = st.one_of(
    st.tuples(st.sampled_from(["pick_up", "change_grip", "put_down", "delete", "undo", "redo"])),
    st.tuples(st.just("go_to"), CELLS),
    st.tuples(st.just("place"), st.builds(Jump, CELLS, CELLS)),
    st.tuples(st.just("resize"), st.sampled_from([10, 11, 30])),
    st.tuples(st.just("step"), st.integers(-1, 1), st.integers(-1, 1)),
)


@settings(max_examples=60)
@given(st.lists(EDITS, max_size=30))
def test_whatever_is_designed_can_be_kept_and_undone(edits):
    design = Design(Board(100))
    for name, *arguments in edits:
        with suppress(Refused):
            getattr(design, name)(*arguments)
        assert 1 <= design.cursor <= design.board.goal
    assert parse_board(dump_board(design.board).encode(), "kept").board == design.board
    for _ in edits:
        with suppress(Refused):
            design.undo()
    assert design.board == Board(100)


@pytest.mark.parametrize(
    ("jumps", "needs"),
    [
        ([(27, 84)], ""),
        ([(27, 84), (84, 60)], "chained jumps"),
        (WALL, "two dice"),
        ([*WALL, (21, 40)], "two dice and chained jumps"),
    ],
)
def test_a_board_is_tried_under_the_plainest_rules_that_it_plays_with(jumps, needs):
    trial = best_trial(Board(100, jumps))
    assert (trial.unusual_rules, trial.faults) == (needs, [])


def test_figures_travel_without_numpy():
    figures = work_out(Trial(BUILT_IN["classic"], {"extra_turn": False}).movement)
    assert (round(figures.expected_turns, 4), figures.fewest_turns) == (39.2251, 7)
    assert b"numpy" not in pickle.dumps(figures)


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.NONE])
def test_a_board_that_takes_for_ever_is_still_charted(depth):
    board = Board(100, [(cell, 1) for cell in range(2, 100) if cell % 6 != 1])
    figures, look = work_out(Trial(board, {}).movement), Look(built_in(), depth)
    assert figures.expected_turns > 1e9
    assert figures.half_by is None
    assert "turns" in str(length_chart(figures, look, 18, 8))
    assert "HOME" in str(heat_picture(Grid.fitting(board, 60, 20), look, figures.visits).canvas)


async def test_boards_that_are_passed_over_are_never_solved():
    asked, gate = [], asyncio.Event()

    async def solve(movement):
        asked.append(movement)
        await gate.wait()
        return movement.upper()

    odds = OddsFetcher(solve)
    assert odds.want("a")
    first = asyncio.create_task(odds.fetch())
    await asyncio.sleep(0)
    assert [odds.want("b"), odds.want("c")] == [False, False]
    gate.set()
    await first
    assert not odds.is_current
    assert odds.want("c")
    await odds.fetch()
    assert (asked, odds.figures, odds.is_current) == (["a", "c"], "C", True)


async def test_odds_that_fail_are_not_asked_for_again_and_again():
    async def solve(_):
        raise ComputeFailed

    odds = OddsFetcher(solve)
    odds.want("a")
    with pytest.raises(ComputeFailed):
        await odds.fetch()
    assert not odds.want("a")
    assert odds.want("b")
