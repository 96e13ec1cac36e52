"""Telling a record's format and game by its content."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pkgutil import resolve_name

from parlour.core import sgf
from parlour.core.errors import RuleError
from parlour.core.listing import Listing
from parlour.core.preset import Preset
from parlour.core.record import GAME_LIMIT, Format, RecordError
from parlour.core.text import listed
from parlour.files.replaying import replay
from parlour.games import catalog


def formats_of(listing: Listing) -> tuple[Format, ...]:
    """Return the formats that a game offers."""
    return resolve_name(listing.formats) if listing.formats else ()


def marked_formats(text: str) -> list[Format]:
    """Return the formats that a text looks like, among those that say which game they are of."""
    start = text[:GAME_LIMIT]
    return [form for form in _all_formats() if not form.is_bare and form.recognises(start)]


def choose_format(text: str, wanted: Preset | None, is_save: bool, game: int = 1) -> Format | None:
    """Return a file's format, or None to have it read as a save, or raise `RecordError`."""
    start, marked = text[:GAME_LIMIT], marked_formats(text)
    if not marked and is_save:
        return None
    bare = [form for form in _all_formats() if form.is_bare and form.recognises(start)]
    if not (marked or bare) and (other := sgf.game_of(start)):
        raise RecordError(f"This is an SGF record of {other}, which Parlour does not read.")
    if wanted:
        return _format_for(wanted, marked, bare)
    if len(marked) == 1:
        return marked[0]
    if not (marked or bare) and ("=" in start.partition("\n")[0] or not start.strip()):
        return None
    presets = dict.fromkeys(form.preset for form in marked or _all_formats())
    tried = (_format_for(catalog.find_preset(name), marked, bare) for name in presets)
    working = [form for form in tried if _opens(form, text, game)]
    if marked and len(working) < 2:
        return (working or marked)[0]
    if working:
        options = listed((f"--preset {form.preset}" for form in working), "or")
        raise RecordError(f"The text does not say which game it is. Add {options}.")
    if "=" in start:
        return None
    names = listed(sorted({form.name.upper() for form in _all_formats() if not form.is_bare}), "or")
    raise RecordError(
        f"This is not a saved game, nor a record in {names}, nor a list of any game's legal moves."
        " If it is meant as such a list, name its game with --preset to see the move at fault."
    )


def format_of_game(text: str, form: Format, wanted: Preset | None) -> Format:
    """Return the format of one game of a file, since PGN and SGF may mix games of several kinds."""
    marked = [each for each in marked_formats(text) if each.split is form.split]
    if (
        form.is_bare
        or form in marked
        or len(marked) != 1
        or not text.lstrip().startswith(("[", "("))
    ):
        return form
    return _format_for(wanted, marked, []) if wanted else marked[0]


def _all_formats() -> Iterator[Format]:
    return (form for listing in catalog.listings() for form in formats_of(listing))


def _format_for(wanted: Preset, marked: list[Format], bare: list[Format]) -> Format:
    own = [form for form in _all_formats() if form.preset == wanted.name]
    if fitting := [form for form in (*marked, *bare) if form in own]:
        return fitting[0]
    if marked:
        title = catalog.find_preset(marked[0].preset).title
        raise RecordError(f"This is a record of {title}, not of {wanted.title}.")
    if not own:
        raise RecordError(f"This is not a saved game, and {wanted.title} opens only from a save.")
    return own[-1]  # The plainest reader can best say what is wrong with the text.


def _opens(form: Format, text: str, game: int) -> bool:
    with suppress(RecordError, RuleError):
        for part in islice(form.split(text), game - 1, game):
            return bool(replay(form, part).match.ply)
    return False
