"""Showing a moment in the player's own time, whatever the server's is."""

import re
import time
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache

from parlour.core.errors import RuleError
from parlour.core.text import counted, quoted

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?")
_UNITS = (("day", 24 * 3600), ("hour", 3600), ("minute", 60))


def find_zone(text: str) -> tzinfo | None:
    """Read a time zone as people write it, or raise `RuleError`. No text is no zone.

    >>> [str(find_zone(text)) for text in ("+5:30", "UTC-8", "utc", "")]
    ['UTC+05:30', 'UTC-08:00', 'UTC', 'None']
    """
    if not (name := text.strip().lower()):
        return None
    if name in ("utc", "gmt"):
        return UTC
    if found := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(offset if found[1] == "+" else -offset)
    if key := _zone_keys().get(name.replace(" ", "_")):
        from zoneinfo import ZoneInfo

        return ZoneInfo(key)
    message = f"There is no time zone {quoted(text)}. Try a city such as Paris, or +5:30."
    raise RuleError(message, "zone")


def date(moment: float, zone: tzinfo | None, *, with_year: bool = False) -> str:
    """Give "03 May". Where the player's zone is not known, the day is Greenwich's."""
    return datetime.fromtimestamp(moment, zone or UTC).strftime("%d %b" + " %Y" * with_year)


def stamp(moment: float, zone: tzinfo | None) -> str:
    """Give the time of day, in five characters. With no zone, or after a day, give the age."""
    age = time.time() - moment
    if zone and age < _UNITS[0][1]:
        return datetime.fromtimestamp(moment, zone).strftime("%H:%M")
    ages = (f"{int(age // seconds)}{unit[0]}" for unit, seconds in _UNITS if age >= seconds)
    return next(ages, "now")


def ago(moment: float) -> str:
    """Give "3 hours ago"."""
    age = time.time() - moment
    ages = (counted(int(age // seconds), unit) for unit, seconds in _UNITS if age >= seconds)
    return f"{next(ages, 'a moment')} ago"


@cache
def _zone_keys() -> dict[str, str]:
    """Return each zone's key by its name and by its city."""
    from zoneinfo import available_timezones  # The login screen need not wait for it.

    keys = sorted(available_timezones() - {"localtime"})
    return {name.lower(): key for key in keys for name in (key.rpartition("/")[2], key)}
