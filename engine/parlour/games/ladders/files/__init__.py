"""Snake & Ladder boards as files: Parlour's own TOML, and the forms that people find elsewhere."""

from parlour.core.listing import BoardFormat
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.files.builder import BoardReading
from parlour.games.ladders.files.formats import (
    BOARD_LIMIT,
    check_board,
    describe_board,
    dump_board,
    parse_board,
)
from parlour.games.ladders.setup import RANDOM

__all__ = ["BOARD_LIMIT", "FORMAT", "BoardReading", "check_board", "dump_board", "parse_board"]

FORMAT = BoardFormat(
    parse=parse_board,
    check=check_board,
    dump=dump_board,
    describe=describe_board,
    built_in=(RANDOM, *BUILT_IN),
)
