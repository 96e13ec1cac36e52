import pytest

from parlour.core.player import Level
from parlour.hall import Host, Refused, Status
from tests.hall.room import FIRST_SEAT_WINS, host, play, take_turns, until

EDIT = "UPDATE tables SET record = REPLACE(record, '{}', '{}') WHERE code = ?"
DAMAGE = {
    "unknown game": EDIT.format("gomoku", "halma"),
    "unknown level": EDIT.format('"basic"', '"oracle"'),
    "unknown field": EDIT.format('"preset":', '"stakes":5,"preset":'),
    "cut short": "UPDATE tables SET record = SUBSTR(record, 1, 99) WHERE code = ?",
    "illegal log": "UPDATE moves SET move = 'z99' WHERE code = ?",
    "lost log": "DELETE FROM moves WHERE code = ?",
}


async def test_a_table_that_cannot_be_read_spoils_only_itself(room):
    alice = await room.enter("alice")
    tabs = [await host(alice, "gomoku", Level.BASIC, is_public=True) for _ in DAMAGE]
    sound = await host(alice, "tic-tac-toe", None, is_public=True)
    for tab in tabs:
        await play(tab, "h8")
        await until(lambda tab=tab: tab.view.ply == 2)
    spoiled = [tab.code for tab in tabs]

    def damage(tx):
        for code, sql in zip(spoiled, DAMAGE.values(), strict=True):
            tx.run(sql, code)
            # As if each had a bot to move and a deadline to meet.
            tx.run("UPDATE tables SET runner = 'gone', deadline = 0 WHERE code = ?", code)

    await room.halls[0].database.write(damage)
    await room.shut_down_for(0)

    alice, bob = await room.enter("alice"), await room.enter("bob")
    await until(lambda: "alice" in bob.lobby.online)
    assert [table.code for table in (await bob.lobby.view()).open] == [sound.code]
    (mine,) = await alice.tables.restore()
    await take_turns([mine, await bob.tables.join(sound.code)], FIRST_SEAT_WINS)
    assert [t.code for t in alice.tables.all if t.status is Status.UNREADABLE] == spoiled
    for code in spoiled:
        with pytest.raises(Refused, match="cannot be read"):
            await bob.tables.watch(code)

    for code in spoiled[::2]:
        await alice.tables.dismiss(code)
    await alice.refresh()
    assert {table.code for table in alice.tables.all} == {sound.code, *spoiled[1::2]}
    await Host(room.halls[0]).remove("alice")
    await until(lambda: not alice.is_open)
