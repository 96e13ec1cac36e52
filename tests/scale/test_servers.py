import asyncio
import re

from tests.scale.players import RETRY_SECONDS, open_table
from tests.ssh.rig import Player, ServerProcess, enrol


async def persist(player, key, told):
    """Press a key until it works: a server takes a moment to find its database back."""
    seeing = asyncio.create_task(player.see(told))
    while not seeing.done():
        player.type(key)
        await asyncio.wait([seeing], timeout=RETRY_SECONDS)
    await seeing


async def test_two_servers_host_one_game_through_an_outage_of_their_database(postgres, tmp_path):
    url = postgres.emptied()
    members = ann, ben = await enrol(url, "ann#", "ben#")
    code = await open_table(url, "tic-tac-toe", members)
    with (
        ServerProcess(tmp_path / "one", database=url) as one,
        ServerProcess(tmp_path / "other", database=url) as other,
    ):
        first = await Player.arrive(one.port, ann.key, f"join {code}")
        second = await Player.arrive(other.port, ben.key, f"join {code}")

        async def move(player, key, told):
            player.type(key)
            for each in (first, second):
                await each.see(told)

        await first.see("Your turn")
        await second.see(f"Waiting for {ann.name}")
        await move(first, "1", "1. a1")

        postgres.stop()
        second.type("9")
        await second.see(re.compile("The database is away|The hall cannot be reached just now"))
        postgres.start()
        await persist(second, "4", "a1     a2")
        await first.see("a1     a2")
        await persist(first, "2", "2. b1")
        await second.see("2. b1")

        await move(second, "5", "b1     b2")
        await move(first, "3", f"{ann.name} wins")
        assert "c3" not in first.text + second.text
        for player in (first, second):
            player.drop()
    assert "Traceback" not in one.log + other.log
