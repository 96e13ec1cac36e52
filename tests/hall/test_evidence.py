"""Reports, sanctions and chat last for as long as the manual says, whoever comes or goes."""

import json

import pytest

from parlour.hall import ConfigFile, Host, Rate, SignUp, Status, TableRequest, retention
from parlour.store import chat, logins
from tests.databases import contents
from tests.hall.room import PASSWORD, host, until
from tests.hall.test_moderation import FAR, refusal

DAY = 86_400


@pytest.fixture
async def hall(room, monkeypatch):
    monkeypatch.setattr(retention, "REST_SECONDS", 0)
    return await room.hall(chat=Rate(1000, 1.0))


@pytest.fixture
async def bob(hall):
    return await hall.enter(await hall.register("bob", PASSWORD), FAR)


async def let_days_pass(hall, days):
    def age(tx):
        tx.run("UPDATE removed_users SET removed_at = removed_at - ?", days * DAY)
        tx.run("UPDATE held_names SET since = since - ?", days * DAY)
        tx.run("UPDATE tables SET ended_at = ended_at - ?", days * DAY)
        tx.run("UPDATE chat SET said_at = said_at - ?", days * DAY)

    await hall.database.write(age)
    await retention.prune(hall)


async def test_a_report_outlasts_both_its_people_until_a_moderator_deals_with_it(room, hall, bob):
    alice, moderation = await room.enter("alice"), Host(hall).moderation
    await bob.lobby.say("something vile")
    await alice.reports.send("bob", "rude", line=1)
    await moderation.silence("alice")  # Her own sanction is nothing to do with her report.
    before = await moderation.queue()
    await bob.account.delete(PASSWORD)
    await Host(hall).remove("alice")
    log = [(each.moderator, each.deed, each.subject) for each in await moderation.log(2)]
    assert log == [(None, "remove", "alice"), ("bob", "remove", "bob")]
    await let_days_pass(hall, 9999)
    (report,) = await moderation.queue()
    assert [report] == before
    assert (report.subject, report.context[0].text) == ("bob", "something vile")
    assert "in use lately" in str(await refusal(hall.register("bob", PASSWORD)))
    await moderation.dismiss(report.id)
    await retention.prune(hall)
    assert contents(room.location)["removed_users"][0] == 0


async def test_someone_who_leaves_when_reported_can_still_be_banned_by_address(room, hall, bob):
    await (await room.enter("alice")).reports.send("bob")
    await bob.account.delete(PASSWORD)
    await Host(hall).moderation.ban("bob", by_address=True)
    assert (await refusal(hall.register("robert", PASSWORD, FAR))).code == "banned"
    await Host(hall).moderation.unban("bob")
    await hall.register("robert", PASSWORD, FAR)


async def test_an_address_stays_banned_through_a_longer_ban_and_a_year_after_removal(hall, bob):
    await Host(hall).moderation.ban("bob", DAY, by_address=True)
    await Host(hall).moderation.ban("bob")
    assert (await refusal(hall.register("robert", PASSWORD, FAR))).code == "banned"
    await Host(hall).remove("bob")
    await let_days_pass(hall, 364)
    assert (await refusal(hall.register("robert", PASSWORD, FAR))).code == "banned"
    await let_days_pass(hall, 2)
    await hall.register("bob", PASSWORD, FAR)


async def test_an_account_that_the_host_makes_again_is_still_silenced(room, hall, bob):
    await room.enter("carol")
    await Host(hall).moderation.silence("bob", reason="Rude")
    await bob.account.delete(PASSWORD)
    told = "A deleted account called Bob still has a report or a sanction. Deal with that first."
    assert str(await refusal(Host(hall).rename("carol", "Bob"))) == told
    (again,) = await Host(hall).add({"Bob": PASSWORD})
    said = (await hall.enter(again)).lobby.say("hello")
    assert str(await refusal(said)) == "You are silenced for good: Rude"


