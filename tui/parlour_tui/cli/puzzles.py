"""`parlour puzzles`: finding new puzzles, and importing lichess's."""

import io
import os
import sys
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

import click

from parlour.bots.puzzles.lichess import read_rows
from parlour.bots.puzzles.maker import make_puzzles
from parlour.bots.puzzles.puzzle import PRESETS, Puzzle
from parlour.core.text import counted
from parlour.hall import Host
from parlour_tui.cli.in_hall import as_host
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say

_BATCH = 2000
"""Rows to a transaction, which is short enough to hold up no game."""
_FAULTS_SHOWN = 10


@click.command()
@click.argument("preset", type=click.Choice(PRESETS), required=False)
@click.option("--count", type=click.IntRange(min=1), default=3, show_default=True, help="How many.")
@click.option("--seed", type=int, default=0, help="The same seed finds the same puzzles.")
@click.option(
    "--import",
    "file",
    type=click.File("rb"),
    metavar="FILE",
    help="Add the chess puzzles in lichess's CSV to the hall. - is standard input.",
)
@places_options
def puzzles(
    places: Places, preset: str | None, count: int, seed: int, file: BinaryIO | None
) -> None:
    """Find new puzzles of a game, and print one on each line, or import some."""
    if file and preset in (None, "chess"):
        as_host(places, lambda host: _import(host, file), creates=True)
    elif preset and not file:
        for puzzle in make_puzzles(preset, count, seed):
            say(str(puzzle))
    else:
        raise click.UsageError("Name a game to find puzzles of, or give --import for chess.")


async def _import(host: Host, file: BinaryIO) -> None:
    new = read = faulty = 0
    rows = read_rows(io.TextIOWrapper(file, "utf-8-sig", "replace"), getattr(file, "name", "-"))
    for batch in _with_progress(iter(lambda: list(islice(rows, _BATCH)), []), file):
        for fault in (each for each in batch if isinstance(each, str)):
            if (faulty := faulty + 1) <= _FAULTS_SHOWN:
                say(f"Left out: {fault}.", err=True)
        if found := [each for each in batch if isinstance(each, Puzzle)]:
            new, read = new + await host.import_puzzles(found), read + len(found)
    parts = [f"Added {counted(new, 'puzzle')}."]
    parts += [f"The hall had {read - new:,} already."] if read > new else []
    parts += [f"Left out {counted(faulty, 'faulty row')}."] if faulty else []
    say(" ".join(parts))


def _with_progress(
    batches: Iterator[list[Puzzle | str]], file: BinaryIO
) -> Iterator[list[Puzzle | str]]:
    """Show the share of a file that has been read, or of a pipe the rows."""
    is_shown = sys.stderr.isatty()
    size = os.fstat(file.fileno()).st_size if is_shown and file.seekable() else 0
    for number, batch in enumerate(batches):
        if is_shown:
            share = f" ({file.tell() / size:.0%})" if size else ""
            click.echo(f"{number * _BATCH + len(batch):,} rows{share}\r", nl=False, err=True)
        yield batch
    if is_shown:
        click.echo(err=True)
