"""Which columns of a list give its names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from parlour.core.parsing import file_error
from parlour.core.text import listed, quoted
from parlour_tui.cli.class_list.names import is_namelike, is_unspaced_script
from parlour_tui.cli.class_list.sheet import Row, Sheet
from parlour_tui.cli.class_list.words import Heading, bare, heading_of

# The first of these for which every column is there gives the name.
_CHOICES = (
    (Heading.USERNAME,),
    (Heading.GIVEN, Heading.FAMILY),
    (Heading.NAME, Heading.FAMILY),
    (Heading.GIVEN, Heading.NAME),
    (Heading.FULL,),
    (Heading.NAME,),
    (Heading.GIVEN,),
    (Heading.FAMILY,),
    (Heading.EMAIL,),
)
_ADVICE = "--column names the columns."
_Found = dict[Heading | None, list[int]]


@dataclass(frozen=True)
class Columns:
    """The columns that give a name, in its order, and the rows to take them from."""

    numbers: list[int]
    rows: list[Row]
    are_usernames: bool = False
    guesses: Sequence[str] = ()


def choose_columns(sheet: Sheet, wanted: Sequence[str], source: str) -> Columns:
    """Return the `wanted` columns, or else those that the headings or the cells point to."""
    if wanted:
        columns = _named(sheet, wanted, source)
    else:
        columns = _by_headings(sheet) or _by_cells(sheet, source)
    if sheet.headings:
        return _mend_commas(columns, sheet.headings)
    first, *others = columns.rows
    line = f"Line {first.line}, {quoted(' '.join(first.cells))},"
    cell = first.cell(columns.numbers[0])
    if not _is_like_the_others(first, others, cell):
        guess = f"{line} is taken for a heading."
        return replace(columns, rows=others, guesses=[*columns.guesses, guess])
    if " " not in cell and not cell.isascii():  # It may be any language's word for a name.
        return replace(columns, guesses=[*columns.guesses, f"{line} may be a heading."])
    return columns


def _named(sheet: Sheet, wanted: Sequence[str], source: str) -> Columns:
    cells = (sheet.headings or sheet.rows[0]).cells
    places = {str(number + 1): number for number in range(sheet.width)}
    places |= {bare(cell): number for number, cell in reversed(list(enumerate(cells))) if cell}
    for heading in wanted:
        if bare(heading) not in places:
            found = listed(map(quoted, list(filter(None, cells))[:12]))
            raise file_error(source, f"no column is headed {quoted(heading)}. It has {found}.")
    numbers = [places[bare(heading)] for heading in wanted]
    is_login = len(wanted) == 1 and not any(" " in cell for cell in sheet.column(numbers[0]))
    return Columns(numbers, sheet.rows, are_usernames=is_login)


def _by_headings(sheet: Sheet) -> Columns | None:
    if sheet.headings is None:
        return None
    found: _Found = {}
    for number, cell in enumerate(sheet.headings.cells):
        # A column headed Student may hold numbers, and one headed Username nothing.
        if any(char.isalpha() for each in sheet.column(number) for char in each) or (
            heading_of(cell) is Heading.USERNAME and sheet.column(number)
        ):
            found.setdefault(heading_of(cell), []).append(number)
    choice = next((each for each in _CHOICES if all(part in found for part in each)), None)
    if choice is None:
        return None
    if len(choice) > 1 and Heading.NAME in choice and _has_both(sheet, choice, found):
        choice = (Heading.NAME,)
    columns = Columns(
        [found[part][0] for part in choice],
        sheet.rows,
        are_usernames=choice[0] in (Heading.USERNAME, Heading.EMAIL),
    )
    if any(_doubts(sheet, choice, found)):
        chosen = listed(quoted(sheet.headings.cell(number)) for number in columns.numbers)
        return replace(columns, guesses=[f"The names are taken from {chosen} alone. {_ADVICE}"])
    return columns


def _has_both(sheet: Sheet, choice: Sequence[Heading], found: _Found) -> bool:
    """Whether the column headed Name holds whole names, beside one of surnames or given names."""
    name, part = found[Heading.NAME][0], next(found[h][0] for h in choice if h is not Heading.NAME)
    rows = [row for row in sheet.rows if row.cell(name) and row.cell(part)]
    return all(
        {*row.cell(part).split()} < {*row.cell(name).replace(",", " ").split()} for row in rows
    )


def _doubts(sheet: Sheet, choice: Sequence[Heading], found: _Found) -> Iterator[bool]:
    yield choice[0] in (Heading.FAMILY, Heading.EMAIL)
    yield any(sheet.column(n) != sheet.column(found[h][0]) for h in choice for n in found[h])
    if len(choice) == 1 and choice[0] is not Heading.USERNAME:
        headings = sheet.headings.cells if sheet.headings else []
        yield Heading.FAMILY in map(heading_of, headings) and Heading.FAMILY not in found
        # These may be first names, with the rest under a heading that is not known.
        names = sheet.column(found[choice[0]][0])
        is_short = 2 * sum(" " in name or is_unspaced_script(name) for name in names) <= len(names)
        kinds = (None, Heading.FULL, Heading.NAME, Heading.GIVEN, Heading.FAMILY)
        others = [number for kind in kinds for number in found.get(kind, ())]
        yield is_short and any(_holds_names(sheet, n) for n in others if n != found[choice[0]][0])


def _by_cells(sheet: Sheet, source: str) -> Columns:
    filled = [number for number in range(sheet.width) if sheet.column(number)]
    if len(filled) == 1 and not sheet.headings:
        return Columns(filled, sheet.rows)
    numbers = [number for number in filled if _holds_names(sheet, number)][:2]
    if not numbers:
        raise file_error(source, f"no column is headed Name, or seems to hold names. {_ADVICE}")
    if all(" " in cell for cell in sheet.column(numbers[0])[1:]):
        del numbers[1:]
    which = f"column{'s' if numbers[1:] else ''} {listed(number + 1 for number in numbers)}"
    guess = f"No column is headed Name, so the names are taken from {which}. {_ADVICE}"
    return Columns(numbers, sheet.rows, guesses=[guess])


def _holds_names(sheet: Sheet, number: int) -> bool:
    cells = sheet.column(number)
    return 2 * len(set(filter(is_namelike, cells))) > len(cells)


def _is_like_the_others(first: Row, others: list[Row], name: str) -> bool:
    """Whether the first row of a list without known headings looks like one more person."""
    if any(map(heading_of, name.split())) or name.endswith(":"):
        return False
    if not others:
        return True
    return all(
        _shape(first.cell(number)) in {_shape(row.cell(number)) for row in others}
        for number in range(len(first.cells))
    )


def _shape(cell: str) -> tuple[bool, ...]:
    has_digits = any(map(str.isdigit, cell))
    return " " in cell, "@" in cell, has_digits, cell.rpartition(" ")[2][:1].isupper()


def _mend_commas(columns: Columns, headings: Row) -> Columns:
    """Put together again each "Quill, Ada" that was saved without its quotes."""
    width, number = len(headings.cells), columns.numbers[0]
    is_whole_name = len(columns.numbers) == 1 and not columns.are_usernames
    rows, lines = [], []
    for row in columns.rows:
        cells = row.cells
        is_cut = is_whole_name and len(cells) > width and is_namelike(row.cell(number + 1))
        if is_cut:
            cells = [*cells[:number], ", ".join(cells[number : number + 2]), *cells[number + 2 :]]
        if is_cut or any(cells[width:]):
            lines.append(row.line)
        rows.append(Row(row.line, cells))
    if not lines:
        return columns
    guess = f"From line {lines[0]} on, some rows have more cells than there are headings."
    return replace(columns, rows=rows, guesses=[*columns.guesses, guess])
