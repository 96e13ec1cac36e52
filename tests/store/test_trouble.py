"""Faults of a real database: each is told to players and the host, and passes."""

import asyncio
import resource
import sqlite3
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager, suppress

import pytest

from parlour.hall.errors import Refused
from parlour.hall.hall import Hall
from parlour.store import health, presence, users
from parlour.store.backend import Transaction, Unavailable
from parlour.store.users import User
from tests.hall.room import PASSWORD, until
from tests.ssh.rig import require_program

ALICE = User("1", "alice")


@pytest.fixture
async def open_hall(monkeypatch):
    """Opens a hall that notes each notice that it gives, and each `news` that it hears."""
    monkeypatch.setattr(health, "CALM_SECONDS", 1.1)  # Just over a heartbeat.
    async with AsyncExitStack() as stack:

        async def open_hall(location):
            hall = await stack.enter_async_context(Hall.open(location, runs_tables=False))
            hall.notices, hall.news = [], []

            def note_change(_):
                if hall.database.trouble != (hall.notices or [None])[-1]:
                    hall.notices.append(hall.database.trouble)

            hall.signals.subscribe("trouble", note_change)
            hall.signals.subscribe("news", hall.news.append)
            return hall

        yield open_hall


@pytest.fixture
def log(caplog):
    return lambda: [each.getMessage() for each in caplog.records if each.name == health.__name__]


@pytest.fixture
def pgbouncer():
    return require_program("pgbouncer")


async def listening(*halls):
    """Wait until each hall has heard from the next."""
    for hall, other in zip(halls, (*halls[1:], halls[0]), strict=True):

        async def hears(hall=hall, other=other):
            await other.database.write(Transaction.signal, "news hello")
            return ["hello"] in hall.news

        await until(hears)


async def recovery(hall):
    await until(lambda: hall.notices and hall.notices[-1] is None)
    await hall.database.write(Transaction.signal, "news back")


async def forty_writes(hall):
    """Return how many of a queue of writes began. All must be refused."""
    backend, begun = hall.database._backend, []

    def note(work, *, write, transact=backend.transact):
        begun.append(work)
        return transact(work, write=write)

    backend.transact = note
    writes = [hall.database.write(users.add, ALICE, "hash") for _ in range(40)]
    async with asyncio.timeout(60):
        outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert all(isinstance(each, Unavailable) for each in outcomes)
    return len(begun)


