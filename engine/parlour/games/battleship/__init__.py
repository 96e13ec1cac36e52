"""Battleship: hide a fleet, and find the other before yours is sunk."""
