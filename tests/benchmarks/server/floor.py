"""What the same keys cost with nothing behind SSH but an echo."""

import asyncio
import random
import subprocess
import sys

from tests.benchmarks.server import usage
from tests.benchmarks.server.clients import Client
from tests.benchmarks.server.pairs import KEY_SECONDS, beats
from tests.benchmarks.server.report import measuring, note, percentile


async def find_floor(connections, seconds):
    """Return the echo server's median wait, and its CPU time for each key."""

    async def type_at(client, rng):
        sent = [client.press("x") async for _ in beats(seconds, KEY_SECONDS, rng)]
        await asyncio.sleep(0.1)
        echoes = [at for at, data in client.packets for _ in data]
        return [echo - at for at, echo in zip(sent, echoes, strict=False)]

    command = [sys.executable, "-m", "tests.benchmarks.server.echo"]
    server = await asyncio.create_subprocess_exec(
        *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    port = int(await server.stdout.readline())
    clients = [await Client.arrive(port) for _ in range(connections)]
    with measuring(lambda: usage.cpu_seconds(server.pid)) as window:
        typed = await asyncio.gather(*(type_at(c, random.Random(n)) for n, c in enumerate(clients)))
    for client in clients:
        client.connection.abort()
    await server.communicate(b"bye")
    waits = [wait for each in typed for wait in each]
    median, cpu = percentile(waits, 0.5), window.server / len(waits)
    note("floor, cores in use", window)
    note(
        f"floor, {len(waits):,} keys",
        f"median {median * 1000:.2f} ms, {cpu * 1000:.3f} ms of CPU each",
    )
    return median, cpu
