"""`parlour board`: checking Snake & Ladder boards, and writing them as TOML."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from random import Random

import click

from parlour.bots.ladders.odds import Odds, solve
from parlour.core.errors import RuleError
from parlour.core.options import read_rules
from parlour.core.text import clean
from parlour.games.ladders.board import Board
from parlour.games.ladders.checks import find_warnings
from parlour.games.ladders.files import check_board, dump_board
from parlour.games.ladders.game import Ladders
from parlour.games.ladders.movement import Movement
from parlour_tui.cli import board_charts
from parlour_tui.cli.arguments import (
    built_in_name,
    json_option,
    read_board_file,
    rule_option,
)
from parlour_tui.cli.printing import ascii_only, for_terminal, say, say_json

_LABEL_WIDTH = 11
_LINE_WIDTH = 66


@click.group()
def board() -> None:
    """Check Snake & Ladder boards, or convert them to TOML."""


@board.command()
@click.argument("name_or_file")
@rule_option
@json_option
def check(name_or_file: str, rule_pairs: Sequence[str], as_json: bool) -> None:
    """Validate a board and give its exact odds.

    A file may be TOML, JSON, CSV or plain text.
    """
    movement, notes = _open(name_or_file, read_rules(rule_pairs))
    warnings = [*notes, *find_warnings(movement.board)]
    odds = solve(movement)
    if as_json:
        odds_found = {"expected_turns": odds.expected_turns, "fewest_turns": odds.fewest_turns}
        say_json({**movement.board.document(), "warnings": warnings, **odds_found})
    else:
        say("\n".join(_report(movement.board, warnings, odds)))


@board.command()
@click.argument("name_or_file")
@rule_option
def export(name_or_file: str, rule_pairs: Sequence[str]) -> None:
    """Print a board as TOML, from any form that check reads."""
    movement, notes = _open(name_or_file, read_rules(rule_pairs))
    for note in notes:
        say(f"{clean(name_or_file)}: {note}", err=True)
    # TOML is UTF-8 whatever the locale.
    click.echo(dump_board(movement.board).encode(), nl=False)


def _open(name_or_file: str, rules: Mapping[str, object]) -> tuple[Movement, Sequence[str]]:
    """Return the movement on a board that plays under `rules`, and the notes from reading it."""
    if "board" in rules:
        raise RuleError("The board is given twice. Drop the rule board.", "board")
    if name := built_in_name(name_or_file):
        return Ladders.from_rules(2, {**rules, "board": name}, Random()).movement, ()
    reading = read_board_file(name_or_file, rules)
    return check_board(reading, rules), reading.notes


def _report(layout: Board, warnings: Sequence[str], odds: Odds) -> Iterator[str]:
    ascii = ascii_only()
    yield f"{click.style(layout.name, bold=True)}: {layout.size} × {layout.size}, and it plays"
    yield ""
    for label, jumps in (("Snakes", layout.snakes), ("Ladders", layout.ladders)):
        yield _field(label, " ".join(map(str, jumps)) or "none")
    for warning in warnings:
        yield click.style(_field("Warning", warning), "yellow")
    yield _heading("Turns that one player needs, with best play")
    expected = odds.expected_turns  # A cruel board can need more turns than a line has digits for.
    yield _field("Expected", f"{expected:,.4f}" if expected < 1e9 else f"{expected:.4e}")
    yield _field("Fewest", f"{odds.fewest_turns:,}")
    yield ""
    yield from board_charts.length_chart(odds.lengths, ascii)
    yield _heading("Landings on each cell, in an average game")
    yield from board_charts.heat_map(layout, odds.visits, ascii)


def _heading(text: str) -> str:
    return f"\n{click.style(text, bold=True)}\n"


def _field(label: str, text: str) -> str:
    lines = textwrap.wrap(for_terminal(text), _LINE_WIDTH, break_on_hyphens=False)
    return f"  {label:<{_LABEL_WIDTH}}" + ("\n" + " " * (_LABEL_WIDTH + 2)).join(lines)
