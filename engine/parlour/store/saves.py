"""Where programs have always found these. They live in `parlour.files.saves`."""

from parlour.files.saves import (
    SAVE_LIMIT,
    describe_save,
    dump_match,
    load_match,
    parse_match,
    save_match,
)

__all__ = ["SAVE_LIMIT", "describe_save", "dump_match", "load_match", "parse_match", "save_match"]
