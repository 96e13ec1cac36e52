"""Telling a board's form by its content, since standard input has no name, and writing TOML."""

import re
from collections.abc import Mapping
from contextlib import suppress
from random import Random

import tomli_w

from parlour.core.errors import FileError
from parlour.core.parsing import (
    KB,
    file_error,
    parse_toml,
    read_text,
    require_version,
    require_within,
)
from parlour.core.text import counted
from parlour.games.ladders.board import Board
from parlour.games.ladders.checks import BoardError
from parlour.games.ladders.files.builder import BOARD_VERSION, BoardBuilder, BoardReading
from parlour.games.ladders.files.documents import read_document
from parlour.games.ladders.files.literals import parse_literals
from parlour.games.ladders.files.plain_text import read_plain_text
from parlour.games.ladders.game import Ladders
from parlour.games.ladders.movement import Movement

BOARD_LIMIT = 256 * KB

_OPENING_COMMENTS = re.compile(r"(?:\s++|(?:#|//)[^\n]*+|/\*(?s:.*?)\*/)*+")
_TOML_HEADER = re.compile(r"""(?m)^[ \t]*+\[\[?+ *+["']?[A-Za-z][\w. "'-]*+\]\]?[ \t]*+(?:#.*)?$""")
_TOML_KEY = re.compile(r"""(?m)^[ \t]*+["']?[\w.-]++["']?[ \t]*+=""")
_ASSIGNMENT = re.compile(r"=\s*+(?:new \w++|[\[{(])")
_YAML_LIST = re.compile(
    r"""(?m)^ *+- ++(?:\w++: ++\W?\w++\W? *+$|- \d|[\[{])|: *+(?:\{|\[[\s\d"'(\[{])"""
)
_YAML_MAP = re.compile(r""": *+\n ++["']?\d++["']?: """)


def parse_board(data: bytes, source: str, name: str = "", size: int | None = None) -> BoardReading:
    """Read a board in any form that Parlour knows, or raise `FileError`.

    `name` and `size` are for a file that gives none.
    """
    builder = _gather(data, source)
    builder.name, builder.size = builder.name or name, builder.size or size
    return builder.finish()


def check_board(reading: BoardReading, rules: Mapping[str, object]) -> Movement:
    """Return how tokens move on the board under `rules`.

    A fault of the board is a `FileError` with its line, and a fault of the rules a `RuleError`.
    """
    try:
        return Ladders.from_rules(2, {**rules, "board": reading.board}, Random()).movement
    except BoardError as error:
        raise reading.blame(error.fault) from None


def dump_board(board: Board) -> str:
    """Return the text of a board's TOML file."""
    return tomli_w.dumps({"version": BOARD_VERSION, **board.document()})


def describe_board(board: Board) -> str:
    """Return a few words on a board, for a list of them."""
    snakes, ladders = counted(len(board.snakes), "snake"), counted(len(board.ladders), "ladder")
    return f"{board.size} × {board.size}, {snakes}, {ladders}"


def _gather(data: bytes, source: str) -> BoardBuilder:
    require_within(data, BOARD_LIMIT, source)
    builder = BoardBuilder(source)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise builder.error("this is a workbook or an archive. Save the sheet as CSV.")
    text, notes = read_text(data, source)
    for note in notes:
        builder.note(note)
    body = _OPENING_COMMENTS.sub("", text, count=1)
    if not body:
        raise builder.error("the file is empty.")
    is_literal = body[0] in "{[" and not _TOML_HEADER.match(body)
    if (document := (parse_literals if is_literal else _parse)(text, source)) is None:
        read_plain_text(text, builder)
    else:
        read_document(document, text, builder)
    return builder


def _parse(text: str, source: str) -> object:
    """Return the data in TOML, code or YAML, or None for plain text, which may resemble them."""
    rest = re.sub("#.*", "", _TOML_HEADER.sub("", text))
    try:
        document = parse_toml(text, source)
    except FileError:
        is_code = _ASSIGNMENT.search(rest) and not _TOML_HEADER.search(text)
        if is_code or (_YAML_LIST.search(rest) and not _TOML_KEY.search(text)):
            return parse_literals(text, source)
        if _TOML_KEY.search(text) and (re.search(r"[\[\]{}]", rest) or rest.count('"') % 2):
            raise
        with suppress(FileError):  # Plain text may have indented lines such as "3: 22" too.
            return parse_literals(text, source) if _YAML_MAP.search(rest) else None
        return None
    if {"seats", "log"} <= document.keys():
        raise file_error(source, "this is a saved game, not a board. Open it with `parlour load`.")
    require_version(document.pop("version", 1), BOARD_VERSION, source)
    return document
