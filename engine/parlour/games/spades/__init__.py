"""Spades, for two partnerships."""
