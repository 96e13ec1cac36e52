"""What a player sends is read in another process, and kept once."""

import tomllib
from pathlib import Path

import pytest

from parlour import FileError, new_match
from parlour.files.records import looks_like_match
from parlour.files.saves import dump_match
from tests.files.costly import LOG, SAVES, filled

BOARDS = Path(__file__).parents[1] / "fixtures/boards"
RECORD = b"(;GM[4]SZ[15]PB[Al]PW[Bo];B[hh];W[ii])\n"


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


async def test_another_programs_record_is_kept_as_a_save(library):
    for _ in range(2):
        kept = await library.import_file(RECORD * 2, "upload")
        assert (kept.name, kept.players) == ("gomoku", ("Al", "Bo"))
    assert "first of several" in kept.notes[0]
    assert (await library.saves.load("gomoku")).ply == 2


async def test_a_preset_makes_a_list_of_numbers_a_game(library):
    kept = await library.import_file(b"4453\n", "upload", preset="connect-four")
    assert (await library.saves.load(kept.name)).moves == ("4", "4", "5", "3")


@pytest.mark.parametrize("path", sorted(BOARDS.iterdir()), ids=lambda path: path.name)
def test_no_board_is_taken_for_a_game(path):
    assert not looks_like_match(path.read_bytes())


async def test_a_record_in_the_folder_is_listed_and_loaded_but_never_written(library, tmp_path):
    (record := tmp_path / "club.sgf").write_bytes(RECORD)
    (tmp_path / "notes.txt").write_text("Practise.")
    saves = library.saves_in(tmp_path)
    (entry,) = await saves.entries()
    assert (entry.preset, entry.about) == ("gomoku", "Al and Bo: 2 moves")
    await saves.save(entry.name, await saves.load(entry.name), replace=True)
    assert (await names(saves), record.read_bytes()) == (["club.sgf", "club.sgf.toml"], RECORD)
