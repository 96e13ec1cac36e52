"""Snake & Ladder boards as files: Parlour's own TOML, and the forms that people find elsewhere."""

from parlour.store.board_files.draft import BoardReading
from parlour.store.board_files.formats import (
    BOARD_LIMIT,
    check_board,
    dump_board,
    looks_like_save,
    parse_board,
    read_board,
)

__all__ = [
    "BOARD_LIMIT",
    "BoardReading",
    "check_board",
    "dump_board",
    "looks_like_save",
    "parse_board",
    "read_board",
]
