"""Each player's wrong tries and puzzle ratings, and the puzzles that the host has imported."""

STEP = """
CREATE TABLE wrong_tries (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    tries INTEGER NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (user_id, puzzle)
);
CREATE TABLE puzzle_ratings (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    preset TEXT NOT NULL,
    rating INTEGER NOT NULL,
    puzzles INTEGER NOT NULL,
    PRIMARY KEY (user_id, preset)
);
CREATE TABLE imported_puzzles (
    name TEXT PRIMARY KEY,
    rating INTEGER NOT NULL,
    line TEXT NOT NULL
);
CREATE INDEX imported_puzzles_by_rating ON imported_puzzles (rating, name)
"""
