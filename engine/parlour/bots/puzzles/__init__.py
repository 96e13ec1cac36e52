"""Puzzles: positions in which exactly one move wins, found and proven by the bots' solvers."""
