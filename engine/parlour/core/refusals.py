"""Refusals of moves, kept short enough for one line of an 80-column terminal."""

from collections.abc import Sequence

from parlour.core.text import listed, quoted

LONGEST_REFUSAL = 78
_MOST_CHOICES = 9


def typed(text: object) -> str:
    """Quote what was typed as a move."""
    return quoted(text, 12)


def with_choices(cause: str, legal: Sequence[object]) -> str:
    """Follow a cause with the legal moves, or with as many of them as fit.

    >>> with_choices("b2 is taken.", ["a1", "c3"])
    'b2 is taken. Choose a1 or c3.'
    """
    for count in range(min(len(legal), _MOST_CHOICES), 0, -1):
        verb = "Choose" if count == len(legal) else "Try"
        if len(refusal := f"{cause} {verb} {listed(legal[:count], 'or')}.") <= LONGEST_REFUSAL:
            return refusal
    return cause
