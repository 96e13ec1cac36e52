"""Keeping order: sanctions, reports, and what the host has to say."""
