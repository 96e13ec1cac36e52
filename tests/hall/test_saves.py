import errno
import os
from pathlib import Path

import pytest

from parlour.core.errors import FileError, RuleError
from parlour.core.player import Level, Player
from parlour.games.catalog import new_match
from parlour.games.ladders.board import Board
from parlour.hall.errors import Occupied, Refused
from parlour.store.records import Status
from parlour.store.throttles import Rate
from tests.hall.room import FIRST_SEAT_WINS, leave, log_of, play, take_turns, until


@pytest.fixture
async def library(room):
    return (await room.enter("alice")).library


def match_after(*moves, players=("alice", "bob")):
    match = new_match("tic-tac-toe", players)
    for move in moves:
        match.play(move)
    return match


async def keeps_its_promises(saves):
    match = match_after("a1")
    await saves.save("mine", match)
    match.play("b2")
    await saves.save("mine", match)
    with pytest.raises(Occupied):
        await saves.save("mine", match_after("c3"))
    (entry,) = await saves.entries()
    assert (entry.preset, entry.about) == ("tic-tac-toe", "alice and bob: 2 moves")
    assert (await saves.load(entry.name)).moves == ("a1", "b2")
    await saves.save("mine", match_after("c3"), replace=True)
    assert (await saves.load("mine")).moves == ("c3",)
    with pytest.raises(Refused):
        await saves.save(" ", match)
    await saves.delete(entry.name)
    assert await saves.entries() == []


async def test_a_folder_never_silently_overwrites_another_game(library, tmp_path):
    await keeps_its_promises(library.saves_in(tmp_path / "not" / "yet"))


async def test_the_database_never_silently_overwrites_another_game(room):
    await keeps_its_promises((await room.enter("alice")).library.saves)


async def test_a_damaged_file_is_listed_with_its_fault_and_left_alone(library, tmp_path):
    (tmp_path / "torn.toml").write_text("version = 1\nseats = [")
    saves = library.saves_in(tmp_path)
    (entry,) = await saves.entries()
    assert entry.about.startswith("torn.toml: ")
    with pytest.raises(FileError, match=r"torn\.toml"):
        await saves.load("torn.toml")
    with pytest.raises(Occupied):
        await saves.save("torn", match_after())
    assert (tmp_path / "torn.toml").read_text() == "version = 1\nseats = ["


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only")])
async def test_a_full_or_read_only_disk_is_named_and_costs_no_earlier_save(
    library, tmp_path, monkeypatch, code, cause
):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    saves, match = library.saves_in(folder := tmp_path / "saves"), match_after("a1")
    await saves.save("mine", match)
    match.play("b2")
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(FileError, match=f"mine.toml: cannot be written: the disk is {cause}"):
        await saves.save("mine", match)
    assert [path.name for path in folder.iterdir()] == ["mine.toml"]
    assert (await saves.load("mine")).moves == ("a1",)


async def test_a_saves_folder_that_cannot_be_made_says_why(library, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(FileError, match="saves: cannot be made: permission denied"):
        await library.saves_in(tmp_path / "saves").save("mine", match_after())


async def test_stored_saves_are_private_limited_and_no_path(room, tmp_path):
    await room.hall(stored_files=1, stored_characters=2000)
    alice, bob = await room.enter("alice"), await room.enter("bob")
    await alice.library.saves.save("../mine", match_after("a1"))
    await bob.library.saves.delete("../mine")
    with pytest.raises(Refused, match="You have no save"):
        await bob.library.saves.load("../mine")
    with pytest.raises(Refused, match="the most allowed"):
        await alice.library.saves.save("another", match_after())
    long = new_match("snake", food=[[0, 1]] * 300)
    with pytest.raises(Refused, match="all the room"):
        await alice.library.saves.save("../mine", long, replace=True)
    assert (await alice.library.saves.load("../mine")).moves == ("a1",)


async def test_boards_are_kept_by_name_for_their_owner(room):
    alice, bob = await room.enter("alice"), await room.enter("bob")
    board = Board(100, ((10, 50), (90, 20)), "Über")
    await alice.library.boards.keep(board)
    with pytest.raises(Occupied):
        await alice.library.boards.keep(board)
    assert await alice.library.boards.load("üBER") == board
    assert await bob.library.boards.entries() == []
    await alice.library.boards.delete("Über")
    assert await alice.library.boards.entries() == []


async def test_a_loaded_game_keeps_seats_for_its_players_and_is_casual(room):
    alice, bob, carol = [await room.enter(name) for name in ("alice", "bob", "carol")]
    tab = await bob.start.from_save(match_after("a1", "a2"))
    assert (tab.view.own_seats, tab.view.status) == ((1,), Status.WAITING)
    assert (await carol.tables.join(tab.code)).view.own_seats == ()
    await until(lambda: alice.tables.all)
    await take_turns([await alice.tables.join(tab.code), tab], FIRST_SEAT_WINS[2:])
    (result,) = await bob.records.history(5)
    assert (result.table.result, result.rating_change) == ("alice wins", None)


async def test_a_strangers_game_against_a_bot_goes_on_at_once(room):
    match = match_after("a1", players=["someone", Player(1, "Basic bot", Level.BASIC)])
    tab = await (await room.enter("alice")).start.from_save(match)
    await until(lambda: tab.view.to_move == (0,))
    assert (tab.view.names[0], len(await log_of(tab))) == ("alice", 2)
    assert match.moves == ("a1",)


async def test_loading_a_game_that_is_still_open_returns_to_its_table(room):
    alice, bob = await room.pair()
    await play(alice, "a1")
    session, saved = await room.enter("alice"), await alice.match()
    assert (await session.start.from_save(saved)).code == alice.code
    await play(bob, "b2")
    assert (await session.start.from_save(saved)).code != alice.code


async def test_long_games_are_loaded_only_up_to_a_length_and_a_rate(room):
    await room.hall(loaded_moves=2000, long_loads=Rate(3, 3600.0))
    alice, match = await room.enter("alice"), new_match("snake", food=[])
    for move in ["right", "down", "left", "up"] * 501:
        match.play(move)
    with pytest.raises(Refused, match="more than 2,000 moves"):
        await alice.start.from_save(match)
    await leave(await alice.start.from_save(match.branch(2000)))
    with pytest.raises(Refused, match="Too many long games"):
        await alice.start.from_save(match.branch(2000))
    assert (await alice.start.from_save(match.branch(999))).view.ply >= 999


async def test_a_match_that_no_table_can_hold_is_refused(room):
    alice = await room.enter("alice")
    with pytest.raises(Refused, match="only be replayed"):
        await alice.start.from_save(match_after(*FIRST_SEAT_WINS))
    with pytest.raises(RuleError, match="5 to 60"):
        await alice.start.from_save(new_match("snake", width=100_000))
