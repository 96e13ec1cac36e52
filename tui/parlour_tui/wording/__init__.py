"""Views as words for people. The app and plain mode say each thing in the same way."""