@contextmanager
def write_lock(path):
    with closing(sqlite3.connect(path, timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def test_writes_do_not_each_wait_for_a_locked_file_and_reads_go_on(open_hall, tmp_path, log):
    hall = await open_hall(path := tmp_path / "hall.db")
    with write_lock(path):
        await forty_writes(hall)
        assert "locked" in hall.database.trouble
        assert await hall.accounts.everyone() == []
    await recovery(hall)
    start, end = log()
    assert start == f"The database ({path}) is failing: database is locked."
    assert end.startswith(f"The database ({path}) works again")
    assert str(tmp_path) not in hall.notices[0]


async def test_a_disk_that_takes_no_more_is_reported_once(open_hall, tmp_path, log):
    hall = await open_hall(path := tmp_path / "hall.db")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(
        resource.RLIMIT_FSIZE, (path.with_suffix(".db-wal").stat().st_size, usual[1])
    )
    try:
        await forty_writes(hall)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    await recovery(hall)
    assert len(log()) == len(hall.notices) == 2
    assert await hall.accounts.everyone() == []


async def test_a_damaged_page_is_reported_though_other_work_succeeds(open_hall, tmp_path, log):
    async with Hall.open(path := tmp_path / "hall.db") as hall:
        sql = "SELECT rootpage - 1, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = await hall.database.read(lambda tx: tx.row(sql, "moves"))
    with path.open("r+b") as file:
        file.seek(page * size)
        file.write(b"\xff" * size)
    hall = await open_hall(path)
    for _ in range(20):
        with pytest.raises(Unavailable):
            await hall.database.read(lambda tx: tx.rows("SELECT move FROM moves"))
        await hall.presence.beat()
    assert log() == [f"The database ({path}) is failing: database disk image is malformed."]
    assert len(hall.notices) == 1


async def test_an_outage_is_one_line_when_it_starts_and_one_when_it_ends(open_hall, postgres, log):
    hall = await open_hall(postgres.emptied())
    postgres.crash()
    await forty_writes(hall)
    assert hall.database.trouble == "The database is away. Try again in a moment."
    await asyncio.to_thread(postgres.start)
    await recovery(hall)
    assert len(log()) == 2


async def test_a_value_that_the_database_refuses_troubles_nobody_else(open_hall, postgres):
    hall = await open_hall(postgres.emptied())
    with pytest.raises(Unavailable, match="NUL"):
        await hall.database.write(users.add, User("1", "a\0"), "hash")
    assert hall.database.trouble is None


async def test_a_frozen_server_is_given_up_on(open_hall, postgres, log):
    hall = await open_hall(postgres.emptied())
    with postgres.frozen():
        assert await forty_writes(hall) < 10
        assert "not answering" in hall.database.trouble
    await recovery(hall)
    assert len(log()) == 2


async def test_a_full_pool_is_named_on_opening_and_waited_out_in_play(
    open_hall, postgres, pgbouncer
):
    import psycopg

    postgres.emptied()
    with postgres.pooled(pgbouncer, size=2) as url:
        with ExitStack() as others:
            for _ in range(2):
                others.enter_context(psycopg.connect(url)).execute("SELECT 1")
            with pytest.raises(Unavailable, match=r"cannot be opened: .* gives no answer"):
                await asyncio.wait_for(open_hall(url), 60)
        with psycopg.connect(url) as other:
            other.execute("SELECT 1")
            hall = await open_hall(url)
            await until(lambda: hall.database.trouble == health.DEAF)
        await recovery(hall)


async def test_a_commit_that_comes_after_its_refusal_reaches_everyone(open_hall, postgres):
    url = postgres.emptied()
    one, other = await open_hall(url), await open_hall(url)
    await listening(one, other)
    with ExitStack() as frozen:

        def freeze_before_the_commit(tx):
            users.add(tx, ALICE, "hash")
            tx.signal("news alice")
            tx.run("SET LOCAL idle_in_transaction_session_timeout = 0")
            run = tx.run

            def run_and_freeze(*statement):
                run(*statement)
                frozen.enter_context(postgres.frozen(tx.value("SELECT pg_backend_pid()")))

            tx.run = run_and_freeze  # Only the notice is still to be sent.

        with pytest.raises(Unavailable):
            await asyncio.wait_for(one.database.write(freeze_before_the_commit), 60)
        assert await one.accounts.everyone() == []
    await until(lambda: ["alice"] in one.news and ["alice"] in other.news)
    assert await one.accounts.everyone() == [ALICE]


async def test_a_hall_with_no_connection_to_listen_on_says_so_and_keeps_looking(
    open_hall, postgres, log
):
    postgres.run("CREATE ROLE stinted LOGIN CONNECTION LIMIT 1")
    url = postgres.blank().replace("parlour@", "stinted@")
    postgres.run(f"GRANT ALL ON SCHEMA {url.rpartition('%3D')[2]} TO stinted")
    hall = await open_hall(url)
    await until(lambda: hall.database.trouble == health.DEAF and len(hall.news) >= 2)
    postgres.run("ALTER ROLE stinted CONNECTION LIMIT 2")
    await recovery(hall)
    start, _ = log()
    assert "cannot be listened to" in start
    assert "too many connections" in start


async def test_a_listener_that_hears_nothing_is_replaced(open_hall, postgres, log):
    url = postgres.emptied() + "?application_name=deafened"
    hall, other = await open_hall(url), await open_hall(postgres.url())
    await listening(hall, other)
    sql = (
        "SELECT pid FROM pg_stat_activity WHERE application_name = 'deafened' AND query ~ 'LISTEN'"
    )
    with postgres.frozen(*postgres.run(sql)[0]):
        await recovery(hall)
        hall.news.clear()
        await listening(hall, other)
    assert "notices do not arrive" in log()[0]


async def test_after_a_stall_no_heartbeat_deadlocks_and_nobody_is_dropped(open_hall, postgres):
    url = postgres.emptied()
    halls = [await open_hall(url) for _ in range(6)]
    for hall in halls:
        await hall.presence.admit("192.0.2.1", 9, 9)
    sql = "SELECT xmin::text FROM presence ORDER BY id"  # A row that is put back gets a new one.
    before = postgres.run(sql)
    with postgres.locked("processes"):
        await asyncio.sleep(5)  # The length of the fault, past that after which a process is dead.
    for hall in halls:
        await recovery(hall)
    assert postgres.run(sql) == before
    assert not await halls[0].database.read(presence.any_silent, 60)


async def test_a_crowd_at_many_processes_fills_the_hall_and_no_more(open_hall, postgres):
    url = postgres.emptied()
    halls = [await open_hall(url) for _ in range(4)]
    arrivals = (hall.presence.admit("192.0.2.1", 60, 100) for hall in halls * 20)
    outcomes = await asyncio.gather(*arrivals, return_exceptions=True)
    kinds = Counter(map(type, outcomes))
    assert kinds.keys() == {str, Refused}
    assert 60 <= kinds[str] < 60 + len(halls)


async def test_an_arrival_is_not_run_again_for_anothers(open_hall, postgres, monkeypatch):
    hall, runs = await open_hall(postgres.emptied()), []

    def count_as_another_arrives(tx, address, count=presence.connections):
        runs.append(found := count(tx, address))
        postgres.run(f"""BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT COUNT(*) FROM presence;
            INSERT INTO presence SELECT 'rival{len(runs)}', id, 'connection', '' FROM processes;
            COMMIT""")
        return found

    monkeypatch.setattr(presence, "connections", count_as_another_arrives)
    await hall.presence.admit("192.0.2.1", 500, 32)
    assert len(runs) == 1


async def test_of_two_hosts_only_the_primary_is_used(open_hall, postgres):
    postgres.emptied()
    with postgres.standby() as standby:
        hosts = f"127.0.0.1:{postgres.port},127.0.0.1:{standby.port}"
        hall = await open_hall(f"postgresql://parlour@{hosts}/postgres")
        postgres.stop()
        with suppress(Unavailable):
            await hall.accounts.everyone()
        await asyncio.to_thread(postgres.start)
        await recovery(hall)

        postgres.stop()
        standby.run("SELECT pg_promote()")
        await until(lambda: hall.database.trouble)
        await recovery(hall)


async def test_a_database_made_in_the_c_locale_keeps_any_name(postgres):
    async with Hall.open(postgres.encoded_as("SQL_ASCII")) as hall:
        user = await hall.accounts.register("Łukasz", PASSWORD)
        assert await hall.accounts.log_in("łukasz", PASSWORD) == user


async def test_latin_1_is_refused_for_a_new_hall_and_explained_in_an_old_one(postgres, monkeypatch):
    url = postgres.encoded_as("LATIN1")
    with pytest.raises(Unavailable, match=r"encoding is LATIN1.*createdb"):
        async with Hall.open(url):
            pass
    with monkeypatch.context() as patch:
        patch.setattr("parlour.store.postgres.Postgres.require_any_script", lambda *_: None)
        async with Hall.open(url) as hall:
            assert hall.is_new
    async with Hall.open(url) as hall:
        await hall.accounts.register("Zoë", PASSWORD)
        with pytest.raises(Unavailable, match="encoding is not UTF-8"):
            await hall.accounts.register("Łukasz", PASSWORD)
        assert hall.database.trouble is None
