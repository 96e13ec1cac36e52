import logging

import pytest

from parlour.hall import clock, hall
from parlour.hall.accounts import presence
from parlour.hall.tables import draft, runner
from tests.hall.room import Metronome, Room


@pytest.fixture
async def room(location, monkeypatch, caplog):
    """Halls on each kind of database. A test fails if one of them logs an error unasked."""
    monkeypatch.setattr(hall, "HEARTBEAT_SECONDS", 0.1)
    monkeypatch.setattr(runner, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(draft, "COUNTDOWN_SECONDS", 0.05)
    monkeypatch.setattr(presence, "DEAD_AFTER_SECONDS", 600)  # A busy machine kills nobody.
    monkeypatch.setattr(presence, "REST_SECONDS", 0.02)
    monkeypatch.setattr(clock, "SILENCE_SECONDS", 600)
    room = Room(location)
    async with room.closing:
        yield room
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture
def metronome(monkeypatch):
    metronome = Metronome()
    monkeypatch.setattr(runner, "_sleep_until", metronome.sleep_until)
    return metronome
