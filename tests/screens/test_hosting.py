"""Coming into a hall that a host keeps closed, one's own account, and moderating."""

import json

from parlour.hall import Host, Key, Role
from tests.screens.steps import PASSWORD, register
from tests.screens.terminal import DOWN, ENTER, ESCAPE, RIGHT, TAB, UP, command

FAR = {"address": "192.0.2.1", "saves_folder": None}


async def configure(hall, tmp_path, text):
    (tmp_path / "parlour.toml").write_text(text)
    await hall._reread()


async def test_a_one_time_password_leads_to_one_of_ones_own(arrive, hall, looks_right):
    given = (await Host(hall).enrol(["Anna.Lee"]))["Anna.Lee"]
    anna = await arrive(**FAR)
    anna.type("anna.lee", ENTER, given, ENTER)
    await anna.see("works only once")
    await looks_right(anna, "new-password")
    anna.type(PASSWORD, ENTER, PASSWORD, ENTER)
    await anna.see("Play a bot")
    assert (await hall.log_in("Anna.Lee", PASSWORD)).name == "Anna.Lee"


async def test_a_newcomer_needs_the_hosts_code_and_sees_the_hosts_words(
    arrive, hall, tmp_path, looks_right
):
    await configure(hall, tmp_path, 'name = "Club"\nmotd = "[b]Be kind"\nsign_up = "invite"')
    code, zoe = await Host(hall).invite(1, 60), await arrive(**FAR)
    await register(zoe, "zoë")
    zoe.type("nope", ENTER)
    await zoe.see("That code is wrong")
    await looks_right(zoe, "invitation")
    zoe.type(code.upper(), ENTER)
    await zoe.see("Play a bot", "[b]Be kind", "Club")
    await Host(hall).announce("Closing at four")
    await zoe.see("Closing at four · [b]Be kind")
    await Host(hall).announce(None)
    await zoe.lose("four · ")


async def test_a_line_is_reported_and_a_moderator_bans_from_the_queue(arrive, hall, looks_right):
    alice, bob, mo = [await arrive(name) for name in ("alice", "bob", "maud")]
    await Host(hall).set_role("maud", Role.MODERATOR)
    bob.type("t", "something vile", ENTER)
    await alice.see("something vile")
    alice.type("t", UP, ENTER)
    await alice.see("[ Report ]")
    assert "Moderate" not in alice.text
    alice.type(TAB * 2, ENTER, "rude", ENTER)
    await mo.see("Moderators have 1 report")
    mo.type("q", ENTER)
    await mo.see("alice says: rude", "> bob: something vile")
    mo.type(RIGHT * 2, DOWN, RIGHT, DOWN, RIGHT, DOWN, "Not here")
    await mo.see("Not here")
    await looks_right(mo, "sanction")
    mo.type(ENTER)
    await bob.see("You are banned for 1 day: Not here", "Password")
    await mo.see("No report is waiting")
    await alice.lose("something vile")


async def test_a_new_password_ends_other_sessions_and_forgets_keys(arrive, hall):
    here, there = await arrive("alice"), await arrive("alice")
    await hall.accounts.add_key(here.app.session.user, Key("SHA256:k", "ssh-ed25519"))
    here.type("u")
    await here.see("End app from this machine, begun a moment ago", "Forget key SHA256:k")
    here.type(ESCAPE, "u", ENTER, PASSWORD, ENTER, "password", ENTER, "password", ENTER)
    await here.see("That is easy to guess", "are forgotten")
    here.type("battery staple", ENTER, "\x15battery staple", ENTER)
    await there.see("Your password was changed")
    await here.see("Your password is changed, your other sessions are ended, and your SSH keys")
    assert await here.app.session.account.keys() == []


async def test_a_reported_player_who_deletes_their_account_is_still_in_the_queue(arrive, hall):
    alice, bob, mo = [await arrive(name) for name in ("alice", "bob", "maud")]
    await Host(hall).set_role("maud", Role.MODERATOR)
    await bob.app.session.lobby.say("something vile")
    await alice.app.session.reports.send("bob", "rude", line=1)
    bob.type(command("delete_account"), PASSWORD, ENTER)
    await bob.see("Delete account?")
    bob.type("y")
    await bob.see("Your account is deleted")
    await mo.see("Moderators have 1 report")
    mo.type("q", ENTER)
    await mo.see("alice says: rude", "> bob: something vile")


async def test_in_a_closed_hall_only_the_host_deletes_an_account(arrive, hall, tmp_path):
    alice = await arrive("alice")
    await configure(hall, tmp_path, 'sign_up = "closed"')
    alice.type("u", DOWN * 3, ENTER, PASSWORD, ENTER, "y")
    await alice.see("Here only the host can delete an account.")


async def test_a_player_exports_what_is_theirs_and_deletes_their_account(arrive, hall, tmp_path):
    alice = await arrive("alice")
    alice.type("t", "hello", ENTER, ESCAPE, "u", DOWN * 2, ENTER)
    await alice.see("It is in this file")
    text = (tmp_path / "saves" / "all-of-alice.jsonl").read_text()
    assert {json.loads(line)["from"] for line in text.splitlines()} == {"users", "chat", "logins"}
    assert "argon2" not in text
    assert (tmp_path / "saves" / "all-of-alice.jsonl").stat().st_mode & 0o077 == 0
    alice.type(ESCAPE, "u", DOWN * 3, ENTER, "wrong password", ENTER, "y")
    await alice.see("That is not the password")
    alice.type(PASSWORD, ENTER, "y")
    await alice.see("Your account is deleted")
    assert await hall.accounts.everyone() == []
