"""What a player sends is read in another process, and kept once."""

import tomllib

import pytest

from parlour import FileError, new_match
from parlour.files.saves import dump_match
from tests.files.costly import LOG, SAVES, filled


@pytest.fixture
async def library(room):
    return (await room.enter("alice")).library


async def names(files):
    return sorted(each.name for each in await files.entries())


async def test_the_serving_process_parses_no_file(library, tmp_path, monkeypatch):
    save = dump_match(match := new_match("tic-tac-toe")).encode()
    (tmp_path / "game.toml").write_bytes(save)
    folder = library.saves_in(tmp_path)
    monkeypatch.delattr(tomllib, "loads")

    await library.import_file(save, "upload", name="game")
    await library.import_file(b'name = "Mine"\n[snakes]\n58 = 23', "upload")
    for saves in (library.saves, folder):
        assert [each.preset for each in await saves.entries()] == ["tic-tac-toe"]
        assert (await saves.load("game")).id == match.id
        await saves.save("game", match)
    assert (await library.boards.load("Mine")).ends == {58: 23}
    with pytest.raises(FileError, match="upload: the file holds more than 256 KB"):
        await library.import_file(filled(*SAVES["deep headers"]), "upload")


async def test_a_loaded_game_rolls_its_own_dice(library):
    await library.saves.save("game", new_match("ladders", board="classic"))
    (match := await library.saves.load("game")).play("roll")
    assert match.ply == 2


async def test_the_same_save_is_kept_once_however_it_was_written(library):
    typed = LOG + '"4", "4"]\n'
    for data in (typed.encode(), typed.encode(), typed.replace("\n", "\r\n").encode("utf-16")):
        assert (await library.import_file(data, "upload")).name == "connect-four"
    await library.import_file(typed.replace('"4"]', '"5"]').encode(), "upload")
    assert await names(library.saves) == ["connect-four", "connect-four-2"]


async def test_a_later_save_of_a_game_replaces_nothing_unasked(library):
    match = new_match("tic-tac-toe")
    for move in ("a1", "b2"):
        match.play(move)
        await library.import_file(dump_match(match).encode(), "upload")
    assert await names(library.saves) == ["tic-tac-toe", "tic-tac-toe-2"]
