"""Colours, and a grid of characters to paint on."""
