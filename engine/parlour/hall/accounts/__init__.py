"""Who may come in, what is theirs, and who is here."""
