"""Whether Snake's ticks reach their players on time."""

import asyncio
import math
from bisect import bisect

from tests.benchmarks.server.report import measuring, note, spread, verdict
from tests.benchmarks.server.venue import open_venue

GAMES = 20
TICK_SECONDS = 0.1

# The hall keeps only the next tick's time, so the benchmark's own database notes each of them.
_NOTE_TICKS = (
    "CREATE TABLE ticks (host TEXT, due_at REAL, stored_at REAL)",
    """CREATE TRIGGER note_tick AFTER UPDATE ON tables
       WHEN json_extract(new.record, '$.ply') > json_extract(old.record, '$.ply')
       BEGIN INSERT INTO ticks VALUES (
           json_extract(new.record, '$.host'),
           json_extract(old.record, '$.due_at'),
           (julianday('now') - 2440587.5) * 86400
       ); END""",
)


async def ticks(options):
    """Twenty games at ten ticks a second, each steered by the expert autopilot."""
    async with open_venue(options.workers) as venue:
        for statement in _NOTE_TICKS:
            venue.database.run(statement)
        async with venue.hall() as hall:
            members = [await venue.enrol(hall) for _ in range(GAMES)]
        arriving = (venue.arrive(each, "play snake --bot expert", "Length") for each in members)
        clients = await asyncio.gather(*arriving)
        await asyncio.sleep(4)  # The countdown.
        with measuring(venue.cpu_seconds) as window:
            await asyncio.sleep(options.seconds)
        await asyncio.sleep(1)
        delays, drifts = [], []
        for member, client in zip(members, clients, strict=True):
            sql = "SELECT due_at, stored_at FROM ticks WHERE host = ? AND due_at BETWEEN ? AND ?"
            rows = venue.database.rows(sql, member.user.id, window.start, window.end)
            arrivals = [*(at for at, _ in client.packets), math.inf]
            delays += [arrivals[bisect(arrivals, stored_at)] - due_at for due_at, stored_at in rows]
            drifts.append(rows[-1][0] - rows[0][0] - (len(rows) - 1) * TICK_SECONDS)
    sent = sum(client.bytes_between(window.start, window.end) for client in clients)
    note("cores in use", window)
    note(f"due to on screen, {len(delays):,} ticks", spread(delays))
    note(
        "per tick",
        f"{window.server / len(delays) * 1000:.2f} ms of CPU, {sent // len(delays)} bytes",
    )
    note("most that a game's clock fell behind", f"{max(drifts) * 1000:z.0f} ms")
    late = sum(delay > TICK_SECONDS / 2 for delay in delays)
    verdict("ticks more than half a tick late", "", 100 * late / len(delays), 1, "%")
