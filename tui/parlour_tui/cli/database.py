"""`parlour backup` and `parlour copy-database`."""

from pathlib import Path

import click

from parlour import hall
from parlour.core.text import clean
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say

_QUIET_ROWS = 50_000
"""So few are copied before anyone would wonder."""


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Replace FILE if it exists.")
@places_options
def backup(places: Places, file: Path, replace: bool) -> None:
    """Copy the hall to a SQLite file, while it runs."""
    counts = hall.back_up(places.database, file, _progress(), replaces=replace)
    say(clean(f"Backed up {_summary(counts)} to {file}."))


@click.command("copy-database")
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
def copy_database(source: str, target: str) -> None:
    """Move a hall to an empty database.

    FROM and TO are each a SQLite file or a postgresql:// URL. FROM is left as it is, and must not
    be in use. Keep a password in ~/.pgpass, since other users can read a command line.
    """
    counts = hall.copy_database(source, target, _progress())
    say(f"Copied {_summary(counts)}. The count of every table's rows agrees.")


def _progress() -> hall.OnProgress:
    """Return a reporter that prints a line for each tenth, which suits a log as well."""
    told = 0

    def tell(done: int, total: int) -> None:
        nonlocal told
        if total > _QUIET_ROWS and (tenths := 10 * done // total) > told:
            told = tenths
            say(f"{tenths * 10:3}%  {done:,} of {total:,} rows", err=True)

    return tell


def _summary(counts: hall.Counts) -> str:
    total = sum(counts.values())
    return f"the hall (accounts: {counts['users']:,}, games: {counts['tables']:,}, rows: {total:,})"
