"""The saves and boards that each player keeps."""
