"""What one logged-in user can do: `Session`, and a module for each of its parts."""
