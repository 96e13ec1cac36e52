"""Backgammon, with the doubling cube and match play."""
