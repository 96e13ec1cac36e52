"""Telling a board's form by its content, since standard input has no name, and writing TOML."""

import re
from collections.abc import Mapping
from pathlib import Path
from random import Random

import tomli_w

from parlour.core.errors import FileError
from parlour.files import disk
from parlour.files.disk import AnyPath
from parlour.games.ladders.board import Board
from parlour.games.ladders.checks import BoardError
from parlour.games.ladders.game import Ladders
from parlour.games.ladders.movement import Movement
from parlour.store.board_files.documents import read_document, read_json
from parlour.store.board_files.draft import BOARD_VERSION, BoardReading, Draft
from parlour.store.board_files.sheets import read_sheet

BOARD_LIMIT = 256 * disk.KB

_FENCE = re.compile(r"(?m)^```\w*+[ \t]*+$")
_OPENING_COMMENTS = re.compile(r"(?:\s++|(?:#|//)[^\n]*+|/\*(?s:.*?)\*/)*+")
_TOML_HEADER = re.compile(r"""(?m)^[ \t]*+\[\[?+ *+["']?[A-Za-z][\w. "'-]*+\]\]?[ \t]*+(?:#.*)?$""")
_TOML_KEY = re.compile(r"""(?m)^[ \t]*+["']?[\w.-]++["']?[ \t]*+=""")
_SAVE_MARK = re.compile(
    r"(?m)^[ \t]*+(?:\[\[?(?:log|seats|rules)[\].]|(?:seats|preset)[ \t]*+=)|\A# A game saved by"
)


def read_board(path: AnyPath, size: int | None = None) -> BoardReading:
    """Read a board file, or raise `FileError`. `size` is for a file that gives none."""
    draft = _gather(disk.read_limited(path, BOARD_LIMIT), str(path))
    draft.name, draft.size = draft.name or Path(path).stem, draft.size or size
    return draft.finish()


def parse_board(data: bytes, source: str) -> BoardReading:
    """Read a board in any form that Parlour knows, or raise `FileError`."""
    return _gather(data, source).finish()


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


def looks_like_save(data: bytes) -> bool:
    """Whether `data` is meant as a saved game and not as a board, even if it is damaged."""
    try:
        return bool(_SAVE_MARK.search(disk.decode(data, "")))
    except FileError:
        return bool(_SAVE_MARK.search(data.decode(errors="replace")))


def _gather(data: bytes, source: str) -> Draft:
    disk.require_within(data, BOARD_LIMIT, source)
    draft = Draft(source)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise draft.error("this is a workbook or an archive. Save the sheet as CSV.")
    text = _FENCE.sub("", disk.decode(data, source))
    body = _OPENING_COMMENTS.sub("", text, count=1)
    if not body:
        raise draft.error("the file is empty.")
    if body[0] in "{[" and not _TOML_HEADER.match(body):
        read_json(text, draft)
    elif _TOML_HEADER.search(text) or _TOML_KEY.search(text):
        _read_toml(text, draft)
    else:
        read_sheet(text, draft)
    return draft


def _read_toml(text: str, draft: Draft) -> None:
    try:
        document = disk.parse_toml(text, draft.source)
    except FileError:
        # Plain text may have "size = 12" or "[snakes]" too. Other brackets mean broken TOML.
        rest = re.sub("#.*", "", _TOML_HEADER.sub("", text))
        if re.search(r"[\[\]{}]", rest) or rest.count('"') % 2:
            raise
        read_sheet(text, draft)
        return
    if {"seats", "log"} <= document.keys():
        raise draft.error("this is a saved game, not a board. Open it with `parlour load`.")
    disk.require_version(document.pop("version", 1), BOARD_VERSION, draft.source)
    read_document(document, text, draft)
