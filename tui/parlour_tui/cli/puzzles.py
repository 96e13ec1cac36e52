"""`parlour puzzles`: new puzzles, as lines of text."""

import click

from parlour.bots.puzzles.maker import make_puzzles
from parlour.bots.puzzles.puzzle import PRESETS
from parlour_tui.cli.printing import say


@click.command()
@click.argument("preset", type=click.Choice(PRESETS))
@click.option("--count", type=click.IntRange(min=1), default=3, show_default=True, help="How many.")
@click.option("--seed", type=int, default=0, help="The same seed finds the same puzzles.")
def puzzles(preset: str, count: int, seed: int) -> None:
    """Find and prove new puzzles, and print one on each line."""
    for puzzle in make_puzzles(preset, count, seed):
        say(str(puzzle))
