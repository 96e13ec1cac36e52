"""Saves and other programs' records, and reading and writing them on disk."""
