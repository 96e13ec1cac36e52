"""How far each player has got against the bots."""

STEP = """
CREATE TABLE progress (
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    preset TEXT NOT NULL,
    suggested TEXT NOT NULL,
    beaten TEXT,
    run INTEGER NOT NULL,
    PRIMARY KEY (user_id, preset)
)
"""
