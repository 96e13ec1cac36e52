"""What runs in another process to read a player's file: see `Compute.read`."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from parlour.core.listing import BoardFormat
from parlour.core.match import Match
from parlour.core.parsing import decode, require_within
from parlour.files.saves import (
    SAVE_LIMIT,
    SaveHeading,
    describe_match,
    dump_match,
    looks_like_save,
    parse_match,
)
from parlour.games.catalog import LISTINGS


@dataclass(frozen=True, slots=True)
class SaveText:
    """A match as it is kept."""

    heading: SaveHeading
    text: str


def write_save(match: Match[Any], source: str) -> SaveText:
    """Return a match as a save, unless that would be too long to load again."""
    text = dump_match(match)
    require_within(text.encode(), SAVE_LIMIT, source)
    return SaveText(describe_match(match), text)


def read_upload(data: bytes, source: str, rules: Mapping[str, object]) -> SaveText | Any:
    """Return a game as a save, or else the reading of a board that plays under `rules`."""
    if not looks_like_save(data):
        return read_board(data, source, rules)
    match = parse_match(data, source)
    if match.id not in decode(data, source):
        # The file gives no id, and a random one would make each upload of it another game.
        match.id = ""
        match.id = hashlib.blake2b(dump_match(match).encode(), digest_size=8).hexdigest()
    return write_save(match, source)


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
