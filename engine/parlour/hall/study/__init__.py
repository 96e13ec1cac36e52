"""Getting better alone: reviews and puzzles."""
