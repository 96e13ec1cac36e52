"""Watching any game again."""
