"""Making outside text safe to show, and small pieces of English."""

import re
import unicodedata
from collections.abc import Iterable

# Controls, format characters (direction overrides among them), surrogates and line separators.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
JOINERS = "\u200c\u200d"
_JOINER = re.compile(f"([{JOINERS}])")


def clean(text: str) -> str:
    """Return `text` as one line, without anything that a terminal would obey."""
    if text.isprintable():
        return text
    spaced = (" " if char.isspace() else char for char in text)
    return "".join(char for char in spaced if unicodedata.category(char) not in _UNSAFE)


def clean_prose(text: str) -> str:
    """Clean `text`, but keep a joiner that follows a letter or an emoji beyond ASCII.

    Persian and the scripts of India spell with them, even at the end of a word.
    """
    kept = ""
    for part in _JOINER.split(text):
        if not _JOINER.fullmatch(part):
            kept += clean(part)
        elif not kept[-1:].isascii() and unicodedata.category(kept[-1])[0] in "LMS":
            kept += part
    return kept


def quoted(value: object, limit: int = 40) -> str:
    """Quote an outside value for an error message, cut short if it is long."""
    try:
        text = clean(value if isinstance(value, str) else repr(value))
    except (ValueError, RecursionError):  # Python refuses to print a huge number or nest.
        text = "..."
    if len(text) > limit:
        text = text[:limit] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str) -> str:
    """Give "1 move" or "3 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    """Give "1st", "2nd", "11th"."""
    teen = 11 <= number % 100 <= 13
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
