"""Kill parts of a hall at random while people play there, and then audit what it has stored.

Two servers of two workers share a throwaway PostgreSQL, all on loopback. It needs Linux.
"""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

import click

from tests.benchmarks.soak.audit import audit
from tests.benchmarks.soak.kills import Killer
from tests.benchmarks.soak.programs import Club
from tests.databases import find_postgres, throwaway_postgres
from tests.ssh.rig import ServerProcess, enrol

WIND_DOWN_SECONDS = 180
_OPTIONS = ("--web", 0, "--max-connections", 5000, "--max-per-address", 5000)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--kills", type=click.IntRange(1, 10_000), default=1000)
@click.option("--players", type=click.IntRange(4, 100), default=16)
@click.option("--browsers", type=click.IntRange(1, 20), default=2)
@click.option("--minutes", type=click.IntRange(1, 600), default=45, help="Fail after so many.")
@click.option("--seed", default=1)
def main(kills, players, browsers, minutes, seed):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="parlour-soak-")))
        postgres = stack.enter_context(throwaway_postgres(find_postgres()))
        servers = [
            stack.enter_context(
                ServerProcess(folder / name, *_OPTIONS, workers=2, database=postgres.url())
            )
            for name in ("one", "two")
        ]
        soak = _soak(postgres, servers, kills, players, browsers, Random(seed))
        faults = asyncio.run(asyncio.wait_for(soak, 60 * minutes))
        for log in (server.log for server in servers if "Traceback" in server.log):
            faults.append(f"A server logged:\n{log[log.index('Traceback') :][:4000]}")
    print(*faults[:40], f"{len(faults)} faults", sep="\n")
    sys.exit(bool(faults))


async def _soak(postgres, servers, kills, players, browsers, rng):
    began, killer = time.monotonic(), Killer(postgres, servers, rng)
    members = await enrol(postgres.url(), *["player#"] * players)
    in_browsers = await enrol(postgres.url(), *["browser#"] * browsers)
    club = Club(members, in_browsers, servers, Random(rng.random()))
    playing = asyncio.create_task(club.play())
    while killer.counts.total() < kills and not playing.done():
        await killer.strike()
        print(f"so far {killer.counts.total()}", end="\r", file=sys.stderr)
    club.is_closing = True
    await asyncio.wait([playing], timeout=WIND_DOWN_SECONDS)
    if not playing.cancel():
        playing.result()
    faults, found = audit(postgres, club.ledger)
    print(f"{(time.monotonic() - began) / 60:.1f} minutes")
    for name, counts in [("kills", killer.counts), ("replies", club.replies), ("stored", found)]:
        print(f"{name}: {_listed(counts)}")
    return faults


def _listed(counts: Counter):
    return ", ".join(f"{number:,} {name}" for name, number in counts.most_common())


main()
