"""Each player's team in a result, in a game that has partners."""

STEP = "ALTER TABLE results ADD COLUMN team INTEGER"
