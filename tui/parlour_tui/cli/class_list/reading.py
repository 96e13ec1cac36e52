"""The people of a list: which rows are people, and what is wrong with any of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from parlour.core.errors import FileError
from parlour.core.parsing import KB, file_error, read_text
from parlour.core.text import quoted
from parlour.files.disk import read_limited
from parlour.hall import NAME_LENGTH, Refused, check_name, fold
from parlour_tui.cli.class_list.columns import Columns, choose_columns
from parlour_tui.cli.class_list.names import from_username, is_namelike, spellings
from parlour_tui.cli.class_list.sheet import Row, Sheet, read_sheet
from parlour_tui.cli.class_list.words import Heading, heading_of, names_nobody

LIST_LIMIT = 256 * KB
MOST_NAMES = 2000

_MOST_PLAIN_TITLES = 3
_PERSONAL = (Heading.NUMBER, Heading.EMAIL)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass
class ClassList:
    """The names for a list's accounts, and what the host should know of how they were found."""

    lines: dict[str, int] = field(default_factory=dict)
    """Each name, with the line that it comes from."""
    guesses: list[str] = field(default_factory=list)
    """What may be wrong, and so needs the host's word before any account is made."""
    notes: list[str] = field(default_factory=list)
    """What was changed, and is not in doubt."""


def read_class_list(
    path: str, columns: Sequence[str] = (), encoding: str | None = None
) -> ClassList:
    """Return a name for each person in a file, or raise a `FileError` that has every faulty row."""
    data = read_limited(Path(path), LIST_LIMIT)
    if data.startswith(_WORKBOOKS):
        raise file_error(path, "this is a workbook or an archive. Save the sheet as CSV.")
    text, assumed = read_text(data, path, encoding)
    sheet = read_sheet(text, path, columns)
    _require_size(len(sheet.rows), path)
    chosen = choose_columns(sheet, columns, path)
    advice = [f"{note} --encoding names another." for note in assumed]
    found = ClassList(guesses=[*advice, *chosen.guesses])
    if len(sheet.titles) > _MOST_PLAIN_TITLES:
        found.guesses.append(f"All up to line {sheet.titles[-1].line} is taken for a title.")
    faults: list[str] = []
    folded: dict[str, int] = {}
    for row in chosen.rows:
        try:
            name = _read_row(row, chosen, sheet, found)
            if name and folded.setdefault(fold(name), row.line) != row.line:
                cause = f"{quoted(name)} is on line {folded[fold(name)]} too."
                raise Refused(f"{cause} Tell the two apart, as by a middle initial.")
        except Refused as error:
            faults.append(str(file_error(path, str(error), row.line)))
        else:
            if name:
                found.lines[name] = row.line
    if faults:
        raise FileError("\n".join([*faults, *advice]))
    _require_size(len(found.lines), path)
    return found


def _require_size(names: int, source: str) -> None:
    if not 0 < names <= MOST_NAMES:
        raise file_error(source, f"a list has 1 to {MOST_NAMES:,} names, and this has {names:,}.")


def _read_row(row: Row, columns: Columns, sheet: Sheet, found: ClassList) -> str | None:
    """Return a row's name, or None if it is nobody's, or raise `Refused`."""
    parts = [cell for number in columns.numbers if (cell := row.cell(number))]
    written = " ".join(parts)
    if not any(map(str.isalnum, written)):
        found.guesses.append(f"Line {row.line} has no name, and is left out.")
        return None
    is_heading = sheet.headings and all(map(heading_of, parts))
    if is_heading or names_nobody(written):
        found.guesses.append(f"Line {row.line}, {quoted(written)}, is left out as nobody's name.")
        return None
    if _is_odd(row, parts, columns, sheet):
        found.guesses.append(f"Line {row.line}, {quoted(written)}, may not be a person's name.")
    if columns.are_usernames or ("@" in written and " " not in written):
        parts = [from_username(written)]
        if parts != [written] and not any(note.startswith("Usernames") for note in found.notes):
            found.notes.append(f"Usernames such as {quoted(written)} become {quoted(parts[0])}.")
    whole, *shorter = spellings(parts)
    # Only a name is shortened, or whatever else a cell holds could be cut away unseen.
    choices = (whole, *shorter) if columns.are_usernames or is_namelike("".join(parts)) else ()
    name = next((each for each in choices if len(each) <= NAME_LENGTH[-1]), whole)
    if name != whole:
        found.notes.append(f"Line {row.line}: {quoted(written, 60)} is shortened to {name}.")
    try:
        if name.startswith("-"):
            raise Refused("A spreadsheet would take it for a formula.")
        return check_name(name)
    except Refused as error:
        raise Refused(f"{quoted(written)} cannot be a name. {error}") from None


def _is_odd(row: Row, parts: list[str], columns: Columns, sheet: Sheet) -> bool:
    """Whether a row lacks what people's rows have, as a title, a date or a total does."""
    if columns.are_usernames:
        return False
    words = next(spellings(parts)).split(".")
    has_number = any(word[:1].isdigit() for word in words)
    if len(parts) < len(columns.numbers) or has_number:
        return True
    # A gradebook puts its own rows first or last.
    if row not in (*columns.rows[:3], *columns.rows[-3:]):
        return False
    if len(parts) == 1 and any(heading_of(word) is Heading.OTHER for word in words):
        return True
    others = [each for each in columns.rows if each != row]
    if "," not in parts[0] and _most([("," in each.cell(columns.numbers[0])) for each in others]):
        return True
    headings = sheet.headings.cells if sheet.headings else []
    own = [n for n, cell in enumerate(headings) if heading_of(cell) in _PERSONAL]
    usual = [number for number in own if _most([each.cell(number) for each in others])]
    return bool(usual) and not any(map(row.cell, usual))


def _most(values: Sequence[object]) -> bool:
    return 2 * sum(map(bool, values)) > len(values)
