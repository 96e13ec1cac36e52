"""Tournaments: one mechanism, with three ways of pairing."""
