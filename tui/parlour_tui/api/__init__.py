"""The hall as JSON lines, for programs. It is a client like any other, and knows no game."""
