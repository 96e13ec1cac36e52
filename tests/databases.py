"""A throwaway PostgreSQL on loopback, for tests and benchmarks."""

import os
import random
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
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
        LOOP EXECUTE format('DELETE FROM %I', name); END LOOP;
    END $$"""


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


class Postgres:
    """One server. It keeps what it has committed through `stop`, `crash` and `start`."""

    def __init__(self, programs, folder):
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

    def run(self, sql):
        import psycopg

        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(sql)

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
        return words[:1] == [str(self._process.pid)] and words[-1] == "ready"

    def _end(self, how):
        if self._process:
            self._process.send_signal(how)
            self._process.wait(START_SECONDS)
            self._process = None


@contextmanager
def throwaway_postgres(programs):
    """Run a new server, and leave nothing of it behind."""
    with tempfile.TemporaryDirectory(prefix="parlour-postgres-") as folder:
        server = Postgres(programs, Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.crash()
