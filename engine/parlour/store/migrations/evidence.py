"""Reports and sanctions outlast accounts, and a room keeps all of its chat."""

# SQLite cannot drop a foreign key, so both tables are made anew.
STEP = """
CREATE TABLE removed_users (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    likeness TEXT NOT NULL,
    address TEXT,
    removed_at DOUBLE PRECISION NOT NULL
);

CREATE TABLE lasting_sanctions (
    user_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    ends_at DOUBLE PRECISION,
    address TEXT,
    is_hosts INTEGER NOT NULL,
    PRIMARY KEY (user_id, kind)
);
INSERT INTO lasting_sanctions SELECT * FROM sanctions;
DROP TABLE sanctions;
ALTER TABLE lasting_sanctions RENAME TO sanctions;

CREATE TABLE lasting_reports (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL,
    subject_id TEXT NOT NULL,
    room TEXT NOT NULL,
    line INTEGER NOT NULL,
    reason TEXT NOT NULL,
    context TEXT NOT NULL,
    made_at DOUBLE PRECISION NOT NULL,
    UNIQUE (user_id, subject_id, room, line)
);
INSERT INTO lasting_reports SELECT * FROM reports;
DROP TABLE reports;
ALTER TABLE lasting_reports RENAME TO reports;

DROP INDEX chat_by_user;
CREATE INDEX chat_by_user ON chat (user_id, room, number)
"""
