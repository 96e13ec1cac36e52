"""The commands that open the app with something to do: play, join and load."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

import click

from parlour.core.options import check_rules
from parlour.core.player import Level
from parlour.core.text import listed
from parlour.files.saves import load_match
from parlour.games.catalog import find_preset, presets
from parlour.store.records import Pace
from parlour_tui.cli.arguments import board_option, gather_rules, rule_option
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.terminal import open_app
from parlour_tui.screens.launch import Join, Load, Play

_PLAY_OPTIONS = (
    click.argument("preset"),
    click.option("--players", type=int, metavar="N", help="How many seats the table has."),
    click.option(
        "--bot",
        "bots",
        type=click.Choice([level.value for level in Level], case_sensitive=False),
        multiple=True,
        help="Seat a bot. Repeat it for more.",
    ),
    board_option,
    rule_option,
    click.option(
        "--pace",
        type=click.Choice([pace.value for pace in Pace], case_sensitive=False),
        help="How fast moves are shown.",
    ),
    click.option("--private", is_flag=True, help="Keep the table out of the lobby."),
)


def play_options(command: Callable[..., object]) -> Callable[..., object]:
    """Give a command the arguments of `play`."""
    for option in reversed(_PLAY_OPTIONS):
        command = option(command)
    return command


def read_play(
    preset: str,
    rules: Mapping[str, object],
    players: int | None,
    bots: Sequence[str],
    pace: str | None,
    private: bool,
    own_board: str | None = None,
) -> Play:
    """Return the launch. Rules that cannot be played are refused now, before any login."""
    launch = Play(
        preset=preset,
        players=players,
        bots=[Level(bot) for bot in bots],
        rules=rules,
        own_board=own_board,
        pace=Pace(pace) if pace else None,
        is_public=not private,
    )
    if not own_board:
        # A game's options are the app's bounds, which may be tighter than the library's.
        check_rules(find_preset(preset).game.options, rules)
        find_preset(preset).build(launch.seats, rules, Random())
    return launch


@click.command(epilog=f"PRESET is {listed((preset.name for preset in presets()), 'or')}.")
@play_options
@places_options
def play(
    places: Places,
    preset: str,
    players: int | None,
    bots: Sequence[str],
    board: str | None,
    rule_pairs: Sequence[str],
    pace: str | None,
    private: bool,
) -> None:
    """Log in and go straight into a game.

    With no --bot, the table waits for people and shows its code.
    """
    rules = gather_rules(find_preset(preset), board, rule_pairs)
    open_app(places, read_play(preset, rules, players, bots, pace, private))


@click.command()
@click.argument("code")
@places_options
def join(places: Places, code: str) -> None:
    """Take a seat at a table, return to it, or watch it."""
    open_app(places, Join(code))


@click.command()
@click.argument("file")
@places_options
def load(places: Places, file: str) -> None:
    """Continue a saved game, or replay a finished one."""
    open_app(places, Load(load_match(file)))
