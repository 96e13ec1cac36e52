"""Sentences that read well aloud."""

import re

from parlour.core.errors import ParlourError
from parlour.hall import ChatLine, Unavailable

AWAY = "The hall cannot be reached just now. Try again in a little while."

_SIGNS = {"×": "by", "→": "to", "·": ","}


def sentence(text: str) -> str:
    """Put words for signs, which screen readers skip, and end with a stop, at which they pause.

    >>> sentence("7 × 6, with the ladder 4→14")
    '7 by 6, with the ladder 4 to 14.'
    """
    text = re.sub(r" ?([×→·]) ?", lambda found: f" {_SIGNS[found[1]]} ", text).replace(" , ", ", ")
    return text if text.endswith((".", "!", "?")) else f"{text}."


def chat(line: ChatLine) -> str:
    """Give a line of chat. Its speaker comes first, so that it cannot pass for news."""
    return f"{line.user.name} says: {line.text}"


def refusal(error: ParlourError) -> str:
    """Say why not. The database's own words may name a path or a host of the server."""
    return AWAY if isinstance(error, Unavailable) else str(error)
