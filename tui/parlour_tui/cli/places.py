"""Where Parlour keeps things. The options work before a command's name, or after it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

_KEY = "parlour.places"
_OPTIONS = (
    ("data", "DIR", "The folder for the database, host key and themes."),
    ("saves", "DIR", "The folder for saved games. By default it is saves in the data folder."),
    ("database", "URL", "postgresql://... or a SQLite file, in place of the data folder's."),
)


@dataclass(frozen=True)
class Places:
    """The folders, and the database's file or URL."""

    data: Path
    saves: Path
    database: str | Path

    @property
    def themes(self) -> Path:
        """The folder of the user's own themes."""
        return self.data / "themes"

    @property
    def config(self) -> Path:
        """The file of the host's choices."""
        return self.data / "parlour.toml"


def places_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--data`, `--saves` and `--database`, as its one argument `places`."""

    @wraps(command)
    def with_places(*args: Any, **kwargs: Any) -> None:
        given: dict[str, str] = click.get_current_context().meta.get(_KEY, {})
        data = Path(given.get("data") or user_data_path("parlour", appauthor=False)).expanduser()
        saves = Path(given.get("saves") or data / "saves").expanduser()
        command(
            *args,
            places=Places(data, saves, given.get("database") or data / "parlour.db"),
            **kwargs,
        )

    for name, metavar, about in reversed(_OPTIONS):
        option = click.option(
            f"--{name}",
            metavar=metavar,
            envvar=f"PARLOUR_{name.upper()}",
            show_envvar=True,
            help=about,
            expose_value=False,
            callback=_remember,
        )
        option(with_places)
    return with_places


def _remember(context: click.Context, option: click.Parameter, value: str | None) -> None:
    """Keep a value where nested commands find it. The environment never beats a flag."""
    given, name = context.meta.setdefault(_KEY, {}), option.opts[0].lstrip("-")
    is_flag = context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
    if value and (is_flag or name not in given):
        given[name] = value
