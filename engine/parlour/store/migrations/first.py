"""Version 1: accounts, tables, results and presence."""

STEP = """
CREATE TABLE users (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    settings TEXT NOT NULL DEFAULT '{}'
);
CREATE TABLE user_keys (
    fingerprint TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    kind TEXT NOT NULL,
    added_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX user_keys_by_user ON user_keys (user_id);
CREATE TABLE mutes (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    muted_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (user_id, muted_id)
);
CREATE TABLE shelves (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    about TEXT NOT NULL,
    body TEXT NOT NULL,
    stored_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, kind, name)
);

CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    listed_as TEXT,
    runner TEXT,
    opened_at DOUBLE PRECISION NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX tables_listed ON tables (listed_as, opened_at) WHERE listed_as IS NOT NULL;
CREATE INDEX tables_running ON tables (runner) WHERE runner IS NOT NULL;
CREATE TABLE moves (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    ply INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (code, ply)
);
CREATE TABLE members (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    role TEXT NOT NULL,
    has_tab INTEGER NOT NULL,
    since DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, code)
);
CREATE INDEX members_by_table ON members (code);
CREATE TABLE chat (
    room TEXT NOT NULL,
    number INTEGER NOT NULL,
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    ply INTEGER NOT NULL,
    PRIMARY KEY (room, number)
);

CREATE TABLE results (
    code TEXT NOT NULL REFERENCES tables,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    preset TEXT NOT NULL,
    outcome TEXT NOT NULL,
    rating_change INTEGER,
    ended_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (code, user_id)
);
CREATE INDEX results_by_user ON results (user_id, ended_at);
CREATE TABLE ratings (
    preset TEXT NOT NULL,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    points INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (preset, user_id)
);
CREATE TABLE high_scores (
    preset TEXT NOT NULL,
    setup TEXT NOT NULL,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    score INTEGER NOT NULL,
    set_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (preset, setup, user_id)
);

CREATE TABLE processes (id TEXT PRIMARY KEY, seen_at DOUBLE PRECISION NOT NULL);
CREATE TABLE presence (
    id TEXT PRIMARY KEY,
    process TEXT NOT NULL REFERENCES processes ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL
);
CREATE TABLE throttles (name TEXT PRIMARY KEY, clear_at DOUBLE PRECISION NOT NULL);
CREATE TABLE signals (number INTEGER PRIMARY KEY, origin TEXT NOT NULL, topics TEXT NOT NULL)
"""
