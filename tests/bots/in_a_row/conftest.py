from itertools import count

import pytest

from parlour.bots.in_a_row import clock


@pytest.fixture(autouse=True)
def ticks(monkeypatch):
    """Make time pass by a millisecond at each look, so that no machine's speed matters."""
    looks = count()
    monkeypatch.setattr(clock, "monotonic", lambda: next(looks) / 1000)
    return looks
