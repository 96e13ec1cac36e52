"""Moves as they are typed into the move line, for each built-in preset."""

from random import Random

import pytest

from parlour import IllegalMove, new_match
from parlour.core.refusals import LONGEST_REFUSAL
from parlour.games import catalog
from parlour.testing.play import random_match

PRESETS = [preset for listing in catalog.LISTINGS for preset in listing.presets]
each_preset = pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)


def positions(preset):
    """Yield a random game before every third move of a seat's, with that move."""
    match = random_match(preset, seed=1)
    for ply in range(0, min(match.ply, 150), 3):
        if (at := match.branch(ply)).seat is not None:
            yield at, match.moves[ply], match.state_at(ply + 1)


def read(match, text):
    try:
        return match.read_move(text)
    except IllegalMove as refusal:
        return refusal


@each_preset
def test_a_move_is_read_in_either_case_and_never_as_another(preset):
    for at, move, after in positions(preset):
        assert read(at, f" {move.upper()} ") == move
        if preset.name == "chess":
            san = at.game.notate(at.state, move, after)
            assert read(at, san) == move
            for text in (san.lower(), san.upper()):
                assert read(at, text) == move or text[0] in "bB"


@each_preset
def test_a_refusal_fits_on_one_line(preset):
    rng, seen = Random(0), list(positions(preset))
    others = [move for _, move, _ in seen]
    junk = ["", "x" * 60, "1-2-3-4-5-6-7-8-9-10", "a1-a2 " * 9, "z99", "9" * 9, "1. O-O-O+!?"]
    refusals = [read(at, text) for at, _, _ in seen for text in (*junk, *rng.choices(others, k=8))]
    too_long = {str(each) for each in refusals if len(str(each)) > LONGEST_REFUSAL}
    assert too_long == set()


@pytest.mark.parametrize(
    ("preset", "text", "move"),
    [
        ("gomoku", "K10", "k10"),
        ("reversi", "F5", "f5"),
        ("checkers", "11-15", "11-15"),
        ("ladders", "ROLL", "roll"),
        ("snake", "Up", "up"),
    ],
)
def test_the_manuals_examples_are_read(preset, text, move):
    assert new_match(preset).read_move(text) == move
