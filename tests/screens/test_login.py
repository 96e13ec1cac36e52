from parlour.hall import Host
from parlour.store.users import Key
from tests.hall.room import until
from tests.screens.steps import PASSWORD, register
from tests.screens.terminal import DOWN, ENTER, RIGHT

KEY = Key("SHA256:" + "k" * 43, "ssh-ed25519")


async def test_a_password_typed_ahead_never_shows(arrive, hall):
    await hall.accounts.register("alice", PASSWORD)
    terminal = await arrive()
    terminal.type("alice", ENTER, PASSWORD, ENTER, "n")
    await terminal.see("New game", "Opponent 1")
    assert "horse" not in terminal.sent


async def test_a_wrong_password_is_told_beside_its_field(arrive, hall, looks_right):
    await hall.accounts.register("alice", PASSWORD)
    terminal = await arrive()
    terminal.type("ALICE", ENTER, "wrong horse", ENTER)
    await terminal.see("ALICE", "That is not the password")
    await looks_right(terminal, "refused")
    terminal.type(PASSWORD, ENTER)
    await terminal.see("1 online")


async def test_registering_asks_for_the_password_twice(arrive, hall):
    terminal = await arrive()
    terminal.type("zoë", ENTER, "short", ENTER)
    await terminal.see("8 to 256 characters")
    terminal.type(PASSWORD, ENTER, "correct house", ENTER)
    await terminal.see("The two passwords differ")
    assert await hall.accounts.everyone() == []
    terminal.type(PASSWORD, ENTER)
    await terminal.see("1 online")


async def test_a_name_is_never_read_as_markup(arrive):
    terminal = await arrive()
    terminal.type("[/x]", ENTER, PASSWORD, ENTER)
    await terminal.see('not "["')


async def test_a_closed_room_registers_nobody(arrive, hall, tmp_path):
    (tmp_path / "parlour.toml").write_text('sign_up = "closed"')
    await until(lambda: hall.config.sign_up == "closed")
    terminal = await arrive(address="10.0.0.1")
    await terminal.see("takes no new players")
    terminal.type("\x0e", "mallory", ENTER, PASSWORD, ENTER)
    await terminal.see("Nobody here is called mallory")
    assert "Register" not in terminal.text
    assert await hall.accounts.everyone() == []


async def test_a_changed_password_is_needed_after_logging_out(arrive, looks_right):
    terminal = await arrive("alice")
    terminal.type("u", ENTER, "wrong horse", ENTER, "new password", ENTER, "new password", ENTER)
    await terminal.see("That is not the password")
    await looks_right(terminal, "password")
    terminal.type(PASSWORD, ENTER, ENTER, ENTER)
    await terminal.see("Your password is changed")
    terminal.type("u", DOWN, ENTER)
    await terminal.see("You have logged out")
    terminal.type("alice", ENTER, PASSWORD, ENTER)
    await terminal.see("That is not the password")
    terminal.type("new password", ENTER)
    await terminal.see("Play a bot")


async def test_a_key_is_offered_remembered_and_forgotten(arrive, hall, looks_right):
    terminal = await arrive(key=KEY, saves_folder=None)
    await register(terminal, "alice")
    await terminal.see("Remember your SSH key?")
    await looks_right(terminal, "offer")
    terminal.type("y")
    await terminal.see("Your key is remembered")
    assert (await hall.accounts.key_owner(KEY.fingerprint)).name == "alice"
    terminal.type("u", DOWN * 4)
    await terminal.see("in use now")
    await looks_right(terminal, "account")
    terminal.type(ENTER, "y")
    await terminal.see("That key or browser is forgotten")
    assert await hall.accounts.key_owner(KEY.fingerprint) is None


async def test_a_declined_key_is_not_offered_again(arrive):
    first = await arrive("alice", key=KEY)
    await first.see("Remember your SSH key?")
    first.type(RIGHT, ENTER)
    await first.until(lambda: first.app.session.account.settings.get("declined_keys"))
    second = await arrive("alice", key=KEY)
    second.type("c")
    await second.see("Table's code")
    assert "SSH key" not in second.sent


async def test_a_removed_account_is_shown_out(arrive, hall):
    terminal = await arrive("alice")
    terminal.type("n")
    await terminal.see("Opponent 1")
    await Host(hall).remove("alice")
    await terminal.see("Welcome to Parlour")


async def test_a_weak_password_is_refused_before_it_has_to_be_repeated(arrive):
    terminal = await arrive()
    terminal.type("alice", ENTER, "password", ENTER)
    await terminal.see("That is easy to guess")
    assert "Once more" not in terminal.text
