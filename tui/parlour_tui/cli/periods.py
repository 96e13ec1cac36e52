"""The option `--for 7d`."""

import click

from parlour.core import durations
from parlour.core.errors import RuleError


def read_period(_: click.Context, __: click.Parameter, text: str | None) -> float | None:
    """Return the seconds in a period such as 30m, 12h, 7d or 2w."""
    try:
        return None if text is None else durations.read_period(text)
    except RuleError as error:
        raise click.BadParameter(str(error)) from None
