"""Checkers, or English draughts."""
