"""Reviews, the puzzles that each player has solved, and the wins that they have missed."""

STEP = """
CREATE TABLE reviews (
    game TEXT NOT NULL,
    ply INTEGER NOT NULL,
    judgement TEXT NOT NULL,
    PRIMARY KEY (game, ply)
);
CREATE TABLE solved (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    day INTEGER,
    PRIMARY KEY (user_id, puzzle)
);
CREATE TABLE missed (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    position TEXT NOT NULL,
    missed_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, puzzle)
)
"""
