import asyncio
import sqlite3
import stat
import sys
from contextlib import AsyncExitStack, closing

import pytest

from parlour.hall.hall import Hall
from parlour.store import sqlite, throttles, users
from parlour.store.backend import EVERYTHING, Transaction, Unavailable
from parlour.store.database import TROUBLE, Database
from parlour.store.throttles import Rate
from parlour.store.users import User
from tests.hall.room import until

ALICE = User("1", "alice")


@pytest.fixture
async def connect():
    """Opens a database, and gives it with the list of signals that it hears."""
    async with AsyncExitStack() as stack:

        async def connect(location):
            heard = []
            database = Database(location, heard.append)
            stack.push_async_callback(database.close)
            await database.open()
            await until(lambda: heard)  # The listener's first word is that it may have missed some.
            heard.clear()
            return database, heard

        yield connect


async def refusal(location):
    with pytest.raises(Unavailable) as caught:
        async with Hall.open(location):
            pass
    assert str(caught.value).isprintable()
    return str(caught.value)


async def test_signals_reach_every_process_once_and_only_on_commit(connect, location):
    (one, own), (_, others) = await connect(location), await connect(location)

    def fail(tx):
        users.add(tx, ALICE, "hash")
        tx.signal("never")
        raise KeyError

    with pytest.raises(KeyError):
        await one.write(fail)
    for topic in ("first", "second"):
        await one.write(Transaction.signal, topic)
    await until(lambda: "second" in others)
    assert own == others == ["first", "second"]
    assert await one.read(users.everyone) == []


async def test_any_number_of_signals_can_be_sent_at_once(connect, location):
    (one, _), (_, heard) = await connect(location), await connect(location)
    await one.write(lambda tx: [tx.signal(f"user {n:016}") for n in range(500)])
    await until(lambda: len(heard) == 500 or EVERYTHING in heard)


async def test_transactions_in_different_processes_act_as_if_in_turn(connect, location):
    databases = [(await connect(location))[0] for _ in range(3)]
    takes = (each.write(throttles.take, "limit", Rate(10, 3600.0)) for each in databases * 10)
    assert (await asyncio.gather(*takes)).count(0) == 10


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
async def test_a_new_file_is_private(connect, tmp_path):
    await connect(f"sqlite:///{tmp_path}/new/hall.db")
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "new").iterdir()]
    assert set(modes) == {0o600}


async def test_a_full_disk_refuses_writes_and_loses_nothing(connect, tmp_path):
    database, _ = await connect(tmp_path / "hall.db")
    await database.write(users.add, ALICE, "hash")
    await database.read(lambda tx: tx.rows("PRAGMA max_page_count = 1"))
    with pytest.raises(Unavailable, match="disk is full"):
        await database.write(users.set_password_hash, ALICE, "x" * 100_000)
    assert await database.read(users.password_hash, ALICE) == "hash"


async def test_a_file_that_stays_locked_refuses_writes_until_it_is_free(
    connect, tmp_path, monkeypatch
):
    database, _ = await connect(tmp_path / "hall.db")
    with closing(sqlite3.connect(tmp_path / "hall.db")) as other, monkeypatch.context() as patch:
        other.execute("BEGIN IMMEDIATE")
        patch.setattr(sqlite, "PATIENCE_SECONDS", 0.02)
        with pytest.raises(Unavailable, match="locked"):
            await database.write(users.add, ALICE, "hash")
    assert await database.write(users.add, ALICE, "hash")


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Buy milk.\n" * 200)
    assert await refusal(path) == f"The database ({path}) cannot be opened: file is not a database."
    assert path.read_text() == "Buy milk.\n" * 200
    assert "cannot be opened" in await refusal(path / "hall.db")


@pytest.mark.parametrize(
    "url",
    [
        "mysql://ann:sesame@127.0.0.1/hall",
        "sqlite://ann:sesame@127.0.0.1/hall",
        "postgres:/ann:sesame@127.0.0.1/hall",
        "postgresql:ann:sesame@127.0.0.1/hall",
        "ann:sesame@127.0.0.1/hall",
        "host=127.0.0.1 password=sesame",
    ],
)
async def test_a_mistyped_url_is_neither_repeated_nor_taken_for_a_file(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert await refusal(url) == "A database is postgresql://..., sqlite:///FILE or a file's path."
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("url", "answer"),
    [
        ("postgresql://ann:sesame@{at}/postgres", 'role "ann" does not exist'),
        ("postgresql://parlour:sesame@{at}/absent", 'database "absent" does not exist'),
        ("postgresql://ann:open@sesame@{at}/postgres", "not well formed"),
        ("postgresql://ann:sesame/open@{at}/postgres", "not well formed"),
        ("postgresql://ann:open?sesame@{at}/postgres?sslmod=1", "not well formed"),
        ("postgresql://ann:sesame%zz@{at}/postgres", "not well formed"),
        ("postgresql://ann:sesame%ff@{at}/postgres", "not well formed"),
        ("postgresql://{at}/postgres?user=ann&password=open&sesame", "not well formed"),
    ],
)
async def test_a_bad_postgresql_url_is_explained_without_its_password(postgres, url, answer):
    message = await refusal(url.format(at=f"127.0.0.1:{postgres.port}"))
    assert answer in message
    assert "sesame" not in message


async def test_a_role_that_may_not_make_tables_is_told_so(postgres):
    postgres.run("CREATE ROLE onlooker LOGIN")
    assert "permission denied" in await refusal(postgres.url("onlooker"))


async def test_a_restart_costs_nothing_once_it_is_over(connect, postgres):
    url = postgres.emptied()
    (one, _), (_, heard) = await connect(url), await connect(url)
    postgres.stop()
    assert "cannot be opened" in await refusal(url)
    postgres.start()

    async def is_heard():
        await one.write(Transaction.signal, "back")
        return "back" in heard

    await until(is_heard)
    assert EVERYTHING in heard[: heard.index("back")], "What was missed must be read again."


async def test_a_commit_of_unknown_fate_is_not_repeated_and_has_everything_read_again(
    connect, postgres
):
    database, heard = await connect(postgres.emptied())
    runs = []

    def lose_the_connection(tx):
        runs.append(tx.value("SELECT pg_backend_pid()"))
        postgres.run(f"SELECT pg_terminate_backend({runs[-1]}, 60000)")

    with pytest.raises(Unavailable, match="away"):
        await database.write(lose_the_connection)
    await database.read(users.everyone)
    assert (len(runs), heard) == (1, [TROUBLE, EVERYTHING])
