"""The option `--for 7d`."""

import re

import click

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 7 * 86_400}
_FORM = re.compile(r"([0-9]{1,4}) ?(s|m|min|h|d|w|(?:second|minute|hour|day|week)s?)")


def read_period(_: click.Context, __: click.Parameter, text: str | None) -> float | None:
    """Return the seconds in a period such as 30m, 12h, 7d or 2w."""
    if text is None:
        return None
    if not ((found := _FORM.fullmatch(text.strip().lower())) and int(found[1])):
        raise click.BadParameter("Give a number and a unit, as in 30m, 12h, 7d or 2w.")
    return int(found[1]) * _SECONDS[found[2][0]]
