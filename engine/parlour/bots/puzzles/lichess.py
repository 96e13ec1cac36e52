"""lichess's file of chess puzzles, which is CSV with millions of rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TextIO

from parlour.bots.puzzles.puzzle import Puzzle, difficulty_of
from parlour.core.errors import ParlourError
from parlour.core.parsing import file_error

COLUMNS = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes"

_LONGEST_ROW = 2000
_MOVE = "[a-h][1-8][a-h][1-8][qrbn]?"
_FIELDS = (
    ("id", 0, re.compile("[A-Za-z0-9]{1,12}")),
    ("FEN", 1, re.compile("([KQRBNPkqrbnp1-8]{1,8}/?){8} [wb][-A-Za-z0-9 ]{0,24}")),
    ("list of moves", 2, re.compile(f"{_MOVE} {_MOVE}( {_MOVE} {_MOVE})*")),
    ("rating", 3, re.compile("[1-9][0-9]{0,3}")),
    ("list of themes", 7, re.compile("[A-Za-z0-9 ]*")),
)
_NEW_WORD = re.compile("(?<=[a-z])(?=[A-Z0-9])")


def read_rows(file: TextIO, source: str) -> Iterator[Puzzle | str]:
    """Yield each row's puzzle, or what is wrong with it. Raises `FileError` for any other file.

    Moves are checked only for their form, since playing them all would take hours.
    """
    is_known = False
    for number, line in enumerate(iter(lambda: file.readline(_LONGEST_ROW), ""), 1):
        if len(line) == _LONGEST_ROW or "\0" in line:
            raise file_error(source, f"line {number} is no row of CSV. Unpack a .zst file first.")
        row = [each.strip() for each in next(csv.reader([line]), [])]
        if not any(row) or row[0] == "PuzzleId":
            continue
        found = _read_row(row + [""] * 8)
        if isinstance(found, str) and not is_known:
            raise file_error(source, f"line {number} {found}. The columns must be {COLUMNS}.")
        is_known = True
        yield f"line {number} {found}" if isinstance(found, str) else found


def played_through(puzzle: Puzzle) -> Puzzle | None:
    """Return an imported puzzle with its moves as logs spell them, or None if one is illegal."""
    try:
        match = replace(puzzle, moves=()).start()
        for move in (*puzzle.moves, *puzzle.solution):
            match.play(move)
    except ParlourError:
        return None
    return replace(puzzle, moves=match.moves[:1], solution=match.moves[1:])


def _read_row(row: list[str]) -> Puzzle | str:
    for name, column, form in _FIELDS:
        if not form.fullmatch(row[column]):
            return f"has no {name} in column {column + 1}"
    (first, *solution), rating = row[2].split(), int(row[3])
    return Puzzle(
        "chess",
        difficulty_of(rating),
        (first,),
        tuple(solution),
        rating=rating,
        rules={"fen": row[1]},
        themes=tuple(map(_in_words, row[7].split())),
        given_name=f"lichess-{row[0]}",
    )


@lru_cache(maxsize=256)
def _in_words(theme: str) -> str:
    return _NEW_WORD.sub(" ", theme).lower()
