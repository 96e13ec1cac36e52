"""`parlour arena`: bots against bots."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from statistics import fmean

import click

from parlour.bots.arena import Tally, play_bouts, tally
from parlour.bots.bot import DEFAULT_SECONDS
from parlour.bots.engines.program import Program
from parlour.core.errors import RuleError
from parlour.core.game import TimedGame
from parlour.core.player import Level
from parlour.core.text import counted, quoted
from parlour.games.catalog import find_preset
from parlour.hall import ConfigFile
from parlour_tui.cli.arguments import board_option, gather_rules, json_option, rule_option
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say, say_json


@click.command()
@click.argument("preset_name", metavar="PRESET")
@click.argument("level_names", metavar="LEVEL...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1, 10**9),
    metavar="N",
    default=100,
    help="How many games to play (100).",
)
@click.option("--seed", type=int, metavar="S", help="Fix the boards, dice and bots' luck.")
@click.option(
    "--seconds",
    type=float,
    metavar="T",
    default=DEFAULT_SECONDS,
    help=f"The longest that a bot may think over a move ({DEFAULT_SECONDS:g}).",
)
@board_option
@rule_option
@json_option
@places_options
def arena(
    places: Places,
    preset_name: str,
    level_names: Sequence[str],
    games: int,
    seed: int | None,
    seconds: float,
    board: str | None,
    rule_pairs: Sequence[str],
    as_json: bool,
) -> None:
    """Play bots against each other, rotating seats.

    Give one LEVEL for each seat, or for each team: 1 to 8, basic, smart, expert, an engine of the
    host's, or a program that speaks JSON lines, such as ./bot or "python bot.py".
    """
    preset = find_preset(preset_name)
    engines = ConfigFile(places.config).current.all_engines
    players = [engines.get(name) or _read_player(name) for name in level_names]
    levels = [
        each if isinstance(each, Level) else name
        for name, each in zip(level_names, players, strict=True)
    ]
    bouts = play_bouts(
        preset, players, gather_rules(preset, board, rule_pairs), seconds, Random(seed)
    )
    with click.progressbar(
        islice(bouts, games),
        length=games,
        label=preset.title,
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as progress:
        result = tally(progress, len(levels))
    if as_json:
        say_json(_document(result, levels))
    else:
        say(f"{click.style(preset.title, bold=True)}: {counted(result.games, 'game')}\n")
        say("\n".join(_table(result, levels)))
        unit = "ticks" if issubclass(preset.game, TimedGame) else "moves"
        say(f"\nA game takes {result.mean_moves:,.1f} {unit} on average.")
        if result.elo:
            lead, error = result.elo
            say(f"Elo of {levels[0]} against {levels[1]}: {lead:+.0f} ± {error:.0f}")


def _read_player(name: str) -> Level | Program:
    """A command has a space or a folder in it, so that a mistyped level runs nothing."""
    if not ({" ", "/", "\\"} & set(name.strip())):
        return Level.named(name)
    try:
        return Program(tuple(shlex.split(name)))
    except ValueError as error:
        raise RuleError(
            f"The command {quoted(name)} cannot be read: {str(error).lower()}."
        ) from None


def _document(result: Tally, levels: Sequence[str]) -> dict[str, object]:
    document: dict[str, object] = {
        "games": result.games,
        "bots": levels,
        "wins": result.wins,
        "draws": result.draws,
        "mean_moves": result.mean_moves,
    }
    document["elo"], document["elo_error"] = result.elo or (None, None)
    if result.mean_scores:
        document |= {"mean_score": fmean(result.mean_scores), "mean_scores": result.mean_scores}
    return document


def _table(result: Tally, levels: Sequence[str]) -> Iterator[str]:
    def row(label: str, games: int) -> str:
        return f"  {label:<{width}}{games:>8,}{games / result.games:>8.1%}"

    scores, width = result.mean_scores, max(10, *map(len, levels))
    yield f"  {'Bot':<{width}}{'Wins':>8}{'Share':>8}" + (f"{'Mean score':>12}" if scores else "")
    for bot, level in enumerate(levels):
        yield row(level, result.wins[bot]) + (f"{scores[bot]:>12,.1f}" if scores else "")
    if result.draws:
        yield row("draws", result.draws)
