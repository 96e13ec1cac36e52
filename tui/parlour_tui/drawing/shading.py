"""Shading a heat map, on a canvas or in printed text."""

from collections.abc import Iterable

SHADES, ASCII_SHADES = "·░▒▓█", ".:+*#"


def top_of_scale(heats: Iterable[float]) -> float:
    """Return the heat that gets the darkest shade.

    A few cells just before the goal can be busy enough to make all the others look alike.
    """
    warm = sorted(filter(None, heats))
    return warm[len(warm) * 19 // 20]
