"""Roles, sanctions, reports, invitations, logins, and what retention needs to know."""

import json
from contextlib import suppress

from parlour.store.backend import Transaction
from parlour.store.names import likeness_key

_SQL = """
ALTER TABLE users ADD COLUMN role TEXT NOT NULL DEFAULT 'player';
ALTER TABLE users ADD COLUMN likeness TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN is_password_one_time INTEGER NOT NULL DEFAULT 0;
CREATE INDEX users_by_likeness ON users (likeness);
CREATE INDEX users_by_role ON users (role) WHERE role != 'player';
CREATE TABLE held_names (
    folded_name TEXT PRIMARY KEY,
    likeness TEXT NOT NULL,
    since DOUBLE PRECISION NOT NULL
);
CREATE INDEX held_names_by_likeness ON held_names (likeness);
CREATE TABLE invites (
    code TEXT PRIMARY KEY,
    uses INTEGER NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL
);
CREATE TABLE logins (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    process TEXT NOT NULL,
    client TEXT NOT NULL,
    address TEXT,
    began_at DOUBLE PRECISION NOT NULL,
    ending TEXT,
    note TEXT NOT NULL
);
CREATE INDEX logins_by_user ON logins (user_id, began_at);

CREATE TABLE sanctions (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    ends_at DOUBLE PRECISION,
    address TEXT,
    is_hosts INTEGER NOT NULL,
    PRIMARY KEY (user_id, kind)
);
CREATE TABLE reports (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    subject_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    room TEXT NOT NULL,
    line INTEGER NOT NULL,
    reason TEXT NOT NULL,
    context TEXT NOT NULL,
    made_at DOUBLE PRECISION NOT NULL,
    UNIQUE (user_id, subject_id, room, line)
);
CREATE TABLE audit (
    number INTEGER PRIMARY KEY,
    done_at DOUBLE PRECISION NOT NULL,
    moderator TEXT,
    deed TEXT NOT NULL,
    subject TEXT NOT NULL,
    seconds DOUBLE PRECISION,
    note TEXT NOT NULL
);
CREATE INDEX audit_by_deed ON audit (deed, number);
CREATE INDEX chat_by_user ON chat (user_id);
CREATE INDEX chat_by_time ON chat (said_at) WHERE text != '';

CREATE TABLE tallies (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    preset TEXT NOT NULL,
    outcome TEXT NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (user_id, preset, outcome)
);
INSERT INTO tallies SELECT user_id, preset, outcome, COUNT(*) FROM results GROUP BY 1, 2, 3;

ALTER TABLE tables ADD COLUMN ended_as TEXT;
ALTER TABLE tables ADD COLUMN ended_at DOUBLE PRECISION;
ALTER TABLE tables ADD COLUMN is_older INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_by_ending ON tables (ended_as, is_older, ended_at)
"""
_BATCH = 500


def step(tx: Transaction) -> None:
    """Run the step. A damaged record counts as unfinished, and so is never pruned."""
    for statement in _SQL.split(";"):
        tx.run(statement)
    for user_id, name in tx.rows("SELECT id, name FROM users"):
        tx.run("UPDATE users SET likeness = ? WHERE id = ?", likeness_key(name), user_id)
    sql, last = "SELECT code, record FROM tables WHERE code > ? ORDER BY code LIMIT ?", ""
    update = "UPDATE tables SET is_older = 1, ended_as = ? WHERE code = ?"
    while rows := tx.rows(sql, last, _BATCH):
        for last, text in rows:
            tx.run(update, _ended_as(text), last)
    tx.run(
        """UPDATE tables SET ended_at = COALESCE(
               (SELECT MAX(ended_at) FROM results WHERE results.code = tables.code), opened_at
           ) WHERE ended_as IS NOT NULL"""
    )


def _ended_as(text: str) -> str | None:
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        record = json.loads(text)
        if record["status"] == "over":
            return "people" if any(seat.get("user") for seat in record["seats"]) else "bots"
        if record["status"] == "cancelled":
            return "cancelled"
    return None
