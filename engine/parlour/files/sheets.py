"""Writing rows as CSV that a spreadsheet opens as they are meant."""

import csv
import io
import re
from collections.abc import Iterable

_LOOKS_LIKE_A_VALUE = re.compile(
    r"(?i)true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ./-]*"
)
_MARK = "\ufeff"
"""Without it, a spreadsheet may take UTF-8 for a code page, and garble names."""


def write_sheet(rows: Iterable[Iterable[object]]) -> str:
    """Return rows as CSV. Give numbers and dates as such, since all text is kept as text."""
    sheet = io.StringIO()
    csv.writer(sheet, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text if (text := sheet.getvalue()).isascii() else _MARK + text


def _cell(value: object) -> object:
    """Put an apostrophe before text that would be taken for a formula, a number or a date.

    >>> [_cell(each) for each in ("alice2", "-ann", "007", "=1+1", "May-5", -3, 2.0)]
    ['alice2', "'-ann", "'007", "'=1+1", "'May-5", -3, '2']
    """
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, str) and value:
        is_safe = value[0].isalpha() and not _LOOKS_LIKE_A_VALUE.fullmatch(value)
        return value if is_safe else f"'{value}"
    return value
