from itertools import count

import pytest

from parlour.bots import budget
from parlour.bots.gomoku import search, thinker


@pytest.fixture(autouse=True)
def ticks(monkeypatch):
    """Make time pass by a millisecond at each look, so that no machine's speed matters."""
    looks = count()
    monkeypatch.setattr(budget, "monotonic", lambda: next(looks) / 1000)

    def timed_search(state, stack, *rest):
        """Gomoku's search never looks, so each ten positions are a millisecond."""
        allowed, score = stack[search.NODES_LEFT], search.search(state, stack, *rest)
        for _ in range((allowed - stack[search.NODES_LEFT]) // 10):
            next(looks)
        return score

    monkeypatch.setattr(thinker, "fastest", lambda *_, **__: timed_search)
    return looks
