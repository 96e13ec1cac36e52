"""Each move's time, and each player's place in a result. Earlier games have neither."""

STEP = """
ALTER TABLE moves ADD COLUMN seconds_spent DOUBLE PRECISION;
ALTER TABLE moves ADD COLUMN seconds_left DOUBLE PRECISION;
ALTER TABLE results ADD COLUMN place INTEGER
"""
