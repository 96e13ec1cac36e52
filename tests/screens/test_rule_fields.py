"""Rules that are typed into the new-game form."""

import pytest

from parlour.core.errors import RuleError
from parlour.core.options import Number
from parlour.games.catalog import find_preset, presets
from parlour_tui.screens.new_game.rule_fields import changed_rules, read_typed, rule_fields
from parlour_tui.widgets.fields import TextBox

FEN = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"


async def test_wide_numbers_and_text_are_typed_and_start_as_usual(arrive):
    terminal = await arrive("alice")
    typed = set()
    for preset in presets():
        with terminal.app._context():
            fields = {field.key: field for field in rule_fields(preset, (), {})}
        for option in preset.game.options:
            if isinstance(option, Number) and option.high - option.low >= 100:
                assert isinstance(fields[option.key].control, TextBox)
        typed |= {key for key, field in fields.items() if isinstance(field.control, TextBox)}
        assert changed_rules(preset, {key: field.value for key, field in fields.items()}) == {}
    assert typed >= {"tick_limit", "fen"}


@pytest.mark.parametrize("text", ["25000", " 25000 ", "25,000", "25 000"])
def test_a_wide_number_is_read_as_people_type_it(text):
    assert read_typed(find_preset("snake"), {"tick_limit": text}) == {"tick_limit": 25000}


@pytest.mark.parametrize("text", ["many", "2,5", "2.5", "²"])
def test_what_is_no_whole_number_is_refused_beside_its_field(text):
    with pytest.raises(RuleError, match="Type a whole number from 1 to 1000000") as refusal:
        read_typed(find_preset("snake"), {"tick_limit": text})
    assert refusal.value.key == "tick_limit"


def test_text_reaches_the_game_as_it_was_typed():
    chess = find_preset("chess")
    assert read_typed(chess, changed_rules(chess, {"fen": FEN})) == {"fen": FEN}
