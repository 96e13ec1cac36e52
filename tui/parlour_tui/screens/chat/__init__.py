"""Talking, reading back, and choosing not to listen."""
