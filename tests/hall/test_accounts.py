import asyncio

import pytest

from parlour.hall import ConfigFile, Host, SignUp, check_name, check_password
from parlour.hall.errors import Refused
from parlour.store import users
from parlour.store.records import Status
from parlour.store.throttles import Rate
from parlour.store.users import Key
from tests.hall.room import PASSWORD, hall_of, leave, take_turns, until

HOUR = 3600.0
HERE, THERE = "192.0.2.1", "192.0.2.2"


@pytest.mark.parametrize("name", ["al", "a" * 20, "Zoë", "李雷", "हिन्दी", "a_b-c.9"])
def test_names_may_be_of_any_script(name):
    assert check_name(f" {name} ") == name


@pytest.mark.parametrize(
    "name", ["a", "a" * 21, "a b", "a\x1b[0m", "a\x00b", "[/x]", "ab\u202e", "ab\u3164", "\u0301ab"]
)
def test_a_name_that_could_mislead_is_refused(name):
    with pytest.raises(Refused) as refusal:
        check_name(name)
    assert refusal.value.key == "name"
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("length", [7, 257])
def test_a_password_has_8_to_256_characters(length):
    assert [len(check_password("x" * each)) for each in (8, 256)] == [8, 256]
    with pytest.raises(Refused, match="8 to 256"):
        check_password("x" * length)


async def test_a_password_is_kept_only_as_a_hash_and_can_be_changed(room):
    hall = await room.hall()
    alice = await hall.accounts.register("Alice", "caf\u00e9 au lait")
    assert (await hall.database.read(users.password_hash, alice)).startswith("$argon2id$")
    session = await hall.enter(await hall.accounts.log_in("aLICE", "cafe\u0301 au lait"))
    assert session.user == alice
    with pytest.raises(Refused) as refusal:
        await session.account.change_password("not the one", PASSWORD)
    assert refusal.value.key == "old"
    await session.account.change_password("caf\u00e9 au lait", PASSWORD)
    assert await hall.accounts.log_in("alice", PASSWORD) == alice


async def test_a_name_is_taken_in_every_case_and_form(room):
    hall = hall_of(await room.enter("Zo\u00eb"))
    for name in ("ZO\u00cb", "zoe\u0308", "Ｚｏ\u00eb"):
        with pytest.raises(Refused, match="is taken"):
            await hall.accounts.register(name, PASSWORD)


async def test_of_two_who_register_one_name_at_once_one_gets_it(room):
    halls = [await room.hall(), await room.hall()]
    tries = (hall.accounts.register("alice", PASSWORD) for hall in halls)
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    assert sorted(type(each).__name__ for each in outcomes) == ["Refused", "User"]


async def test_wrong_passwords_slow_an_account_in_every_process(room):
    one, other = [await room.hall(account_logins=Rate(2, HOUR)) for _ in range(2)]
    await one.accounts.register("alice", PASSWORD)
    await one.accounts.log_in("alice", PASSWORD)  # A right one is not counted.
    tries = (hall.accounts.log_in("Alice", "wrong one") for hall in (one, other, one, other))
    refusals = [str(each) for each in await asyncio.gather(*tries, return_exceptions=True)]
    assert refusals.count("That is not the password.") == 2
    with pytest.raises(Refused, match="Too many wrong tries"):
        await other.accounts.log_in("alice", PASSWORD)


async def test_wrong_tries_slow_their_address_and_no_other(room):
    accounts = (await room.hall(address_logins=Rate(1, HOUR))).accounts
    for name, address, answer in [
        ("ann", HERE, "Nobody here"),
        ("ben", HERE, "Too many"),
        ("ben", THERE, "Nobody here"),
    ]:
        with pytest.raises(Refused, match=answer):
            await accounts.log_in(name, PASSWORD, address)


async def test_the_log_tells_who_came_from_where_and_no_secret(room, caplog):
    caplog.set_level("INFO", "parlour")
    hall = await room.hall()
    await hall.enter(await hall.accounts.register("alice", PASSWORD, HERE), HERE)
    for name in ("ALICE", "typed-too-soon"):
        with pytest.raises(Refused):
            await hall.accounts.log_in(name, "wrong one", THERE)
    assert caplog.messages == [
        f"alice registered from {HERE}",
        f"alice logged in from {HERE}",
        f"Wrong password for alice from {THERE}",
    ]


