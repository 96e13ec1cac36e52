"""Commands for the host: which of them make a hall, and files of keys."""

import asyncio
import configparser
import re
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from parlour.hall.hall import Hall
from parlour_tui.cli.main import main
from tests.ssh.rig import PARLOUR, PATIENCE, ServerProcess, new_key, require_program

READERS = ("user list", "user remove bob", "user passwd bob --password-stdin", "backup copy.db")


@pytest.fixture
def parlour(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(
        main, ["--data", "data", *line.split()], "correct horse", catch_exceptions=False
    )


@pytest.mark.parametrize("command", READERS)
def test_a_mistyped_folder_is_refused_and_not_made(parlour, tmp_path, command):
    result = parlour(command)
    assert result.exit_code == 1
    assert f"({Path('data', 'parlour.db')}) is missing or empty" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", READERS)
def test_a_file_cut_to_nothing_is_refused_and_its_log_is_kept(parlour, tmp_path, command):
    (data := tmp_path / "data").mkdir()
    files = {"parlour.db": b"", "parlour.db-wal": b"the last moves"}
    for name, content in files.items():
        (data / name).write_bytes(content)
    assert "missing or empty" in parlour(command).stderr
    assert {path.name: path.read_bytes() for path in data.iterdir()} == files


def test_a_blank_postgresql_database_is_refused_and_left_blank(parlour, postgres):
    url = postgres.blank()
    assert "(PostgreSQL) is missing or empty" in parlour(f"user list --database {url}").stderr
    assert "Made a new" in parlour(f"user add bob --password-stdin --database {url}").stderr


def test_a_command_that_makes_a_hall_says_so_once(parlour, tmp_path):
    assert "Made a new, empty hall in data" in parlour("user add bob --password-stdin").stderr
    assert parlour("user add carol --password-stdin").stderr == ""
    with ServerProcess(tmp_path / "served", workers=2) as server:
        assert server.log.count("Made a new, empty hall") == 1


def public(key, form="openssh"):
    return key.export_public_key(form).decode()


def owners(*keys):
    async def look():
        async with Hall.open("data/parlour.db") as hall:
            found = [await hall.accounts.key_owner(key.get_fingerprint()) for key in keys]
        return [user and user.name for user in found]

    return asyncio.run(look())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_key_in_a_file_is_taken(parlour, encoding):
    keys = one, two, three = [new_key() for _ in range(3)]
    two.set_comment("Zoë's laptop")
    text = f"# bob\n{public(one)}\n  {public(two)}{public(three, 'rfc4716')}{public(one)}"
    Path("keys.pub").write_text(text, encoding, newline="\r\n")
    assert parlour("user add bob --password-stdin --key keys.pub").exit_code == 0
    assert owners(*keys) == ["bob"] * 3


def test_keys_that_cannot_all_be_taken_change_nothing(parlour):
    taken, free = new_key(), new_key()
    Path("keys.pub").write_text(public(taken))
    parlour("user add bob --password-stdin --key keys.pub")
    for text, cause in [
        (public(free) + public(taken), "opens another account"),
        (public(free) + public(new_key())[:40], "keys.pub, line 2: this is not an SSH public key"),
        (public(free) + "".join(public(new_key()) for _ in range(20)), "at most 20 keys"),
        (public(free).strip() + public(new_key()), "line 1: this is not an SSH public key"),
        ("# none\n", "holds no key"),
    ]:
        Path("keys.pub").write_text(text)
        assert cause in parlour("user add carol --password-stdin --key keys.pub").stderr
    assert parlour("user list").stdout == "bob\n"


def test_a_private_key_of_puttys_is_not_taken_for_its_public_half(parlour, tmp_path):
    Path("key").write_bytes(new_key().export_private_key())
    command = [require_program("puttygen"), "key", "-o", "key.ppk"]
    subprocess.run(command, check=True, env={"HOME": str(tmp_path)})
    assert "Use the .pub file" in parlour("user add bob --password-stdin --key key.ppk").stderr


def test_the_manuals_systemd_unit_never_gives_up_on_a_late_database():
    page = Path(__file__).parents[2] / "docs" / "hosting.md"
    unit = configparser.ConfigParser()
    unit.read_string(re.search(r"(?s)```ini\n(.*?)```", page.read_text(encoding="utf-8"))[1])
    assert unit["Service"]["Restart"] == "on-failure"
    # By default, systemd gives up on a unit that starts more than 5 times in 10 seconds.
    assert 5 * unit["Service"].getint("RestartSec") > 10


def test_a_typo_in_the_settings_is_named_and_does_not_stop_a_ban(parlour, tmp_path):
    parlour("user add bob --password-stdin")
    (tmp_path / "data" / "parlour.toml").write_text('chats = "off"')
    result = parlour("user ban bob")
    assert (result.exit_code, result.stdout) == (0, "Banned bob for good.\n")
    assert "Did you mean chat?" in result.stderr
    # In this process, it would change the environment of every later test.
    serving = subprocess.run([*PARLOUR, "--data", "data", "serve", "--port", "0"], timeout=PATIENCE)
    assert serving.returncode == 1


@pytest.mark.parametrize(("name", "is_marked"), [("Zoë", True), ("Zoe", False)])
def test_passwords_are_marked_as_utf_8_where_a_spreadsheet_needs_it(parlour, name, is_marked):
    Path("class.csv").write_text(f"Name\n{name}\n", encoding="utf-8")
    printed = parlour("user import class.csv").stdout_bytes
    assert printed.startswith(b"\xef\xbb\xbf") == is_marked
    assert printed.decode("utf-8-sig").startswith(f"name,password\n{name},")


def test_announcing_takes_a_text_or_withdraws_one(parlour):
    parlour("user add bob --password-stdin")
    lines = ["announce", "announce Hello --withdraw", "announce Hello", "announce --withdraw"]
    assert [parlour(line).exit_code for line in lines] == [2, 2, 0, 0]


def test_a_new_password_forgets_keys_unless_told_to_keep_them(parlour):
    old, new = new_key(), new_key()
    Path("old.pub").write_text(public(old))
    Path("new.pub").write_text(public(new))
    parlour("user add bob --password-stdin --key old.pub")
    assert not parlour("user passwd bob --one-time --keep-keys").stderr
    assert owners(old) == ["bob"]
    assert parlour("user passwd bob --one-time --key new.pub").stderr == "Forgot 1 SSH key.\n"
    assert owners(old, new) == [None, "bob"]
    parlour("user passwd bob --one-time --forget-keys")
    assert owners(new) == [None]


def test_accounts_can_be_listed_by_role(parlour):
    for name in ("maud", "bob"):
        parlour(f"user add {name} --password-stdin")
    parlour("user role maud moderator")
    lists = [parlour(f"user list {each}") for each in ("", "--role moderator", "--role player")]
    assert [each.stdout.split() for each in lists] == [["bob", "maud"], ["maud"], ["bob"]]
