"""Bots of several levels for every game."""
