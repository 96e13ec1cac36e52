"""`parlour backup` and `parlour copy-database`."""

import asyncio
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from parlour.hall.hall import Hall
from parlour.store import schema, transfer, users
from parlour.store.backend import Unavailable
from parlour.store.sqlite import Sqlite
from parlour.store.users import User
from parlour_tui.cli.main import main
from tests.databases import contents
from tests.hall.room import PASSWORD

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "databases" / "version-1.sql"
AWKWARD = "tab\t, \\N, \\., 100%, ? and Łukasz 🎲\r\n"


def parlour(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def quietly(*_):
    pass


@pytest.fixture
def old_hall(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "hall.db")) as connection:
        connection.executescript(VERSION_1.read_text(encoding="utf-8"))
    return path


@pytest.fixture
async def hall(old_hall):
    async with Hall.open(old_hall, runs_tables=False) as hall:
        await hall.database.write(lambda tx: tx.run("UPDATE chat SET text = ?", AWKWARD))
    return old_hall


@pytest.fixture(params=["sqlite", "postgres"])
def blank(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "new.db"
    return request.getfixturevalue("postgres").blank()


async def test_a_hall_goes_there_and_back_with_every_row_equal(hall, blank, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH_ROWS", 3)
    before = contents(hall)
    assert f"accounts: {before['users'][0]}," in parlour("copy-database", hall, blank).stdout
    assert parlour("copy-database", blank, back := tmp_path / "back.db").exit_code == 0
    assert contents(hall) == contents(blank) == contents(back) == before
    async with Hall.open(blank) as moved:
        await moved.accounts.log_in("alice", PASSWORD)
        await moved.accounts.register("newcomer", PASSWORD)


async def test_new_tables_are_copied_unnamed_and_in_order(hall, blank, monkeypatch):
    step = """CREATE TABLE zoos (id TEXT PRIMARY KEY, "user" TEXT REFERENCES users);
              CREATE TABLE apes (zoo TEXT REFERENCES zoos, weight DOUBLE PRECISION);
              INSERT INTO zoos VALUES ('seeded', NULL)"""
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, step))
    async with Hall.open(hall, runs_tables=False) as opened:
        await opened.database.write(lambda tx: tx.run("INSERT INTO apes VALUES ('seeded', 0.1)"))
    told = []
    counts = transfer.copy_database(hall, blank, lambda *progress: told.append(progress))
    assert (counts["zoos"], counts["apes"], told[-1]) == (1, 1, (sum(counts.values()),) * 2)
    assert contents(blank) == contents(hall)


async def test_a_target_may_be_an_unused_hall_and_nothing_more(hall, blank):
    async with Hall.open(blank, runs_tables=False):
        pass
    assert parlour("copy-database", hall, blank).exit_code == 0
    for source, target in ((hall, blank), (blank, hall)):
        assert "is not empty" in parlour("copy-database", source, target).stderr
    assert "cannot be copied onto itself" in parlour("copy-database", blank, blank).stderr
    assert contents(blank) == contents(hall)


async def test_a_hall_that_is_in_use_is_not_moved(location, tmp_path):
    async with Hall.open(location) as running:
        await running.register("alice", PASSWORD)
        result = await asyncio.to_thread(parlour, "copy-database", location, tmp_path / "new.db")
        assert result.exit_code == 1
        assert f"Nothing was copied: the hall ({running.database.name}) is in use" in result.stderr
        assert not (tmp_path / "new.db").exists()
        await running.register("bob", PASSWORD)
    assert "accounts: 2," in parlour("copy-database", location, tmp_path / "new.db").stdout


async def test_no_server_can_start_on_a_hall_while_it_is_moved(location, tmp_path, monkeypatch):
    async def visit():
        async with Hall.open(location):
            pass

    def try_to_start(done, total):
        if done == total:
            with pytest.raises(Unavailable, match=r"locked|being copied") as caught:
                asyncio.run(visit())
            refusals.append(caught)

    await visit()
    for backend in ("sqlite", "postgres") if isinstance(location, str) else ("sqlite",):
        monkeypatch.setattr(f"parlour.store.{backend}.PATIENCE_SECONDS", 0.2)
    refusals = []
    await asyncio.to_thread(transfer.copy_database, location, tmp_path / "new.db", try_to_start)
    assert len(refusals) == 1


def test_a_missing_source_makes_no_target(tmp_path):
    result = parlour("copy-database", tmp_path / "typo.db", tmp_path / "new.db")
    assert "missing or empty" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_copy_that_loses_a_row_keeps_none(hall, tmp_path, monkeypatch):
    def load(self, table, columns, rows, load=Sqlite.load):
        load(self, table, columns, rows[table == "chat" :])

    monkeypatch.setattr(Sqlite, "load", load)
    with pytest.raises(Unavailable, match="chat got 0 of 1 rows"):
        transfer.copy_database(hall, tmp_path / "new.db", quietly)
    assert contents(tmp_path / "new.db") == {}


def test_a_value_that_the_target_cannot_hold_keeps_none(hall, postgres):
    with closing(sqlite3.connect(hall)) as connection, connection:
        connection.execute("UPDATE chat SET ply = 1e12")
    assert "out of range" in parlour("copy-database", hall, url := postgres.blank()).stderr
    assert contents(url) == {}


async def test_a_backup_under_constant_writing_is_of_one_instant(location, tmp_path):
    def add_two(tx, number):
        users.add(tx, User(str(number), f"player{number}"), "x" * 2000)
        tx.run("INSERT INTO throttles VALUES (?, 1e12)", str(number))

    file = tmp_path / "backup.db"
    async with Hall.open(location, runs_tables=False) as hall:
        await hall.database.write(lambda tx: [add_two(tx, -n) for n in range(1, 300)])
        backup = asyncio.create_task(
            asyncio.to_thread(transfer.back_up, location, file, quietly, replaces=False)
        )
        for number in range(100_000):
            await hall.database.write(add_two, number)
            if backup.done():
                break
        counts = await backup
    assert [each.name for each in tmp_path.glob("*backup*")] == ["backup.db"]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    async with Hall.open(file, creates=False) as restored:
        assert len(await restored.accounts.everyone()) == counts["throttles"] >= 299


def test_a_backup_does_not_upgrade_or_touch_the_hall(old_hall, tmp_path):
    before = old_hall.read_bytes()
    assert parlour("--database", old_hall, "backup", tmp_path / "copy.db").exit_code == 0
    assert contents(old_hall) == contents(tmp_path / "copy.db")
    assert old_hall.read_bytes() == before


def test_a_backup_replaces_only_when_told_and_never_the_hall(hall, tmp_path):
    def refusal(*arguments):
        return parlour("--database", hall, "backup", *arguments).stderr

    (file := tmp_path / "copy.db").write_text("Last week's.")
    assert "add --replace" in refusal(file)
    assert file.read_text() == "Last week's."
    assert "is in use" in refusal(hall, "--replace")
    assert "is a folder" in refusal(tmp_path, "--replace")
    assert "folder does not exist" in refusal(tmp_path / "typo" / "copy.db")
    assert refusal(file, "--replace") == ""
    assert contents(file) == contents(hall)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["copy.db", "hall.db"]