async def test_sign_ups_are_limited_for_each_address(room):
    accounts = (await room.hall(sign_ups=Rate(1, HOUR))).accounts
    await accounts.register("ann", PASSWORD, HERE)
    with pytest.raises(Refused, match="Too many new accounts"):
        await accounts.register("ben", PASSWORD, HERE)
    await accounts.register("ben", PASSWORD, THERE)


async def test_closed_sign_up_holds_for_guests_too_but_not_for_the_host_machine(room):
    hall = await room.hall(ConfigFile(sign_up=SignUp.CLOSED))
    session = await hall.enter(await hall.accounts.register("alice", PASSWORD), HERE)
    with pytest.raises(Refused, match="no new players"):
        await hall.accounts.register("bob", PASSWORD, HERE)
    with pytest.raises(Refused, match="no new players"):
        await session.account.add_guest("bob", PASSWORD, is_new=True)


async def test_a_key_opens_one_account(room):
    accounts = (await room.hall(keys=1)).accounts
    alice, bob = (await room.enter("alice")).user, (await room.enter("bob")).user
    key = Key("SHA256:one", "ssh-ed25519")
    for _ in range(2):
        await accounts.add_key(alice, key)
    with pytest.raises(Refused, match="another account"):
        await accounts.add_key(bob, key)
    with pytest.raises(Refused, match="at most 1"):
        await accounts.add_key(alice, Key("SHA256:two", "ssh-ed25519"))
    await accounts.remove_key(bob, key.fingerprint)
    assert await accounts.key_owner(key.fingerprint) == alice
    await accounts.remove_key(alice, key.fingerprint)
    assert await accounts.key_owner(key.fingerprint) is None


async def test_settings_come_back_on_the_next_visit(room):
    await (await room.enter("alice")).account.remember({"theme": "baize", "bell": True})
    assert (await room.enter("alice")).account.settings == {"theme": "baize", "bell": True}


async def test_removing_an_account_ends_its_visit_and_frees_its_opponent(room):
    alice, bob = tabs = await room.pair(apart=True)
    await take_turns(tabs, ["a1", "b2"])
    session = await room.enter("bob")
    await Host(await room.hall()).remove(session.user.name)
    await until(lambda: alice.view.status is Status.OVER and not session.is_open)
    assert alice.view.result == "alice wins"
    assert [user.name for user in await hall_of(session).accounts.everyone()] == ["alice"]
    with pytest.raises(Refused, match="no longer logged in"):
        await session.tables.join(bob.code)


async def test_nothing_can_be_done_after_logging_out(room):
    alice, _ = await room.pair()
    session = await room.enter("alice")
    (tab,) = await session.tables.restore()
    await session.close()
    for command in (tab.play(0, "a1", tab.view.revision), tab.say("boo"), leave(tab)):
        with pytest.raises(Refused, match="no longer logged in"):
            await command
    assert alice.view.ply == 0


async def test_who_is_online_is_known_in_every_process(room):
    watching = await room.hall()
    other = await room.hall()
    visits = [await room.enter("alice", other), await room.enter("alice", other)]
    await visits[0].close()
    await until(lambda: visits[0].user.id in watching.presence.online)
    await visits[1].close()
    await until(lambda: not watching.presence.online)


async def test_connections_are_counted_across_processes(room):
    one, other = (await room.hall()).presence, (await room.hall()).presence
    ticket = await one.admit(HERE, 2, 1)
    with pytest.raises(Refused, match="from your address"):
        await other.admit(HERE, 2, 1)
    await other.admit(THERE, 2, 1)
    with pytest.raises(Refused, match="full"):
        await one.admit("192.0.2.3", 2, 1)
    await one.release(ticket)
    await other.admit(HERE, 2, 1)


async def test_a_second_session_does_not_undo_what_the_first_has_chosen(room):
    first, second = await room.enter("alice"), await room.enter("alice", await room.hall())
    await first.account.remember({"challengers": "nobody", "tab": "A"})
    await second.account.remember({"tab": "B"})
    assert (await room.enter("alice")).account.settings == {"challengers": "nobody", "tab": "B"}
