"""What everyone sees in common."""
