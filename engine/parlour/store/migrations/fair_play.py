"""Version 2: deadlines, offers, the hall's uptime, and data in place of English."""

import json
from contextlib import suppress
from typing import Any

from parlour.store.backend import Transaction

_SQL = """
ALTER TABLE tables ADD COLUMN deadline DOUBLE PRECISION;
ALTER TABLE tables ADD COLUMN fits_seek TEXT;
CREATE INDEX tables_due ON tables (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX tables_sought ON tables (fits_seek) WHERE fits_seek IS NOT NULL;
CREATE TABLE uptime (
    id INTEGER PRIMARY KEY,
    seen_at DOUBLE PRECISION NOT NULL,
    lost DOUBLE PRECISION NOT NULL,
    outages INTEGER NOT NULL,
    outage_at DOUBLE PRECISION NOT NULL
)
"""
_AIDS = {"a hint": "hint", "an undo": "undo", "autopilot": "autopilot", "a loaded game": "loaded"}
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_IDLE_SECONDS = 21 * 24 * 3600
_BATCH = 500


def step(tx: Transaction) -> None:
    """Run the step. A damaged record is left as it is."""
    for statement in _SQL.split(";"):
        tx.run(statement)
    now, last = tx.now(), ""
    tx.run("INSERT INTO uptime VALUES (1, ?, 0, 0, 0)", now)
    sql = "SELECT code, record FROM tables WHERE code > ? ORDER BY code LIMIT ?"
    while rows := tx.rows(sql, last, _BATCH):
        for last, text in rows:
            with suppress(*_DAMAGE):
                record = _upgrade(json.loads(text), now)
                values = json.dumps(record), record.get("deadline"), last
                tx.run("UPDATE tables SET record = ?, deadline = ? WHERE code = ?", *values)
    _key_high_scores_by_rules(tx)


def _upgrade(record: dict[str, Any], now: float) -> dict[str, Any]:
    reason, status = record.pop("unrated", None), record.get("status")
    record.pop("news", None)
    # A game under way has no clock, and so can only be casual.
    record["is_rated"] = status == "over" and reason is None and len(record["seats"]) > 1
    record["aids"] = [_AIDS[reason]] if reason in _AIDS else []
    if record.pop("is_aided", False) and reason not in ("autopilot", "a loaded game"):
        record["aids"].append("autopilot")
    if undo := record.pop("undo", None):
        record["offer"] = {"kind": "undo", **undo}
    record["turn_began_at"] = now
    keyboards = {seat.get("keyboard") or seat["user"] for seat in record["seats"] if "user" in seat}
    if status == "playing" and len(keyboards) > 1:
        record["deadline"] = now + _IDLE_SECONDS
    return record


def _key_high_scores_by_rules(tx: Transaction) -> None:
    """Find each score's game by the instant at which both were stored."""
    sql = """SELECT record, high_scores.preset, setup, high_scores.user_id FROM high_scores
             JOIN results ON results.user_id = high_scores.user_id AND ended_at = set_at
             JOIN tables USING (code)"""
    update = "UPDATE high_scores SET setup = ? WHERE preset = ? AND setup = ? AND user_id = ?"
    for text, *key in tx.rows(sql):
        with suppress(*_DAMAGE):
            tx.run(update, json.dumps(json.loads(text)["rules"], sort_keys=True), *key)
