"""What runs in another process to read a player's file: see `Compute.read`."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any

from parlour.core.listing import BoardFormat
from parlour.core.match import Match
from parlour.core.parsing import decode, read_text, require_within
from parlour.files.records import looks_like_match, open_match
from parlour.files.saves import SAVE_LIMIT, SaveHeading, describe_match, describe_save, dump_match
from parlour.games.catalog import LISTINGS


@dataclass(frozen=True, slots=True)
class SaveText:
    """A match as it is kept."""

    heading: SaveHeading
    text: str
    notes: tuple[str, ...] = ()
    """What was assumed or passed over in reading it from another format."""


def write_save(match: Match[Any], source: str) -> SaveText:
    """Return a match as a save, unless that would be too long to load again."""
    text = dump_match(match)
    require_within(text.encode(), SAVE_LIMIT, source)
    return SaveText(describe_match(match), text)


def read_upload(
    data: bytes,
    source: str,
    rules: Mapping[str, object],
    preset: str | None,
    game: int | None,
    encoding: str | None = None,
) -> SaveText | Any:
    """Return a game as a save, or else the reading of a board that plays under `rules`."""
    if encoding:  # The mark of UTF-8 then overrules whatever the text itself declares.
        data = read_text(data, source, encoding).text.encode("utf-8-sig", "replace")
    if not (preset or game or looks_like_match(data)):
        return read_board(data, source, rules)
    match, notes = open_match(data, source, preset, game)
    if match.id not in decode(data, source):
        # The file gives no id, and a random one would make each upload of it another game.
        match.id = ""
        match.id = hashlib.blake2b(dump_match(match).encode(), digest_size=8).hexdigest()
    return replace(write_save(match, source), notes=notes)


def read_heading(data: bytes, source: str) -> SaveHeading:
    """Say what a save or a record holds. Only a record has to be replayed for that."""
    if source.lower().endswith(".toml"):
        return describe_save(data, source)
    return describe_match(open_match(data, source).match)


def read_board(data: bytes, source: str, rules: Mapping[str, object] | None, name: str = "") -> Any:
    """Return the reading of a board, which must play under `rules` if they are given."""
    form = board_format()
    reading = form.parse(data, source, name)
    if rules is not None:
        form.check(reading, rules)
    return reading


def board_format() -> BoardFormat:
    """Return the format of players' boards. They are all of the first game that names one."""
    name = next(listing.board_format for listing in LISTINGS if listing.board_format)
    form: BoardFormat = resolve_name(name)
    return form
