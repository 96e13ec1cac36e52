"""Work that is too slow for the event loop, done in other processes."""
