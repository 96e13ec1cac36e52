"""What every game must do, checked for each built-in preset."""

from pathlib import Path

import pytest

from parlour.games import catalog
from parlour.testing import contract_tests

RECORDED = Path(__file__).parents[1] / "fixtures" / "recorded"
PRESETS = [preset for listing in catalog.LISTINGS for preset in listing.presets]


def answer_to_the_shot(state, _viewer):
    """Everyone hears "miss", "hit" or "sunk", and is shown a ship that has sunk."""
    shot = state.last_shot
    return shot, shot and shot.sunk is not None and state.seas[state.shooter].ships[shot.sunk]


test_open_games = contract_tests(
    *(preset.name for preset in PRESETS if preset.name != "battleship"),
    recorded=RECORDED,
    matches=3,
)
test_battleship = contract_tests(
    "battleship", revealed=answer_to_the_shot, recorded=RECORDED, matches=1
)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_a_sample_stands_still_and_can_be_read_as_text(preset):
    match = catalog.sample(preset)
    assert match.moves[: len(preset.sample)] == preset.sample != ()
    assert match.state == catalog.sample(preset).state
    assert match.game.diagram(match.state, match.names)
