"""The command itself: its help, its refusals, and accounts."""

import asyncio

import asyncssh
import pytest
from click.testing import CliRunner

from parlour.core.player import Level
from parlour.hall.errors import Refused
from parlour.hall.hall import Hall
from parlour_tui.cli.main import main
from parlour_tui.drawing.look import Depth
from parlour_tui.screens.client import guess_ascii, guess_depth


@pytest.fixture
def parlour(tmp_path):
    def run(*arguments, stdin=None):
        env = {"PARLOUR_DATA": str(tmp_path / "data")}
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, env, False)

    return run


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr("parlour_tui.cli.play.open_app", lambda *arguments: calls.append(arguments))
    return calls


def test_help_lists_every_command_and_the_version_is_given(parlour):
    listed = parlour("--help").output
    for name in ("play", "join", "load", "replay", "serve", "user", "board", "arena"):
        assert f"\n  {name} " in listed
    assert parlour("--version").output.startswith("parlour 0.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play halma", 'no game "halma"'),
        ("play ladders --players 1", "seats 2 to 15"),
        ("play ladders --players 6", "seats 2 to 5 players, not 6"),
        ("play ladders --rule dice=3", "dice must be"),
        ("play ladders --board nowhere.toml", "nowhere.toml"),
        ("play gomoku --players 2 --bot basic --bot basic --bot basic", "no room for 3 bots"),
        ("play gomoku --bot genius", "genius"),
        ("play snake --rule width=4000", "5 to 60"),
        ("load nowhere.toml", "no such file"),
        ("user remove nobody", "missing or empty"),
        ("user add a", "2 to 20"),
        ("user add alice", "--password-stdin"),
        ("user list --database mysql://x", "postgresql://"),
        ("join ABCD", "needs a terminal"),
    ],
)
def test_bad_input_gets_one_clear_message(parlour, arguments, cause):
    result = parlour(*arguments.split())
    assert result.exit_code != 0
    assert cause in result.stderr
    assert result.stdout == ""


def test_play_seats_the_player_and_each_bot(parlour, opened):
    parlour("play", "ladders", "--bot", "smart", "--bot", "BASIC", "--rule", "entry=[6]")
    ((_, launch),) = opened
    assert launch.request("alice", None, None).seats == ["alice", Level.SMART, Level.BASIC]
    assert launch.rules == {"entry": [6]}


def test_a_place_may_be_named_before_or_after_the_command(parlour, opened, tmp_path):
    parlour("join", "X")
    parlour("--data", "first", "join", "X")
    parlour("--data", "first", "join", "X", "--data", "second", "--saves", "third")
    assert [str(places.data) for places, _ in opened] == [str(tmp_path / "data"), "first", "second"]
    assert [places.saves.parts[-2:] for places, _ in opened][1:] == [("first", "saves"), ("third",)]


def test_accounts_are_added_changed_listed_and_removed(parlour, tmp_path):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_public_key(tmp_path / "id.pub")
    key.write_private_key(tmp_path / "id")
    add = ("user", "add", "--password-stdin")
    assert "Use the .pub" in parlour(*add, "Zoë", "--key", tmp_path / "id", stdin="x" * 8).stderr
    assert parlour(*add, "Zoë", "--key", tmp_path / "id.pub", stdin="old secret\n").exit_code == 0
    assert "is taken" in parlour(*add, "ZOË", stdin="old secret\n").stderr
    parlour(*add, "bob", stdin="old secret")
    parlour("user", "passwd", "zoë", "--keep-keys", "--password-stdin", stdin=" new secret \r\n")
    parlour("user", "remove", "bob")
    assert "Nobody here is called bob" in parlour("user", "remove", "bob").stderr
    assert parlour("user", "list").output.split() == ["Zoë"]

    async def log_in():
        async with Hall.open(tmp_path / "data" / "parlour.db") as hall:
            with pytest.raises(Refused):
                await hall.accounts.log_in("Zoë", "old secret")
            user = await hall.accounts.log_in("Zoë", " new secret ")
            assert await hall.accounts.key_owner(key.get_fingerprint()) == user

    asyncio.run(log_in())


@pytest.mark.parametrize(
    ("environment", "depth", "is_ascii"),
    [
        ({"TERM": "xterm-256color"}, Depth.EXTENDED, False),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, Depth.TRUE, False),
        ({"TERM": "xterm-kitty", "LANG": "en_GB.UTF-8"}, Depth.TRUE, False),
        ({"TERM": "linux", "LANG": "de_DE.utf8", "LC_ALL": "C"}, Depth.BASIC, True),
        ({"TERM": "linux", "LANG": "de_DE.utf8"}, Depth.BASIC, True),
        ({"TERM": "vt320"}, Depth.NONE, True),
        ({"TERM": "vte-256color", "LANG": "en_IN"}, Depth.EXTENDED, False),
        ({"TERM": "xterm", "LANG": "sr_RS@latin"}, Depth.BASIC, False),
        ({"TERM": "xterm", "LC_CTYPE": "UTF-8"}, Depth.BASIC, False),
        ({"TERM": "xterm", "LANG": "de_DE@euro"}, Depth.BASIC, True),
        ({"TERM": "xterm", "LANG": "en_IN.ISO8859-1"}, Depth.BASIC, True),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1", "PARLOUR_ASCII": "1"}, Depth.NONE, True),
    ],
)
def test_a_terminal_is_judged_by_its_variables(environment, depth, is_ascii):
    assert (guess_depth(environment), guess_ascii(environment)) == (depth, is_ascii)
