"""When each line of chat was said, and when each user was last here. Zero is not known."""

STEP = """
ALTER TABLE chat ADD COLUMN said_at DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN seen_at DOUBLE PRECISION NOT NULL DEFAULT 0
"""
