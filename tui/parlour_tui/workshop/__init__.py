"""Designing, importing and proposing Snake & Ladder boards."""
