"""Lengths of time, as people write and read them."""

import re
from math import ceil

from parlour.core.errors import RuleError
from parlour.core.text import counted, quoted

UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
"""The seconds in each, from the longest."""

_BY_INITIAL = {unit[0]: seconds for unit, seconds in UNITS.items()} | {"w": 7 * UNITS["day"]}
_PERIOD = re.compile(r"([0-9]{1,4}) ?(s|m|min|h|d|w|(?:second|minute|hour|day|week)s?)")


def read_period(text: str) -> int:
    """Return the seconds in a period such as 30m, 12h, 7d or 2w, or raise `RuleError`."""
    if not ((found := _PERIOD.fullmatch(text.strip().lower())) and int(found[1])):
        raise RuleError(f"Give a number and a unit, as in 30m, 12h, 7d or 2w, not {quoted(text)}.")
    return int(found[1]) * _BY_INITIAL[found[2][0]]


def duration(seconds: float) -> str:
    """Give a time in its two largest units.

    >>> duration(251.2), duration(3 * 24 * 3600), duration(0)
    ('4 minutes 12 seconds', '3 days', '0 seconds')
    """
    left = ceil(seconds)
    parts: list[str] = []
    for unit, length in UNITS.items():
        count, left = divmod(left, length)
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(filter(None, parts[:2])) or "0 seconds"


def lasting(seconds: float | None) -> str:
    """Give "for 7 days", rounded up, or for None, "for good"."""
    if seconds is None:
        return "for good"
    for unit, size in UNITS.items():
        # Just short of one unit reads as one, but a day and a half is better told in hours.
        if seconds >= 2 * size or size * 0.98 < seconds <= size:
            return f"for {counted(ceil(seconds / size), unit)}"
    return "for a moment"
