"""A table in its tab: the board, the panel beside it, and what the keys do."""
