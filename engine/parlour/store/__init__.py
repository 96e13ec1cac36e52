"""What Parlour keeps: the database, saves and board files."""
