"""Fuzz a reader, with atheris installed: python -m tests.files.fuzz board|save CORPUS [FLAGS]

CORPUS is a folder of samples, which grows. FLAGS are libFuzzer's, such as -max_total_time=180.
"""

import sys

import atheris

with atheris.instrument_imports(include=["parlour", "tomllib", "yaml"]):
    from parlour import FileError
    from parlour.files.saves import dump_match, parse_match
    from parlour.games.ladders.files import check_board, dump_board, parse_board


def board(data):
    reading = parse_board(data, "f")
    check_board(reading, {})
    return lambda: parse_board(dump_board(reading.board).encode(), "f").board == reading.board


def save(data):
    match = parse_match(data, "f")
    return lambda: parse_match(dump_match(match).encode(), "f").moves == match.moves


READER = {"board": board, "save": save}[sys.argv.pop(1)]


def attempt(data):
    """A file is refused in one short line, or else it can be written and read back."""
    try:
        comes_back = READER(data)
    except FileError as error:
        if "\n" in str(error) or len(str(error)) > 600:
            raise
    else:
        assert comes_back()


atheris.Setup(sys.argv, attempt)
atheris.Fuzz()
