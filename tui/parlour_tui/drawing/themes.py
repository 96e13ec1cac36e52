"""Reading themes from TOML: those that come with Parlour, and a folder of the user's own."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from parlour.core.errors import FileError
from parlour.core.parsing import KB, decode, file_error, parse_toml, require_version
from parlour.core.text import clean, listed, quoted
from parlour.files.disk import read_limited
from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.palette import BASIC_COLOURS, Palette, ink_on

THEME_VERSION = 1
DEFAULT_THEME = "parlour"
LIGHT_THEME = "daylight"
LARGEST_FILE = 64 * KB
LONGEST_TITLE = 24

_FRAME = ("background", "surface", "panel", "text", "muted", "accent", "good", "warning", "bad")
_ROLES = (*_FRAME, "seats", "snakes", "ladder", "food", "frame", "number", "squares")
"""Where two parts have one colour, the earlier one decides its 16-colour stand-in."""
_LISTS = {"squares": (2, 2), "snakes": (1, 16), "seats": (6, 16)}
"""The fewest and the most colours of the parts that have several."""
_HEX = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")


class Themes(NamedTuple):
    """The themes on offer, and a message for each file that had to be skipped."""

    palettes: dict[str, Palette]
    problems: list[str]


class _Theme(NamedTuple):
    """A theme with nothing left out. Every part has a tuple, even if of one colour."""

    title: str
    colours: Mapping[str, tuple[Colour, ...]]
    basic: Mapping[str, tuple[str, ...]]


@cache
def built_in(name: str = DEFAULT_THEME) -> Palette:
    """Return a theme that comes with Parlour."""
    return _palette(_built_in(name))


def load_themes(folder: Path | None) -> Themes:
    """Return every theme by name, the default first. A user's own may replace a built-in one."""
    themes = Themes({name: built_in(name) for name in _built_in_names()}, [])
    try:
        paths = sorted(folder.iterdir()) if folder else []
    except FileNotFoundError:
        return themes
    except OSError as error:
        themes.problems.append(clean(f"{folder}: its themes cannot be read: {error.strerror}."))
        return themes
    read: dict[str, Path] = {}
    for path in paths:
        # Editors and macOS leave hidden files of their own beside the real ones.
        if path.suffix.lower() == ".toml" and not path.name.startswith("."):
            name = clean(path.stem).lower()
            try:
                if name in read:
                    raise file_error(path, f"{read[name].name} has the same name. Rename one.")
                themes.palettes[name], read[name] = read_theme(path), path
            except FileError as error:
                themes.problems.append(str(error))
    return themes


def read_theme(path: Path) -> Palette:
    """Return the theme in a file, or raise `FileError`."""
    source = str(path)
    return _palette(_parse(decode(read_limited(path, LARGEST_FILE), source), path.stem, source))


@cache
def _built_in_names() -> tuple[str, ...]:
    entries = (entry.name for entry in files("parlour_themes").iterdir())
    names = (entry.removesuffix(".toml") for entry in entries if entry.endswith(".toml"))
    return tuple(sorted(names, key=lambda name: (name != DEFAULT_THEME, name)))


@cache
def _built_in(name: str) -> _Theme:
    source = f"{name}.toml"
    return _parse(files("parlour_themes").joinpath(source).read_text("utf-8"), name, source)


def _parse(text: str, name: str, source: str) -> _Theme:
    document = parse_toml(text, source)
    # A newer format may have keys that this one does not, and its version is the better message.
    require_version(document.get("version", THEME_VERSION), THEME_VERSION, source)
    given = _known(document, ("version", "title", "base", "basic", *_ROLES), source)
    require_version(given.get("version", THEME_VERSION), THEME_VERSION, source)
    title, basic = given.get("title", name), given.get("basic", {})
    if not isinstance(title, str) or not clean(title).strip():
        raise file_error(source, f"title must be a few words in quotes, not {quoted(title)}.")
    if not isinstance(basic, dict):
        raise file_error(source, "basic must be a table, under a line that reads [basic].")
    colours = _parts(given, _hex, 'a colour such as "#ffd84f"', source)
    stand_ins = _parts(
        _known(basic, _ROLES, source), _basic, 'one of 16 names such as "bright-red"', source
    )
    if not colours and not stand_ins and "base" not in given:
        raise file_error(source, 'the theme sets nothing. Add a line such as accent = "#ffd84f".')
    if "base" in given or not len(colours) == len(stand_ins) == len(_ROLES):
        base = _base(given.get("base"), colours, source)
        colours, stand_ins = {**base.colours, **colours}, {**base.basic, **stand_ins}
    return _Theme(clean(title).strip()[:LONGEST_TITLE], colours, stand_ins)


def _base(name: object, colours: Mapping[str, tuple[Colour, ...]], source: str) -> _Theme:
    if name is None:
        light = "background" in colours and not _is_dark(colours["background"][0])
        return _built_in(LIGHT_THEME if light else DEFAULT_THEME)
    if not isinstance(name, str) or _plain(name) not in _built_in_names():
        names = listed(_built_in_names(), "or")
        raise file_error(source, f"there is no base theme {quoted(name)}. Choose {names}.")
    return _built_in(_plain(name))


def _known(table: Mapping[str, Any], keys: tuple[str, ...], source: str) -> dict[str, Any]:
    """Return a table with its keys in lower case, refusing any that would be ignored."""
    known = {}
    for written, value in table.items():
        key = _plain(written)
        if key not in keys:
            close = get_close_matches(key[:40], keys, 1)
            advice = f"Did you mean {close[0]}?" if close else f"Use {listed(keys, 'or')}."
            raise file_error(source, f"a theme has no {quoted(written)} here. {advice}")
        if key in known:
            raise file_error(source, f"{key} is set twice. Remove one.")
        known[key] = value
    return known


def _parts(
    table: Mapping[str, Any], read: Callable[[str], str | None], expected: str, source: str
) -> dict[str, tuple[str, ...]]:
    parts = {}
    for role in filter(table.__contains__, _ROLES):
        value = table[role]
        values = value if role in _LISTS and isinstance(value, list) else [value]
        fewest, most = _LISTS.get(role, (1, 1))
        if not fewest <= len(values) <= most:
            count = fewest if fewest == most else f"{fewest} to {most}"
            raise file_error(source, f"{role} needs a list of {count} colours, not {len(values)}.")
        found = []
        for each in values:
            if not (colour := isinstance(each, str) and read(_plain(each))):
                raise file_error(source, f"{role} needs {expected}, not {quoted(each)}.")
            found.append(colour)
        parts[role] = tuple(found)
    return parts


def _plain(word: str) -> str:
    return word.strip().lower().replace("_", "-").replace(" ", "-")


def _hex(text: str) -> Colour | None:
    match = _HEX.fullmatch(text)
    return match and "#" + "".join(digit * (6 // len(match[1])) for digit in match[1])


def _basic(text: str) -> str | None:
    return text if text in BASIC_COLOURS else None


def _is_dark(colour: Colour) -> bool:
    return ink_on(colour) == "#ffffff"


def _palette(theme: _Theme) -> Palette:
    parts: dict[str, Any] = {
        role: colours if role in _LISTS else colours[0] for role, colours in theme.colours.items()
    }
    basic = tuple(
        (colour, BASIC_COLOURS.index(name))
        for role in _ROLES
        for colour, name in zip(theme.colours[role], cycle(theme.basic[role]))
    )
    return Palette(title=theme.title, dark=_is_dark(parts["background"]), basic=basic, **parts)
