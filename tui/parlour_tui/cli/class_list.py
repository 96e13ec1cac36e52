"""Reading a class list, as a spreadsheet saves it, into names for accounts."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from parlour.core.parsing import KB, decode, file_error
from parlour.core.text import quoted
from parlour.files.disk import read_limited
from parlour.hall import Refused, check_name, fold

LIST_LIMIT = 256 * KB
MOST_NAMES = 2000

# The first of these for which every column is there gives the name.
_HEADINGS = (
    ("username|user|login|account|handle|nickname",),
    ("first(name)?|given(name)?|forename", "last(name)?|surname|family(name)?"),
    ("(full|student|pupil|player|member|display)?names?|(student|pupil|player|member)s?",),
    ("first(name)?|given(name)?|forename",),
)
_Row = tuple[int, list[str]]


def read_class_list(path: str) -> list[str]:
    """Return a name for each person in a file, or raise `FileError`."""
    rows = list(_rows(decode(read_limited(Path(path), LIST_LIMIT), path), path))
    # A title may stand above the headings.
    for place, (_, cells) in enumerate(rows[:3]):
        if columns := _columns(cells):
            rows = rows[place + 1 :]
            break
    else:
        columns = sorted({n for _, cells in rows for n, cell in enumerate(cells) if cell})
        if len(columns) > 1:
            cause = "no column is headed Name, Username, or First name and Last name."
            raise file_error(path, f"{cause} Add such a heading as the first row.")
    if not 0 < len(rows) <= MOST_NAMES:
        raise file_error(path, f"a list has 1 to {MOST_NAMES:,} names, and this has {len(rows):,}.")
    lines: dict[str, int] = {}
    names = []
    for line, cells in rows:
        written = " ".join(cells[column] for column in columns if column < len(cells))
        try:
            names.append(name := check_name(_account_name(written)))
        except Refused as error:
            cause = f"{quoted(written)} cannot be a name. {error}"
            raise file_error(
                path, f"{cause} Change it, or add a column headed Username.", line
            ) from None
        if lines.setdefault(fold(name), line) != line:
            cause = f"{quoted(name)} is on line {lines[fold(name)]} too."
            raise file_error(path, f"{cause} Tell the two apart, as by a middle initial.", line)
    return names


def _account_name(written: str) -> str:
    """Join a person's names with dots.

    >>> _account_name("O'Neill,  Mary Jane"), _account_name("Tom B.")
    ('Mary.Jane.ONeill', 'Tom.B.')
    """
    surname, _, given = re.sub("['’]", "", written).partition(",")
    return re.sub(r"\.?\s+", ".", f"{given} {surname}".strip())


def _columns(cells: Sequence[str]) -> list[int]:
    words = [re.sub(r"[\W_]", "", cell.casefold()) for cell in cells]
    for patterns in _HEADINGS:
        found = [[n for n, word in enumerate(words) if re.fullmatch(p, word)] for p in patterns]
        if all(found):
            return [places[0] for places in found]
    return []


def _rows(text: str, source: str) -> Iterator[_Row]:
    """Yield the rows that hold anything, with their lines."""
    opening = "".join(re.sub(r'"[^"]*"', "", text).strip().splitlines()[:3])
    delimiter = max("\t;,", key=opening.count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not cells[0].startswith("sep="):
                yield reader.line_num, cells
    except csv.Error as error:
        raise file_error(source, f"this is not CSV: {error}.", reader.line_num) from None
