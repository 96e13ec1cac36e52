import asyncio
from contextlib import closing
from functools import partial

import pytest

from parlour.hall import ConfigFile, Host, SignUp, check_name, check_password
from parlour.hall.accounts.passwords import Hasher
from parlour.hall.errors import Refused
from parlour.store import users
from parlour.store.records import Status
from parlour.store.throttles import Rate
from parlour.store.users import Key
from tests.hall.room import PASSWORD, hall_of, leave, take_turns, until

HOUR = 3600.0
HERE, THERE = "192.0.2.1", "192.0.2.2"
KEY = Key("SHA256:k", "ssh-ed25519")
EASY = "That is easy to guess. Try three unrelated words."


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


@pytest.mark.parametrize(
    "password",
    [
        *("password", "12345678", "Password1!", "qwertyuiop", "minecraft1", "x" * 256),
        *("Anna.Lee", "annalee2012", "anna lee 1", "parlour123", "ｐａｓｓｗｏｒｄ"),
    ],
)
async def test_a_password_that_would_soon_be_guessed_is_refused(password):
    with closing(Hasher()) as hasher, pytest.raises(Refused) as refusal:
        await hasher.require_strong(password, "Anna.Lee", "", "password")
    assert str(refusal.value) == EASY


async def test_no_way_of_setting_a_password_takes_a_weak_one(room):
    hall = await room.hall()
    alice = await hall.enter(await hall.register("alice", PASSWORD))
    given = await Host(hall).set_password((await room.enter("bartholomew")).user, None)
    for attempt in (
        hall.register("Quintessa", "quintessa", HERE),
        hall.log_in("bartholomew", given, HERE, "Bartholomew"),
        alice.account.add_guest("Quintessa", "12345678", is_new=True),
        alice.account.change_password(PASSWORD, "alice123"),
        Host(hall).add({"Quintessa": "password"}),
        Host(hall).set_password(alice.user, "password"),
    ):
        with pytest.raises(Refused, match=f"^{EASY}$"):
            await attempt


async def test_a_weak_password_from_an_earlier_release_still_logs_in(room):
    hall = hall_of(alice := await room.enter("alice"))
    hashed = await hall.accounts.hasher.hash("password")
    await hall.database.write(users.set_password_hash, alice.user, hashed)
    assert await hall.log_in("alice", "password") == alice.user


async def guess(hall, address):
    with pytest.raises(Refused) as refusal:
        await hall.log_in("alice", "wrong one", address)
    return str(refusal.value).partition(".")[0]


async def test_guesses_from_elsewhere_neither_go_on_nor_lock_the_owner_out(room):
    hall = await room.hall(account_logins=Rate(2, HOUR), stranger_logins=Rate(5, HOUR))
    alice = await hall.register("alice", PASSWORD)
    wrong, too_many = "That is not the password", "Too many wrong tries"
    assert [await guess(hall, THERE) for _ in range(3)] == [wrong, wrong, too_many]
    await hall.enter(await hall.log_in("alice", PASSWORD, HERE), HERE)
    crowd = [await guess(hall, f"198.51.100.{number}") for number in range(4)]
    assert crowd == [wrong, wrong, wrong, too_many]
    assert await hall.log_in("alice", PASSWORD, HERE) == alice
    assert await hall.log_in("alice", PASSWORD) == alice


async def test_the_owner_gets_a_turn_beside_a_guesser_at_the_same_address(room):
    hall = await room.hall(account_logins=Rate(1, 0.2), address_logins=Rate(1, 0.1))
    alice, answers = await hall.register("alice", PASSWORD), []

    async def keep_guessing():
        while True:
            answers.append(await guess(hall, HERE))

    guesser = asyncio.create_task(keep_guessing())
    await until(lambda: answers)
    assert await hall.log_in("alice", PASSWORD, HERE) == alice
    guesser.cancel()
    await asyncio.wait([guesser])
    assert set(answers) == {"That is not the password"}


@pytest.mark.parametrize("keep_keys", [None, True])
async def test_a_new_password_forgets_keys_unless_they_are_kept(room, keep_keys):
    hall, choice = await room.hall(), {"keep_keys": True} if keep_keys else {}
    alice = await hall.enter(await hall.register("alice", PASSWORD))
    for change in (
        partial(alice.account.change_password, PASSWORD, "battery staple"),
        partial(Host(hall).set_password, alice.user, PASSWORD),
    ):
        await hall.accounts.add_key(alice.user, KEY)
        await change(**choice)
        assert await hall.key_owner(KEY) == (alice.user if keep_keys else None)


async def test_an_intruder_who_has_yet_to_hear_of_a_new_password_can_change_nothing(room):
    hall = await room.hall()
    user = await hall.register("alice", PASSWORD)
    intruder = await hall.enter(user)
    intruder._show_out = lambda *_: None  # As if the news were still on its way.
    await Host(hall).set_password(user, PASSWORD)
    account = intruder.account
    for attempt in (
        account.add_key(KEY),
        account.change_password(PASSWORD, "battery staple"),
        account.delete(PASSWORD),
    ):
        with pytest.raises(Refused, match=r"^Your password was changed, which ends this session.$"):
            await attempt
    assert (await hall.key_owner(KEY), await hall.log_in("alice", PASSWORD)) == (None, user)


async def test_a_key_that_came_with_a_one_time_password_outlasts_it(room):
    hall = hall_of(alice := await room.enter("alice"))
    given = await Host(hall).set_password(alice.user, None)
    await hall.accounts.add_key(alice.user, KEY)
    assert await hall.log_in("alice", given, None, PASSWORD) == await hall.key_owner(KEY)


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


async def test_a_name_logs_in_without_its_accents_unless_that_is_ambiguous(room):
    hall = await room.hall()
    zoe = await hall.register("Zoë.Łęcka", PASSWORD)
    for typed in ("zoe.lecka", "Zoë.Lecka"):
        assert (await hall.is_free(typed), await hall.log_in(typed, PASSWORD)) == (False, zoe)
    with pytest.raises(
        Refused, match=r"^Zoë\.Łęcka logs in as Zoe\.Lecka too\. Choose another name"
    ):
        await hall.register("Zoe.Lecka", PASSWORD)
    assert await hall.is_free("Zoé.Łęcka")
    await Host(hall).rename((await room.enter("other")).user.name, "Zoé.Łęcka")
    with pytest.raises(
        Refused, match=r"^That could be Zo.\.Łęcka or Zo.\.Łęcka\. Type the accents"
    ):
        await hall.log_in("Zoe.Lecka", PASSWORD)
    plain = (await Host(hall).add({"Zoe.Lecka": PASSWORD}))[0]
    assert await hall.log_in("Zoe.Lecka", PASSWORD) == plain


async def test_guesses_at_each_spelling_of_a_name_share_one_limit(room):
    hall = await room.hall(account_logins=Rate(1, HOUR))
    await hall.register("Zoë", PASSWORD)
    with pytest.raises(Refused, match=r"^That is not the password\.$"):
        await hall.log_in("Zoë", "a wrong guess")
    with pytest.raises(Refused, match=r"^Too many wrong tries"):
        await hall.log_in("Zoe", "a wrong guess")
