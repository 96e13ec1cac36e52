"""Options that several commands share, such as `--rule` and `--board`."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import click

from parlour.core.errors import RuleError
from parlour.core.options import check_rules, read_rules
from parlour.core.parsing import file_error
from parlour.core.preset import Preset
from parlour.core.text import clean, listed
from parlour.files.disk import read_limited
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.files import BOARD_LIMIT, BoardReading, check_board, parse_board
from parlour.games.ladders.setup import OPTIONS, RANDOM
from parlour_tui.cli.printing import say

_BOARD_NAMES = (RANDOM, *BUILT_IN)

rule_option = click.option(
    "--rule",
    "rule_pairs",
    metavar="KEY=VALUE",
    multiple=True,
    help="Set a rule, such as dice=2 or entry=[1,6]. Repeat it for more.",
)
board_option = click.option(
    "--board",
    metavar="NAME_OR_FILE",
    help=f"A Snake & Ladder board: {listed([*_BOARD_NAMES, 'a file'], 'or')}.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The file's encoding, such as cp1250 or gbk."
)
format_option = partial(
    click.option,
    "--to",
    "form",
    metavar="toml|pgn|pdn|mat|psq|sgf|text",
    type=str.lower,
    help="The format to write.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def gather_rules(preset: Preset, board: str | None, pairs: Sequence[str]) -> dict[str, object]:
    """Return the rules that `--board` and `--rule` lay over a preset's, as plain data."""
    rules = read_rules(pairs)
    if (name := named_board(preset, board, rules)) is not None:
        rules["board"] = _board_rule(name, {**preset.rules, **rules})
    return rules


def named_board(preset: Preset, board: str | None, rules: Mapping[str, object]) -> str | None:
    """Return the name that `--board` or the `board` rule gives. It opens no file."""
    if board is not None and "board" in rules:
        raise RuleError("The board is given twice. Keep --board, and drop the rule.", "board")
    if not isinstance(name := rules.get("board", board), str):
        return None
    if not any(option.key == "board" for option in preset.game.options):
        raise RuleError(f"{preset.title} has no boards to choose from.", "board")
    return name


def _board_rule(name_or_file: str, rules: Mapping[str, object]) -> object:
    """Return the `board` rule for a built-in name, or for a file that plays under `rules`.

    Whatever was assumed in reading a file is printed on standard error.
    """
    if name := built_in_name(name_or_file):
        return name
    reading = read_board_file(name_or_file, rules)
    check_board(reading, rules)
    for note in reading.notes:
        say(f"{clean(name_or_file)}: {note}", err=True)
    return reading.board.document()


def built_in_name(name_or_file: str) -> str | None:
    """Return the name of the built-in board that is meant, if one is."""
    name = name_or_file.lower()
    return name if name in _BOARD_NAMES else None


def read_board_file(path: str, rules: Mapping[str, object]) -> BoardReading:
    """Read a board's file, whose size, if it gives none, may be among the `rules`."""
    if path.isalpha() and not os.path.lexists(path):
        raise file_error(
            path, f"there is no such file. The built-in boards are {listed(_BOARD_NAMES)}."
        )
    size = check_rules(OPTIONS, rules)["size"] if "size" in rules else None
    return parse_board(read_limited(path, BOARD_LIMIT), path, Path(path).stem, size)
