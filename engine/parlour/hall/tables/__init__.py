"""Seats, moves and clocks."""
