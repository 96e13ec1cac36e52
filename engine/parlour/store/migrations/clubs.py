"""Tournaments, homework, the daily contest, friends and messages."""

STEP = """
CREATE TABLE tournaments (
    code TEXT PRIMARY KEY,
    user_id TEXT REFERENCES users ON DELETE SET NULL,
    name TEXT NOT NULL,
    terms TEXT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    status TEXT NOT NULL,
    round INTEGER NOT NULL,
    starts_at DOUBLE PRECISION,
    waits_until DOUBLE PRECISION,
    ends_at DOUBLE PRECISION,
    version INTEGER NOT NULL,
    due_at DOUBLE PRECISION,
    ended_at DOUBLE PRECISION
);
CREATE INDEX tournaments_by_user ON tournaments (user_id);
CREATE INDEX tournaments_by_end ON tournaments (ended_at);
CREATE TABLE entrants (
    code TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id TEXT REFERENCES users ON DELETE SET NULL,
    bot TEXT,
    rating INTEGER NOT NULL,
    first_round INTEGER NOT NULL,
    state TEXT NOT NULL,
    has_won INTEGER NOT NULL,
    PRIMARY KEY (code, number)
);
CREATE UNIQUE INDEX entrants_by_user ON entrants (user_id, code);
CREATE TABLE pairings (
    code TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    first_entrant INTEGER NOT NULL,
    second_entrant INTEGER,
    table_code TEXT,
    score TEXT,
    plies INTEGER NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    is_corrected INTEGER NOT NULL,
    PRIMARY KEY (code, number)
);

CREATE TABLE homework (
    id TEXT PRIMARY KEY,
    task TEXT NOT NULL,
    is_for_all INTEGER NOT NULL,
    set_at DOUBLE PRECISION NOT NULL,
    due_at DOUBLE PRECISION NOT NULL
);
CREATE TABLE homework_pupils (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    homework TEXT NOT NULL REFERENCES homework ON DELETE CASCADE,
    PRIMARY KEY (user_id, homework)
);
CREATE TABLE homework_items (
    item TEXT NOT NULL,
    homework TEXT NOT NULL REFERENCES homework ON DELETE CASCADE,
    PRIMARY KEY (item, homework)
);
CREATE TABLE homework_tries (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    homework TEXT NOT NULL REFERENCES homework ON DELETE CASCADE,
    item TEXT NOT NULL,
    tries INTEGER NOT NULL,
    done_at DOUBLE PRECISION,
    PRIMARY KEY (user_id, homework, item)
);
CREATE INDEX homework_tries_by_homework ON homework_tries (homework);

CREATE TABLE contests (
    day INTEGER PRIMARY KEY,
    seed TEXT NOT NULL
);
CREATE TABLE contest_tries (
    day INTEGER NOT NULL,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE,
    score INTEGER,
    PRIMARY KEY (day, user_id)
);

CREATE TABLE follows (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    friend_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (user_id, friend_id)
);
CREATE TABLE conversations (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    other_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    room TEXT NOT NULL,
    read_to INTEGER NOT NULL,
    PRIMARY KEY (user_id, other_id)
);
CREATE INDEX conversations_by_room ON conversations (room)
"""
