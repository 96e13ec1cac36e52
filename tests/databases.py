"""Throwaway PostgreSQL servers and poolers on loopback, for tests and benchmarks."""

import hashlib
import os
import random
import shutil
import signal
import socket
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

START_SECONDS = 60

# Below the range that systems lend to outgoing connections, so a port is still free on restart.
_PORTS = range(20_000, 30_000)
_EMPTY_EVERY_TABLE = """
    SET session_replication_role = replica;  -- Lets rows go in any order.
    DO $$ DECLARE name text; BEGIN
        FOR name IN SELECT tablename FROM pg_tables
                    WHERE schemaname = 'public' AND tablename != 'schema_steps'
        LOOP
            EXECUTE format('DELETE FROM %I', name);
            IF name = 'uptime' THEN
                INSERT INTO uptime VALUES (1, extract(epoch FROM now()), 0, 0, 0);
            END IF;
        END LOOP;
    END $$"""
_POOL = """
[databases]
postgres = host=127.0.0.1 port={server} user=parlour
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = {size}
"""


def find_postgres():
    """Return the folder of PostgreSQL's programs, or None if they or psycopg are missing."""
    try:
        import psycopg  # noqa: F401
    except ImportError:
        return None
    on_path = shutil.which("initdb")
    found = (
        [Path(on_path).resolve()] if on_path else Path("/usr/lib").glob("postgresql/*/bin/initdb")
    )
    return next((each.parent for each in sorted(found, reverse=True)), None)


def contents(location):
    """Return each table's count of rows and a digest of them, read without Parlour's help."""
    if isinstance(location, Path):
        connection = sqlite3.connect(location)
        names, rows = "SELECT name FROM sqlite_master WHERE type = 'table'", connection.execute
    else:
        import psycopg

        connection = psycopg.connect(location)
        names = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema"
        rows = connection.cursor().stream
    found = {}
    with closing(connection):
        for (name,) in list(rows(names)):
            number = digest = 0
            for row in rows(f"SELECT * FROM {name}"):
                number += 1
                digest += int.from_bytes(hashlib.sha1(repr(row).encode()).digest())
            found[name] = number, digest
    return found


class Postgres:
    """One server. It keeps what it has committed through `stop`, `crash` and `start`."""

    def __init__(self, programs, folder, primary=None):
        self._programs = programs
        self._folder = folder
        self._names = count(1)
        self._process = None
        self.port = None
        # PostgreSQL refuses to run as root.
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        self._owner = {"user": "nobody"} if is_root else {}
        if is_root:
            shutil.chown(folder, "nobody")
        options = "--username=parlour --auth=trust --encoding=UTF8 --no-locale --no-sync"
        command = [programs / "initdb", *options.split(), folder / "data"]
        if primary:
            options = f"--write-recovery-conf --checkpoint=fast --no-sync --dbname={primary.url()}"
            command = [programs / "pg_basebackup", *options.split(), "--pgdata", folder / "data"]
        subprocess.run(command, check=True, capture_output=True, cwd=folder, **self._owner)

    def url(self, user="parlour", database="postgres"):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def emptied(self):
        """Return the URL of tables with no rows. Making them afresh for each test is slow."""
        self.run(_EMPTY_EVERY_TABLE)
        return self.url()

    def blank(self):
        """Return the URL of a schema with no tables."""
        name = f"test{next(self._names)}"
        self.run(f"CREATE SCHEMA {name}")
        return f"{self.url()}?options=-csearch_path%3D{name}"

    def encoded_as(self, encoding):
        """Return the URL of a new database."""
        name = f"test{next(self._names)}"
        self.run(f"CREATE DATABASE {name} ENCODING {encoding!r} TEMPLATE template0")
        return self.url(database=name)

    def connect(self):
        import psycopg

        return psycopg.connect(self.url(), autocommit=True)

    def run(self, sql):
        """Run statements, and return the first one's rows if it has any."""
        with self.connect() as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def locked(self, table):
        """Keep everyone from a table, as a careless script might."""
        with self.connect() as connection, connection.transaction():
            connection.execute(f"LOCK TABLE {table}")
            yield

    @contextmanager
    def frozen(self, *processes):
        """Suspend some of its processes, or else all. Their connections stay up."""
        sql = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'"
        processes = processes or [self._process.pid, *(pid for (pid,) in self.run(sql))]

        def send(number):
            for pid in processes:
                with suppress(ProcessLookupError):
                    os.kill(pid, number)

        send(signal.SIGSTOP)
        try:
            yield
        finally:
            send(signal.SIGCONT)

    def standby(self):
        """Run a read-only copy that follows this server. Use it in a `with`."""
        return throwaway_postgres(self._programs, self)

    @contextmanager
    def pooled(self, program, mode="session", size=20):
        """Run PgBouncer in front of it, and give the URL by that way."""
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        settings, log = self._folder / f"pool{port}.ini", self._folder / f"pool{port}.log"
        settings.write_text(_POOL.format(server=self.port, port=port, mode=mode, size=size))
        with (
            log.open("wb") as file,
            subprocess.Popen([program, settings], stderr=file, **self._owner) as pooler,
        ):
            try:
                while "process up" not in log.read_text():
                    assert pooler.poll() is None, log.read_text()
                    time.sleep(0.01)
                yield f"postgresql://parlour@127.0.0.1:{port}/postgres"
            finally:
                pooler.kill()

    def start(self):
        """Start the server unless it is running, and wait until it takes connections."""
        deadline = time.monotonic() + START_SECONDS
        while not self._process:
            if time.monotonic() > deadline:
                raise TimeoutError((self._folder / "log").read_text()[-2000:])
            port = self.port or random.SystemRandom().choice(_PORTS)
            self._process = self._launch(port)
            while self._process.poll() is None and not self._is_ready():
                if time.monotonic() > deadline:
                    self._process.kill()
                time.sleep(0.01)
            if self._process.poll() is None:
                self.port = port
            else:
                self._process = None

    def stop(self):
        """Shut down in good order, cutting every connection."""
        self._end(signal.SIGINT)

    def crash(self):
        """Quit at once, so that the next start has to recover from the log."""
        self._end(signal.SIGQUIT)

    def _launch(self, port):
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": port,
            "unix_socket_directories": "",
            "shared_buffers": "16MB",
            "fsync": "off",
        }
        command = [self._programs / "postgres", "-D", self._folder / "data"]
        command += [f"--{name}={value}" for name, value in settings.items()]
        with (self._folder / "log").open("ab") as log:
            return subprocess.Popen(command, stderr=log, cwd=self._folder, **self._owner)

    def _is_ready(self):
        # Its own word is asked for, since whoever answers on the port might be another server.
        try:
            words = (self._folder / "data" / "postmaster.pid").read_text().split()
        except FileNotFoundError:
            return False
        return words[:1] == [str(self._process.pid)] and words[-1] in ("ready", "standby")

    def _end(self, how):
        if self._process:
            self._process.send_signal(how)
            self._process.wait(START_SECONDS)
            self._process = None


@contextmanager
def throwaway_postgres(programs, primary=None):
    """Run a new server, and leave nothing of it behind."""
    with tempfile.TemporaryDirectory(prefix="parlour-postgres-") as folder:
        server = Postgres(programs, Path(folder), primary)
        try:
            server.start()
            yield server
        finally:
            server.crash()
