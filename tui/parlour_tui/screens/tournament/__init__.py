"""Tournaments: the list, the form for a new one, and the screen of each."""
