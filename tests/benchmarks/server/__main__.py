"""Measure `parlour serve` under real SSH clients on loopback. It needs Linux, for /proc."""

import asyncio
import os
import platform
import resource
from types import SimpleNamespace

import click

from tests.benchmarks.server.clocks import days, lag
from tests.benchmarks.server.keys import animation, capacity, idlers, keys
from tests.benchmarks.server.opening import history, lobby, start
from tests.benchmarks.server.steering import steering
from tests.benchmarks.server.thinking import thinking
from tests.benchmarks.server.ticks import ticks
from tests.benchmarks.server.uploads import uploads
from tests.benchmarks.server.visits import visits

PARTS = {
    part.__name__: part
    for part in (
        *(keys, idlers, animation, ticks, steering, start, lobby, history),
        *(visits, uploads, thinking, lag, days, capacity),
    )
}
GAMES = ("ladders", "connect-four")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--connections", type=click.IntRange(30, 2000), default=200)
@click.option("--most", type=click.IntRange(1, 4000), default=1600, help="Where capacity stops.")
@click.option("--seconds", type=click.IntRange(2, 600), default=30, help="Of each measurement.")
@click.option("--workers", type=click.IntRange(1, 64), default=min(os.cpu_count(), 8))
@click.option("--game", "games", type=click.Choice(GAMES), multiple=True, default=GAMES)
def main(parts, **options):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, {options['workers']} workers"
    )
    for name in parts or PARTS:
        print(f"{name}, at load {os.getloadavg()[0]:.1f}: {PARTS[name].__doc__}", flush=True)
        asyncio.run(PARTS[name](SimpleNamespace(**options)))


main()
