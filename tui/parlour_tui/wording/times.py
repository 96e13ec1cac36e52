"""Showing a moment in the player's own time, whatever the server's is."""

import re
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from math import ceil
from typing import TYPE_CHECKING

from parlour.core.durations import UNITS, read_period
from parlour.core.errors import RuleError
from parlour.core.text import counted, quoted

if TYPE_CHECKING:
    from parlour.hall import Profile

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?")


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


def read_moment(text: str, zone: tzinfo | None, key: str) -> float:
    """Read a wait, a time of day, a day or both, or raise a `RuleError` about the field `key`.

    A day alone stands for its end, and a time alone for the next time that it comes round.
    """
    text, now = text.strip(), datetime.now(zone or UTC)
    if found := text and re.fullmatch(r"(\d{4}-\d\d-\d\d)?[ T]?(?:(\d\d?):(\d\d))?", text):
        if found[2] and zone is None:
            raise RuleError("Set your time zone in the settings, or give a wait such as 30m.", key)
        with suppress(ValueError):
            day = datetime.fromisoformat(found[1]).replace(tzinfo=now.tzinfo) if found[1] else now
            moment = day.replace(hour=int(found[2] or 23), minute=int(found[3] or 59), second=0)
            is_tomorrow = not found[1] and moment < now
            return (moment + timedelta(days=is_tomorrow)).timestamp()
    with suppress(RuleError):
        return now.timestamp() + read_period(text)
    ways = "a wait such as 30m or 7d, a time such as 16:30, or a day such as 2027-01-31"
    raise RuleError(f"Give {ways}, not {quoted(text)}.", key)


def date(moment: float, zone: tzinfo | None, *, with_year: bool = False) -> str:
    """Give "03 May". Where the player's zone is not known, the day is Greenwich's."""
    return datetime.fromtimestamp(moment, zone or UTC).strftime(
        "%d %b %Y" if with_year else "%d %b"
    )


def stamp(moment: float, zone: tzinfo | None) -> str:
    """Give the time of day, in five characters. With no zone, or after a day, give the age."""
    if zone and time.time() - moment < UNITS["day"]:
        return datetime.fromtimestamp(moment, zone).strftime("%H:%M")
    count, unit = _age(moment)
    return f"{count}{unit[0]}" if count else "now"


def ago(moment: float) -> str:
    """Give "3 hours ago"."""
    count, unit = _age(moment)
    return f"{counted(count, unit) if count else 'a moment'} ago"


def presence(profile: "Profile") -> str:
    """Say when a player was last here."""
    if profile.is_online:
        return "Here now."
    return f"Last here {ago(profile.seen_at)}." if profile.seen_at else "Not here lately."


def clock_face(seconds: float, *, is_live: bool) -> str:
    """Show time left, rounded up, so that it reads zero only when none is.

    >>> clock_face(299.2, is_live=True), clock_face(3600, is_live=True)
    ('5:00', '1:00:00')
    >>> [clock_face(hours * 3600, is_live=False) for hours in (71.9, 25, 5, 0.5)]
    ['3d', '1d 1h', '5h', '30m']
    """
    if is_live:
        minutes, rest = divmod(ceil(seconds), 60)
        hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
        return f"{hours}:{rest:02}"
    if seconds < UNITS["hour"]:
        return f"{ceil(seconds / 60)}m"
    days, hours = divmod(ceil(seconds / UNITS["hour"]), 24)
    return " ".join(f"{count}{unit}" for count, unit in ((days, "d"), (hours, "h")) if count)


def _age(moment: float) -> tuple[int, str]:
    """Return how long ago a moment was, in whole days, hours or minutes."""
    age = max(time.time() - moment, 0)
    unit = next((unit for unit in ("day", "hour") if age >= UNITS[unit]), "minute")
    return int(age // UNITS[unit]), unit


@cache
def _zone_keys() -> dict[str, str]:
    """Return each zone's key by its name and by its city."""
    from zoneinfo import available_timezones  # The login screen need not wait for it.

    keys = sorted(available_timezones() - {"localtime"})
    return {name.lower(): key for key in keys for name in (key.rpartition("/")[2], key)}
