"""Settings and databases that every test shares."""

import gc
import os
import time

import pytest
from argon2 import PasswordHasher
from hypothesis import HealthCheck, settings

from parlour.hall.accounts import passwords
from tests.databases import find_postgres, throwaway_postgres

# Tests use the plain searches. Those that hold the compiled ones to the same results turn this off.
os.environ["PARLOUR_NO_NUMBA"] = "1"
# The bots ask this of numpy too, but a test may import it first.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# Tests do not wait for the disk, but for those of durability.
os.environ["PARLOUR_NO_SYNC"] = "1"
# Passwords that this process hashes are cheap to hash and to check. Real commands keep their cost.
passwords._HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
# What the developer's terminal asks for must not change what is drawn.
for name in ("NO_COLOR", "PARLOUR_ASCII", "PARLOUR_DATA", "PARLOUR_SAVES", "PARLOUR_DATABASE"):
    os.environ.pop(name, None)
# Nor must the time zone, since snapshots hold dates.
os.environ["TZ"] = "UTC"
time.tzset()

# The same examples on every run, and no deadline, so that a busy machine fails nothing.
settings.register_profile(
    "parlour", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("parlour")


@pytest.fixture(scope="session")
def _postgres_server():
    programs = find_postgres()
    if programs is None:
        reason = "PostgreSQL's programs (initdb, postgres) or the postgres extra are not installed"
        if os.environ.get("PARLOUR_REQUIRE_PROGRAMS") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    with throwaway_postgres(programs) as server:
        yield server


@pytest.fixture
def postgres(_postgres_server):
    """A running PostgreSQL, which a test may stop."""
    _postgres_server.start()
    return _postgres_server


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return tmp_path / "parlour.db"
    return request.getfixturevalue("postgres").emptied()


# Closed apps leave large cycles behind, and searching for them often is a fifth of the run.
gc.set_threshold(100_000, 10, 10)


def pytest_sessionfinish():
    """Collect once, here. pytest's five passes on the way out can outlast xdist's patience."""
    gc.collect()
    gc.freeze()
