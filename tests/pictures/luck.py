"""Making dice, boards, codes and basic bots come out the same on every run."""

import asyncio
from itertools import count
from random import Random
from types import SimpleNamespace

from parlour.hall import TableRequest
from parlour.hall.compute import process


async def _prepare_here(request, compute, owner):
    """A large board is drawn in another process, which would have luck of its own."""
    return await asyncio.to_thread(request.build_match)


def fix_luck(monkeypatch, seed=1):
    """Each match gets a source of its own, so the order in which tables move does not matter."""
    for name in (
        "core.match.SystemRandom",
        "hall.tables.request.SystemRandom",
        "hall.compute.process.Random",
    ):
        monkeypatch.setattr(f"parlour.{name}", lambda: Random(seed))
    monkeypatch.setattr("parlour.hall.tables.opening.secrets", Random(seed))
    ids = (f"{number:04x}".ljust(16, "0") for number in count(1))
    monkeypatch.setattr(
        "parlour.core.match.secrets", SimpleNamespace(token_hex=lambda _: next(ids))
    )
    monkeypatch.setattr("parlour.hall.study.puzzles.today", lambda: 0)
    monkeypatch.setattr("parlour_tui.boards.battleship.view.SystemRandom", lambda: Random(seed))
    monkeypatch.setattr(TableRequest, "prepare_match", _prepare_here)
    as_given = SimpleNamespace(shuffle=lambda seats: None)
    monkeypatch.setattr("parlour.hall.tables.seating.SystemRandom", lambda: as_given)
    process._strategy.cache_clear()
