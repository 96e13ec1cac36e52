"""OpenSkill before 6.2 scored a draw as a win."""

from tests.hall.room import RATED, take_turns

A_DRAW = ("a1", "b1", "c1", "b2", "a2", "a3", "b3", "c2", "c3")


async def test_a_draw_between_newcomers_moves_neither_estimate(room):
    await take_turns(await room.pair(**RATED), A_DRAW)
    first, second = await room.halls[0].database.read(
        lambda tx: tx.rows("SELECT mu, points FROM ratings")
    )
    assert first == second
    assert round(first[0], 6) == 25
