import json

import pytest

from parlour.hall import ConfigFile, Host, Refused, Role, Status
from parlour.store import results
from tests.hall.room import (
    FIRST_SEAT_WINS,
    PASSWORD,
    RATED,
    hall_of,
    host,
    session_of,
    take_turns,
    until,
)

FAR = "192.0.2.1"


def configured(tmp_path, text):
    (tmp_path / "parlour.toml").write_text(text)
    return ConfigFile(tmp_path / "parlour.toml")


async def refusal(work):
    with pytest.raises(Refused) as caught:
        await work
    return caught.value


@pytest.mark.parametrize(
    "name", ["аlice", "AIice", "a1ice", "alice.", "ａlice", "Admin", "аdmin_2"]
)
async def test_a_new_name_may_not_look_like_another_or_be_reserved(room, name):
    await room.enter("alice")
    assert (await refusal(room.halls[0].register(name, PASSWORD))).key == "name"


async def test_real_names_in_any_script_are_welcome_side_by_side(room):
    hall = await room.hall()
    names = "Zoe Zoë Jose José Алиса Αλίκη 美雪 민준 محمد דוד अनन्या Łukasz Nguyễn"
    for name in names.split():
        assert await hall.is_free(name)
        await room.enter(name)


async def test_only_the_host_gives_out_a_reserved_or_a_removed_name(room):
    hall = hall_of(await room.enter("bob"))
    await Host(hall).remove("bob")
    assert "in use lately" in str(await refusal(hall.register("b0b", PASSWORD)))
    assert len(await Host(hall).add({"bob": PASSWORD, "teacher": PASSWORD})) == 2


async def test_a_ban_resigns_games_and_can_cover_an_address_until_it_is_lifted(room):
    first, second = await room.pair(apart=True, **RATED)
    await take_turns([first, second], FIRST_SEAT_WINS[:2])
    hall, bob = room.halls[0], session_of(second)
    await hall.enter(bob.user, FAR)
    await Host(hall).moderation.ban("bob", 7 * 86_400, "spam", by_address=True)
    await until(lambda: not bob.is_open)
    assert bob.farewell == "You are banned for 7 days: spam"
    assert (first.view.result, first.view.seats[0].rating_change > 0) == ("alice wins", True)
    assert (await refusal(hall.enter(bob.user))).code == "banned"
    assert (await refusal(hall.register("robert", PASSWORD, FAR))).code == "banned"
    await hall.enter(session_of(first).user, FAR)
    await Host(hall).moderation.unban("bob")
    assert (await hall.enter(bob.user, FAR)).is_open


async def test_a_sanction_runs_out(room):
    bob = await room.enter("bob")
    hall = room.halls[0]
    await Host(hall).moderation.silence("bob", 600)
    assert str(await refusal(bob.lobby.say("hi"))) == "You are silenced for 10 minutes."
    await hall.database.write(lambda tx: tx.run("UPDATE sanctions SET ends_at = ends_at - 601"))
    await bob.lobby.say("hi")


async def test_a_purge_reaches_tables_and_the_lobby_in_every_process(room):
    first, second = await room.pair(apart=True)
    alice, bob = session_of(first), session_of(second)

    async def heard():
        lines = (*first.view.story, *(await alice.lobby.view()).chat)
        return [line.text for line in lines]

    async def hears(*texts):
        async def is_so():
            return await heard() == list(texts)

        await until(is_so)

    await second.say("vile")
    await bob.lobby.say("vile")
    await hears("vile", "vile")
    await Host(room.halls[1]).moderation.purge("bob")
    await hears()
    await second.say("sorry")
    await hears("sorry")


async def test_moderators_are_logged_and_cannot_act_on_each_other_or_undo_the_host(room):
    maud, _, bob = [await room.enter(name) for name in ("maud", "milo", "bob")]
    the_host = Host(room.halls[0])
    for name in ("maud", "milo"):
        await the_host.set_role(name, Role.MODERATOR)
    await the_host.moderation.silence("bob")
    await bob.reports.send("milo", "unfair")
    for refused in (maud.moderation.ban("milo"), maud.moderation.unsilence("bob")):
        assert (await refusal(refused)).code == "not_allowed"
    assert await maud.moderation.queue() == []
    assert [each.subject for each in await the_host.moderation.queue()] == ["milo"]
    await maud.moderation.kick("bob", "cool off")
    await until(lambda: bob.farewell == "A moderator has kicked you out: cool off")
    log = [(each.moderator, each.deed, each.subject) for each in await maud.moderation.log(2)]
    assert log == [("maud", "kick", "bob"), (None, "silence", "bob")]


