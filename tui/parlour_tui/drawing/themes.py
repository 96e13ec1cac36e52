"""Reading themes from TOML: those that come with Parlour, and a folder of the user's own."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import parlour_themes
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

_BUILT_IN = Path(parlour_themes.__file__).parent
_LONGEST_PART = 40
_FRAME = ("background", "surface", "panel", "text", "muted", "accent", "good", "warning", "bad")
_ROLES = (*_FRAME, "seats", "frame", "number", "squares")
_COUNTS = {"squares": (2, 2), "seats": (6, 16)}
"""The fewest and the most colours of the roles that have several."""
_GAME_COUNTS = (1, 16)
_GAME_PARTS_OUTSIDE = ("snakes", "ladder", "food")
"""Parts of games that a theme may also set outside `[games]`, as the first themes did."""
_KEYS = (*_ROLES, "games", *_GAME_PARTS_OUTSIDE)
_HEX = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")


class Themes(NamedTuple):
    """The themes on offer, and a message for each file that had to be skipped."""

    palettes: dict[str, Palette]
    problems: list[str]


class _Parts(NamedTuple):
    """A theme's colours, or their stand-ins. Every part has a tuple, even if of one colour."""

    roles: Mapping[str, tuple[str, ...]]
    games: Mapping[str, tuple[str, ...]]

    def over(self, base: "_Parts") -> "_Parts":
        return _Parts({**base.roles, **self.roles}, {**base.games, **self.games})

    def without(self, other: "_Parts") -> "_Parts":
        roles = {role: each for role, each in self.roles.items() if role not in other.roles}
        games = {part: each for part, each in self.games.items() if part not in other.games}
        return _Parts(roles, games)


class _Theme(NamedTuple):
    """A theme with nothing left out."""

    title: str
    colours: _Parts
    basic: _Parts
    extended: _Parts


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
    entries = (entry.name for entry in _BUILT_IN.iterdir())
    names = (entry.removesuffix(".toml") for entry in entries if entry.endswith(".toml"))
    return tuple(sorted(names, key=lambda name: (name != DEFAULT_THEME, name)))


@cache
def _built_in(name: str) -> _Theme:
    source = f"{name}.toml"
    text = (_BUILT_IN / source).read_text("utf-8")
    return _parse(text, name, source, is_whole=name in (DEFAULT_THEME, LIGHT_THEME))


def _parse(text: str, name: str, source: str, *, is_whole: bool = False) -> _Theme:
    document = parse_toml(text, source)
    # A newer format may have keys that this one does not, and its version is the better message.
    require_version(document.get("version", THEME_VERSION), THEME_VERSION, source)
    given = _known(document, ("version", "title", "base", "basic", "256", *_KEYS), source)
    require_version(given.get("version", THEME_VERSION), THEME_VERSION, source)
    title = given.get("title", name)
    if not isinstance(title, str) or not clean(title).strip():
        raise file_error(source, f"title must be a few words in quotes, not {quoted(title)}.")
    colours = _parts(given, _hex, 'a colour such as "#ffd84f"', source)
    names = 'one of 16 names such as "bright-red"'
    basic = _parts(_section(given, "basic", source), _basic, names, source)
    extended = _parts(_section(given, "256", source), _extended, "a number from 16 to 255", source)
    if not any((*colours, *basic, *extended)) and "base" not in given:
        raise file_error(source, 'the theme sets nothing. Add a line such as accent = "#ffd84f".')
    if not is_whole:
        base = _base(given.get("base"), colours.roles, source)
        # What was chosen to look like one colour is no stand-in for another.
        extended = extended.over(base.extended.without(colours))
        colours, basic = colours.over(base.colours), basic.over(base.basic)
    return _Theme(clean(title).strip()[:LONGEST_TITLE], colours, basic, extended)


def _section(given: Mapping[str, Any], name: str, source: str) -> dict[str, Any]:
    if not isinstance(table := given.get(name, {}), dict):
        raise file_error(source, f"{name} must be a table, under a line that reads [{name}].")
    return _known(table, _KEYS, source)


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
    table: Mapping[str, Any], read: Callable[[Any], str | None], expected: str, source: str
) -> _Parts:
    def colours(part: str, value: object, fewest: int, most: int) -> tuple[str, ...]:
        values = value if most > 1 and isinstance(value, list) else [value]
        if not fewest <= len(values) <= most:
            count = fewest if fewest == most else f"{fewest} to {most}"
            raise file_error(source, f"{part} needs a list of {count} colours, not {len(values)}.")
        found = []
        for each in values:
            if not (colour := read(_plain(each) if isinstance(each, str) else each)):
                raise file_error(source, f"{part} needs {expected}, not {quoted(each)}.")
            found.append(colour)
        return tuple(found)

    roles = {
        role: colours(role, table[role], *_COUNTS.get(role, (1, 1)))
        for role in _ROLES
        if role in table
    }
    games = _game_parts(table, source)
    return _Parts(roles, {part: colours(part, games[part], *_GAME_COUNTS) for part in games})


def _game_parts(table: Mapping[str, Any], source: str) -> dict[str, Any]:
    """Return what is set for games. Any name will do, since its game may not be installed."""
    inside = table.get("games", {})
    if not isinstance(inside, dict):
        raise file_error(source, "games must be a table, under a line that reads [games].")
    parts = {part: table[part] for part in _GAME_PARTS_OUTSIDE if part in table}
    for written, value in inside.items():
        part = clean(_plain(written))[:_LONGEST_PART]
        if part in _ROLES:
            raise file_error(source, f"{part} belongs to no one game. Move it above [games].")
        if part in parts:
            raise file_error(source, f"{part} is set twice. Remove one.")
        parts[part] = value
    return parts


def _plain(word: str) -> str:
    return word.strip().lower().replace("_", "-").replace(" ", "-")


def _hex(text: object) -> Colour | None:
    match = _HEX.fullmatch(text) if isinstance(text, str) else None
    return match and "#" + "".join(digit * (6 // len(match[1])) for digit in match[1])


def _basic(text: str) -> str | None:
    return text if text in BASIC_COLOURS else None


def _extended(number: object) -> str | None:
    return str(number) if isinstance(number, int) and len(BASIC_COLOURS) <= number < 256 else None


def _is_dark(colour: Colour) -> bool:
    return ink_on(colour) == "#ffffff"


def _palette(theme: _Theme) -> Palette:
    (roles, games), (basic_roles, basic_games) = theme.colours, theme.basic
    parts: dict[str, Any] = {
        role: colours if role in _COUNTS else colours[0] for role, colours in roles.items()
    }
    # Where two parts have one colour, the earlier one decides its stand-in.
    pairs = [(roles[role], basic_roles[role]) for role in _ROLES]
    after_seats = _ROLES.index("seats") + 1
    pairs[after_seats:after_seats] = [(games[part], basic_games.get(part, ())) for part in games]
    basic = tuple(
        (colour, BASIC_COLOURS.index(name))
        for colours, names in pairs
        for colour, name in zip(colours, cycle(names))
    )
    extended = {
        colour: int(number)
        for own, chosen in zip(theme.colours, theme.extended, strict=True)
        for part, numbers in chosen.items()
        for colour, number in zip(own.get(part, ()), numbers, strict=False)
    }
    parts |= {"games": games, "basic": basic, "extended": extended}
    return Palette(title=theme.title, dark=_is_dark(parts["background"]), **parts)