async def test_nothing_is_kept_of_an_account_that_nobody_complained_of(room, hall, bob):
    await bob.account.delete(PASSWORD)
    assert contents(room.location)["removed_users"][0] == 0


@pytest.mark.parametrize("sign_up", [SignUp.CLOSED, SignUp.INVITE])
async def test_where_the_host_gives_accounts_out_only_the_host_deletes_them(room, sign_up):
    hall = await room.hall(ConfigFile(sign_up=sign_up))
    bob = await hall.enter(await hall.register("bob", PASSWORD), FAR)
    told = "Here only the host can delete an account."
    assert (str(await refusal(bob.account.delete(PASSWORD))), bob.is_open) == (told, True)


async def test_an_export_holds_a_players_sanctions_and_their_own_reports(room, hall, bob):
    await (await room.enter("alice")).reports.send("bob", "about him")
    await bob.reports.send("alice", "by him")
    await Host(hall).moderation.silence("bob", reason="Rude")
    text = b"".join([lines async for lines in await bob.account.export()])
    rows = [row for row in map(json.loads, text.splitlines()) if "reason" in row]
    assert [row["reason"] for row in rows] == ["by him", "Rude"]


async def test_a_flood_of_chat_erases_no_line_before_its_time(room, hall, bob):
    alice = await room.enter("alice")
    await bob.lobby.say("something vile")
    flood = range(chat.LINES_SHOWN + 5)
    await hall.database.write(lambda tx: [chat.add(tx, "lobby", bob.user, "la", 0) for _ in flood])
    await let_days_pass(hall, 89)
    assert len((await alice.lobby.view()).chat) == chat.LINES_SHOWN
    await alice.reports.send("bob", line=1)
    (report,) = await Host(hall).moderation.queue()
    assert [each.text for each in report.context] == ["something vile", "la", "la"]
    await let_days_pass(hall, 2)
    await alice.lobby.say("quiet now")
    (line,) = (await alice.lobby.view()).chat
    assert (line.number, contents(room.location)["chat"][0]) == (len(flood) + 2, 2)


async def test_a_tables_chat_has_its_own_time_though_the_table_is_pruned(room, hall, bob):
    tab = await host(bob, "gomoku", None)
    await tab.say("something vile")
    await tab.abort()
    await let_days_pass(hall, 89)
    await (await room.enter("alice")).reports.send("bob", code=tab.code, line=1)
    assert contents(room.location)["tables"][0] == 0
    await let_days_pass(hall, 2)
    assert contents(room.location)["chat"][0] == 0


async def test_many_visits_from_one_address_do_not_erase_another(hall, bob):
    await bob.close()
    for _ in range(logins.ENDED_KEPT + 2):
        await (await hall.enter(bob.user, "192.0.2.2")).close()
    sql = "SELECT address, COUNT(*) FROM logins GROUP BY address ORDER BY address"
    kept = await hall.database.read(lambda tx: tx.rows(sql))
    assert kept == [(FAR, 1), ("192.0.2.2", logins.ENDED_KEPT)]


async def test_erased_lines_leave_the_lobby_though_nobody_is_looking(room, hall, bob):
    alice = await room.enter("alice")
    await bob.lobby.say("something vile")
    assert len((await alice.lobby.view()).chat) == 1
    await bob.account.delete(PASSWORD)
    await until(lambda: alice.lobby.latest.chat == ())


async def challenge(session, name):
    request = TableRequest(preset="gomoku", seats=[session.user, None])
    return await session.start.challenge(name, request)


async def test_a_challenge_to_a_deleted_account_closes_and_loses_the_name(room, hall, bob):
    tab = await challenge(await room.enter("alice"), "bob")
    await bob.account.delete(PASSWORD)
    await until(lambda: "(deleted)" in [seat.name for seat in tab.view.seats])
    assert tab.view.status is Status.CANCELLED
    assert "bob" not in await hall.database.read(lambda tx: tx.value("SELECT record FROM tables"))
