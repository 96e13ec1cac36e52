"""Measure a hall whose database fails, or is copied. It needs Linux, PostgreSQL and PgBouncer."""

import asyncio
import os

import click

from tests.benchmarks.database.copies import backup, copy
from tests.benchmarks.database.faults import crowd, faults
from tests.databases import find_postgres, throwaway_postgres

PARTS = {part.__name__: part for part in (faults, crowd, copy, backup)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts):
    with throwaway_postgres(find_postgres()) as postgres:
        for name in parts or PARTS:
            print(f"{name}, at load {os.getloadavg()[0]:.1f}: {PARTS[name].__doc__}", flush=True)
            asyncio.run(PARTS[name](postgres))


main()
