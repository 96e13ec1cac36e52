"""Snake & Ladder on the command line."""
