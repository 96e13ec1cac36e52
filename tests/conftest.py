"""Settings that every test shares."""

import os

from hypothesis import HealthCheck, settings

# Tests run as the default install does. The one test of the compiled search turns it back on.
os.environ["PARLOUR_NO_NUMBA"] = "1"
# What the developer's terminal asks for must not change what is drawn.
for name in ("NO_COLOR", "PARLOUR_ASCII", "PARLOUR_DATA", "PARLOUR_SAVES", "PARLOUR_DATABASE"):
    os.environ.pop(name, None)

# The same examples on every run, and no deadline, so that a busy machine fails nothing.
settings.register_profile(
    "parlour", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("parlour")
