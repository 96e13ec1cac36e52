"""Measure `parlour serve` under real SSH clients on loopback. It needs Linux, for /proc."""

import asyncio
import os
import platform
import resource
from types import SimpleNamespace

import click

from tests.benchmarks.server.browsers import browsers, followers, recovery
from tests.benchmarks.server.clocks import days, lag, premoves
from tests.benchmarks.server.crowd import crowd
from tests.benchmarks.server.durability import durability
from tests.benchmarks.server.giant import giant
from tests.benchmarks.server.keys import animation, idlers, keys, watchers
from tests.benchmarks.server.loads import LOADS, loads
from tests.benchmarks.server.opening import history, lobby, start
from tests.benchmarks.server.steering import steering
from tests.benchmarks.server.thinking import thinking
from tests.benchmarks.server.ticks import ticks
from tests.benchmarks.server.tournaments import club_night, swiss
from tests.benchmarks.server.uploads import uploads
from tests.benchmarks.server.visits import visits
from tests.benchmarks.server.work import work

PARTS = {
    part.__name__: part
    for part in (
        *(keys, crowd, watchers, giant, idlers, animation, ticks, steering, start, lobby, history),
        *(visits, uploads, loads, thinking, lag, premoves, days, durability),
        *(browsers, followers, recovery, swiss, club_night, work),
    )
}
DATABASES = ("sqlite", "postgresql")
GAMES = ("ladders", "connect-four")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--connections", type=click.IntRange(30, 2000), default=200)
@click.option("--people", type=click.IntRange(200, 2000), multiple=True, default=[700, 1000])
@click.option(
    "--database", "databases", type=click.Choice(DATABASES), multiple=True, default=DATABASES
)
@click.option("--visits", type=click.IntRange(5, 50_000), default=5000)
@click.option("--seconds", type=click.IntRange(2, 600), default=30, help="Of each measurement.")
@click.option("--workers", type=click.IntRange(1, 64), default=min(os.cpu_count(), 8))
@click.option("--game", "games", type=click.Choice(GAMES), multiple=True, default=GAMES)
@click.option("--load", "loads", type=click.Choice(LOADS), multiple=True, default=list(LOADS))
@click.option("--profile", is_flag=True, help="Have `work` write a profile for each row.")
def main(parts, **options):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, {options['workers']} workers"
    )
    for name in parts or PARTS:
        print(f"{name}, at load {os.getloadavg()[0]:.1f}: {PARTS[name].__doc__}", flush=True)
        if measuring := PARTS[name](SimpleNamespace(**options)):  # `work` has a loop of its own.
            asyncio.run(measuring)


main()
