"""Basic, smart and expert bots for every game."""
