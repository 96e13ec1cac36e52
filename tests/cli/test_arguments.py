"""`--rule` and `--board`."""

import pytest

from parlour import FileError, RuleError, new_match
from parlour.core.options import read_rules
from parlour.games.catalog import find_preset
from parlour_tui.cli.arguments import gather_rules

LADDERS = find_preset("ladders")


def test_a_value_is_toml_or_else_a_bare_word():
    pairs = ["dice=2", "entry = [1, 6]", "extra_turn=false", "chains=once", 'a="x"', "b=1\nc=2"]
    assert list(read_rules(pairs).values()) == [2, [1, 6], False, "once", "x", "1\nc=2"]


@pytest.mark.parametrize("pairs", [["dice"], ["dice="], ["=2"], ["dice=1", "dice=2"]])
def test_a_malformed_or_contradicted_rule_is_refused(pairs):
    with pytest.raises(RuleError):
        read_rules(pairs)


@pytest.mark.parametrize("name", ["random", "Classic"])
def test_a_built_in_board_stays_a_name(name):
    assert gather_rules(LADDERS, name, []) == {"board": name.lower()}


def test_a_file_becomes_a_rule_and_its_notes_are_told(tmp_path, capsys):
    (path := tmp_path / "b.csv").write_text("8,31")
    rules = gather_rules(LADDERS, str(path), ["dice=2"])
    assert new_match("ladders", **rules).game.board.ends == {8: 31}
    assert "gives no size" in capsys.readouterr().err


def test_a_file_with_no_size_takes_the_size_rule(tmp_path):
    (path := tmp_path / "b.csv").write_text("100,31")
    assert gather_rules(LADDERS, str(path), ["size=12"])["board"]["size"] == 12


def test_a_file_is_checked_under_the_presets_rules(tmp_path):
    (path := tmp_path / "wall.csv").write_text("".join(f"{n},9\n" for n in range(41, 47)))
    assert gather_rules(find_preset("ladders-choice"), str(path), [])
    with pytest.raises(FileError, match=r"wall\.csv, line"):
        gather_rules(LADDERS, str(path), [])


def test_a_mistyped_name_lists_the_built_in_boards():
    with pytest.raises(FileError, match="classic and starter"):
        gather_rules(LADDERS, "clasic", [])


def test_only_games_with_boards_take_one():
    with pytest.raises(RuleError, match="no boards"):
        gather_rules(find_preset("snake"), "classic", [])
