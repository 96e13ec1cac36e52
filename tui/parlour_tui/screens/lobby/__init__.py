"""The lobby: what to play, which tables there are, and who is here."""
