"""Settings that every test shares."""

from hypothesis import HealthCheck, settings

# The same examples on every run, and no deadline, so that a busy machine fails nothing.
settings.register_profile(
    "parlour", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("parlour")
