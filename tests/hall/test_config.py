"""parlour.toml."""

import pytest

from parlour.core.errors import FileError
from parlour.hall import Config, ConfigFile, Limits, Refused, SignUp
from tests.hall.room import PASSWORD, until


@pytest.fixture
def path(tmp_path):
    return tmp_path / "parlour.toml"


def test_the_file_and_each_of_its_keys_are_optional(path):
    assert ConfigFile(path).current == Config()
    path.write_text("")
    assert ConfigFile(path).current == Config()
    path.write_text('name = "Café\\u001b club"\n[limits]\noffers = 2', "utf-16", newline="\r\n")
    config = ConfigFile(path).current
    assert (config.name, config.retention) == ("Café club", Config().retention)
    assert Limits.of(config.limits) == Limits(offers=2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "x"\nmodt = "hi"', 'line 2: there is no key "modt" here. Did you mean motd?'),
        ("# limit\n[limit]", 'line 2: there is no key "limit" here. Did you mean limits?'),
        ('[limits]\n\nmotd = "hi"', "line 3: .* It belongs at the top, before any"),
        ("per_address = 9", r"It belongs under \[limits\]"),
        ('chat = "off"\n[retention]\nchat = "off"', "line 3: retention.chat must be a number of"),
        ("limits.connections = 0", "line 1: limits.connections must be a whole number from 1"),
        ("limits = 3", "limits is a section"),
        ('sign_up = "no"', 'sign_up must be "open", "invite" or "closed", not "no"'),
        ('reserved_names = "head"', "must be a list"),
        ("name = “x”", "use straight quotes"),
    ],
)
def test_a_mistake_is_named(path, text, cause):
    path.write_text(text, "utf-8")
    with pytest.raises(FileError, match=f"parlour.toml.*{cause}"):
        ConfigFile(path)


async def test_a_running_hall_follows_the_file_but_not_its_mistakes(room, path, caplog):
    hall = await room.hall(ConfigFile(path, name="Flag"))
    path.write_text('name = "File"\nsign_up = "closed"')
    await until(lambda: hall.sign_up("10.0.0.1") is SignUp.CLOSED)
    assert hall.config.name == "Flag"
    path.write_text('signup = "open"')
    await until(lambda: "Did you mean sign_up?" in caplog.text)
    with pytest.raises(Refused, match="no new players"):
        await hall.register("alice", PASSWORD, "10.0.0.1")


def test_settings_that_are_not_unicode_are_read_with_a_warning(tmp_path, caplog):
    (path := tmp_path / "parlour.toml").write_bytes('name = "Школьный клуб"'.encode("cp1251"))
    assert ConfigFile(path).current.name == "Школьный клуб"
    assert caplog.messages == [f"{path}: The text is not Unicode, and is taken to be Windows-1251."]
    caplog.clear()
