"""Keeping order: what sanctions refuse, and what the host has to say."""
