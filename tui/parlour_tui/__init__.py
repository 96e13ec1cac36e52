"""Parlour in the terminal: the command line, the SSH server, the screens and the boards."""
