"""The commands that open the app with something to do: play, join and load."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from parlour.core.player import Level
from parlour.core.text import listed
from parlour.games.catalog import find_preset, presets
from parlour.hall import ConfigFile, First, Pace
from parlour_tui.cli.arguments import board_option, gather_rules, rule_option
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.replay import open_file, record_options
from parlour_tui.cli.terminal import open_app
from parlour_tui.launch import Join, Load, Play

_PLAY_OPTIONS = (
    click.argument("preset"),
    click.option("--players", type=int, metavar="N", help="How many seats the table has."),
    click.option(
        "--bot",
        "bots",
        metavar="LEVEL",
        multiple=True,
        help="Seat a bot: 1 to 8, basic, smart, expert or an engine. Repeat it for more.",
    ),
    click.option("--against", metavar="NAME", help="Challenge a player, online or not."),
    click.option(
        "--clock", metavar="CLOCK", help="Minutes and seconds added a move (5+3), or days (3d)."
    ),
    click.option("--rated", is_flag=True, help="Play for rating. It needs a clock, and no bot."),
    click.option(
        "--first",
        type=click.Choice(First, case_sensitive=False),
        default="me",
        help="Who starts.",
    ),
    board_option,
    rule_option,
    click.option(
        "--pace",
        type=click.Choice(Pace, case_sensitive=False),
        help="How fast moves are shown.",
    ),
    click.option("--private", is_flag=True, help="Keep the table out of the lobby."),
)


def play_options(command: Callable[..., object]) -> Callable[..., object]:
    """Give a command the arguments of `play`."""
    for option in reversed(_PLAY_OPTIONS):
        command = option(command)
    return command


def read_play(preset: str, rules: dict[str, object], **choices: Any) -> Play:
    """Return the launch. Rules that cannot be played are refused now, before any login."""
    launch = Play(preset=preset, rules=rules, **choices)
    launch.check()
    return launch


@click.command(epilog=f"PRESET is {listed((preset.name for preset in presets()), 'or')}.")
@play_options
@places_options
def play(
    places: Places, preset: str, board: str | None, rule_pairs: Sequence[str], **choices: Any
) -> None:
    """Log in and go straight into a game.

    With no --bot, the table waits for people and shows its code.
    """
    rules = gather_rules(find_preset(preset), board, rule_pairs)
    for name in set(choices["bots"]) - ConfigFile(places.config).current.all_engines.keys():
        Level.named(name)
    open_app(places, read_play(preset, rules, **choices))


@click.command()
@click.argument("code")
@places_options
def join(places: Places, code: str) -> None:
    """Take a seat at a table, return to it, or watch it."""
    open_app(places, Join(code))


@click.command()
@record_options
@places_options
def load(
    places: Places, file: str, preset: str | None, game: int | None, encoding: str | None
) -> None:
    """Continue a saved game, or replay a finished one."""
    match = open_file(file, preset, game, encoding)
    match.settle()
    open_app(places, Load(match))