@pytest.mark.parametrize(("mode", "lines"), [("off", 0), ("slow", 1)])
async def test_chat_can_be_off_or_slow(room, tmp_path, mode, lines):
    bob = await room.enter("bob", await room.hall(configured(tmp_path, f'chat = "{mode}"')))
    for _ in range(lines):
        await bob.lobby.say("hello")
    await refusal(bob.lobby.say("hello"))


async def test_an_invitation_has_so_many_uses(room, tmp_path):
    hall = await room.hall(configured(tmp_path, 'sign_up = "invite"'))
    code = await Host(hall).invite(1, 60)
    assert (await refusal(hall.register("anna", PASSWORD, FAR))).key == "invite"
    await hall.register("anna", PASSWORD, FAR, f" {code.upper()} ")
    assert (await refusal(hall.register("bert", PASSWORD, FAR, code))).key == "invite"


async def test_a_bots_account_is_marked_and_stays_off_the_leaderboard(room, monkeypatch):
    monkeypatch.setattr(results, "PROVISIONAL_GAMES", 1)
    alice, robot = await room.enter("alice"), await room.enter("robot")
    await Host(room.halls[0]).set_role("robot", Role.BOT)
    first = await host(alice, "tic-tac-toe", None, **RATED)
    await take_turns([first, await robot.tables.join(first.code)], FIRST_SEAT_WINS)
    assert [seat.is_program for seat in first.view.seats] == [False, True]
    assert [name for name, _ in (await alice.records.standings("tic-tac-toe")).leaders] == ["alice"]


async def test_an_opponent_keeps_a_deleted_players_game_without_the_name(room):
    first, second = await room.pair(**RATED)
    await first.say("good luck")
    await take_turns([first, second], FIRST_SEAT_WINS)
    bob = session_of(second)
    await Host(room.halls[0]).remove("alice")
    (game,) = await bob.records.history(5)
    assert (game.table.names, game.table.result) == (("(deleted)", "bob"), "(deleted) wins")
    assert (game.table.status, game.rating_change < 0) == (Status.OVER, True)
    text = b"".join([lines async for lines in await bob.account.export()]).decode()
    (exported,) = (row for row in map(json.loads, text.splitlines()) if row["from"] == "games")
    assert (exported["moves"], "alice" in text) == (list(FIRST_SEAT_WINS), False)


async def test_a_renamed_player_keeps_their_games(room):
    first, second = await room.pair()
    await take_turns([first, second], FIRST_SEAT_WINS)
    await Host(room.halls[0]).rename("alice", "alys")
    await until(lambda: second.view.result == "alys wins")
    assert await refusal(room.halls[0].register("alice", PASSWORD))


async def test_a_new_name_does_not_lift_a_mute(room):
    alice, bob = await room.pair()
    carol = await (await room.enter("carol")).tables.join(alice.code)
    await bob.say("listen to me")
    await session_of(alice).account.set_muted("bob", True)
    await Host(room.halls[0]).rename("bob", "robert")
    await until(lambda: [line.user.name for line in carol.view.story] == ["robert"])
    assert alice.view.story == ()


async def test_a_report_that_would_be_dropped_is_refused(room):
    alice, _ = await room.enter("alice"), await room.enter("bob")
    await alice.reports.send("bob", "first")
    assert "still waits" in str(await refusal(alice.reports.send("bob", "second")))
    moderation = Host(room.halls[0]).moderation
    await moderation.dismiss((await moderation.queue())[0].id)
    await alice.reports.send("bob", "third")
    assert [each.reason for each in await moderation.queue()] == ["third"]


async def test_a_guest_at_the_keyboard_is_told_why_they_are_out(room):
    alice = await room.enter("alice")
    await alice.account.add_guest("bob", PASSWORD, is_new=True)
    await Host(room.halls[0]).moderation.kick("bob", "cool off")
    (notice,) = await until(alice.notices.take)
    assert notice.text.startswith("For bob: ")
    assert notice.text.endswith("kicked you out: cool off")
    assert (alice.is_open, alice.account.guests) == (True, ())
