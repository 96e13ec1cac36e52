import asyncio
import math
import os
import signal

from parlour.core.player import Level
from tests.scale.players import Regular, check_table, open_table
from tests.ssh.rig import PATIENCE, ServerProcess, enrol, eventually

KEYS_A_ROUND = 12


class Ration:
    """Deals key presses out in rounds, so that games are still on when each fault comes."""

    def __init__(self):
        self.left = 0

    def take(self):
        if self.left > 0:
            self.left -= 1
            return True
        return False


class Screens:
    """Says, if play does not go on, what each player is then looking at."""

    def __init__(self, regulars):
        self._regulars = regulars

    def __str__(self):
        screens = (each.screen for each in self._regulars if not each.has_seen_result)
        return "\n".join(["play to go on, at these screens:", *screens])


async def test_killed_workers_and_a_crashing_database_lose_and_double_nothing(postgres, tmp_path):
    url, ration, tables = postgres.emptied(), Ration(), []
    with ServerProcess(tmp_path, workers=2, database=url) as server:
        for preset, people, bots, rules in [
            ("ladders", 2, [], {"board": "classic"}),
            ("ladders", 1, [Level.BASIC], {"board": "starter"}),
            ("connect-four", 2, [], {}),
            ("connect-four", 1, [Level.BASIC], {}),
            ("tic-tac-toe", 2, [], {}),
            ("tic-tac-toe", 2, [], {}),
        ]:
            members = await enrol(url, *["p#"] * people)
            code = await open_table(url, preset, members, bots, **rules)
            tables.append([Regular(member, preset, code, server.port) for member in members])
        regulars = [regular for table in tables for regular in table]

        async def kill_a_worker():
            await eventually(lambda: len(server.workers) == 2, "a worker's replacement")
            # The older one, since a replacement may have no players yet.
            os.kill(min(server.workers), signal.SIGKILL)

        async def crash_the_database():
            await asyncio.to_thread(postgres.crash)
            await asyncio.to_thread(postgres.start)

        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(regular.play(ration.take)) for regular in regulars]
            await eventually(lambda: all(each.stories for each in regulars), "everyone's table")
            for fault in (kill_a_worker, crash_the_database, kill_a_worker, crash_the_database):
                ration.left = KEYS_A_ROUND
                await eventually(lambda: ration.left <= KEYS_A_ROUND // 2, "moves in flight")
                await fault()
                await eventually(lambda: not ration.left, Screens(regulars))
            ration.left = math.inf
            await asyncio.wait(playing, timeout=2 * PATIENCE)
            stuck = [each.screen for each in regulars if not each.has_seen_result]
            assert not stuck, "\n".join(stuck)

    assert server.log.count("ended with signal 9") == 2
    assert "Traceback" not in server.log
    assert any(regular.arrivals > 1 for regular in regulars)
    for table in tables:
        await check_table(url, table)
