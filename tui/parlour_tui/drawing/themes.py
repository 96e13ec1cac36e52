"""Reading themes from TOML."""

import tomllib
from importlib.resources import files

import msgspec

from parlour_tui.drawing.palette import Palette

DEFAULT_THEME = "parlour"


def built_in(name: str = DEFAULT_THEME) -> Palette:
    """Return a theme that comes with Parlour."""
    text = files("parlour_themes").joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Palette)
