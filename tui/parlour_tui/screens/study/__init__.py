"""Boards on which a player moves alone, away from any table: puzzles, and analysis."""
