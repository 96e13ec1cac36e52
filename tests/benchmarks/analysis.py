"""How soon a level 4 chess bot replies while ten people analyse."""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from parlour import Level, new_match
from parlour.hall import Hall, Host

PEOPLE, REPLIES = 10, 60


async def analyse(session, match):
    while True:
        async for _ in session.reviews.analyse(match):
            pass


async def replies(hall):
    """Time the hall's answer to a table that asks for the bot's move."""
    match, waits = new_match("chess"), []
    for _ in range(REPLIES):
        match = new_match("chess") if match.is_over else match
        began = time.perf_counter()
        advice = await hall.compute.advise(
            match.game, match.state, match.seat, Level.SMART, "table"
        )
        waits.append(1000 * (time.perf_counter() - began))
        match.play(advice.move)
        await asyncio.sleep(0.05)
    return f"median {median(waits):.0f} ms, slowest {max(waits):.0f} ms"


async def main(folder):
    async with Hall.open(Path(folder, "hall.db"), creates=True) as hall:
        names = [f"student{letter}" for letter in "abcdefghij"[:PEOPLE]]
        users = await Host(hall).add(
            dict.fromkeys(names, "correct horse battery"), alike_allowed=names
        )
        sessions = [await hall.enter(user) for user in users]
        await replies(hall)
        print("alone:", await replies(hall))
        tasks = [asyncio.create_task(analyse(each, new_match("chess"))) for each in sessions]
        await asyncio.sleep(2)
        print(f"beside {PEOPLE} analyses:", await replies(hall))
        assert not any(task.done() for task in tasks)
        for task in tasks:
            task.cancel()


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        asyncio.run(main(temporary))
