import pytest

from parlour.bots.budget import Budget, OutOfBudget


def nodes_allowed(budget):
    allowed = 0
    with pytest.raises(OutOfBudget):  # noqa: PT012
        while True:
            budget.check()
            allowed += 1
    return allowed


def test_what_a_share_spends_is_gone_from_the_whole():
    whole = Budget(nodes=100)
    assert nodes_allowed(whole.share(0.5).share(0.5)) == 25
    assert nodes_allowed(whole) == 75


def test_a_share_of_the_time_runs_out_before_the_whole(monkeypatch):
    now = 10
    monkeypatch.setattr("parlour.bots.budget.monotonic", lambda: now)
    whole = Budget(seconds=8)
    part, now = whole.share(0.25), 13
    assert (part.is_spent, whole.is_spent, whole.seconds_left) == (True, False, 5)
