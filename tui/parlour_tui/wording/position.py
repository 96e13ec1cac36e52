"""A position in words: the whole of it, a row, a column or a cell."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from parlour.core.grid import Grid, Square
from parlour.core.text import listed, quoted
from parlour.hall import Refused, TableView
from parlour_tui.wording.speech import sentence


def board(view: TableView, wanted: str = "") -> list[str]:
    """Say where everything is, kind by kind, or only what has the `wanted` words."""
    if not view.game.grids(view.state, view.names):
        return diagram(view)

    def tell(grid: Grid) -> list[str]:
        if _is_stacked(grid):
            stacks = (_stack(each) for each in _columns(grid) if any(s.words for s in each))
            return [each for each in stacks if wanted.lower() in each.lower()] or ["Nothing"]
        places = defaultdict(list)
        for square in _filled(square for row in grid.squares for square in row):
            places[square.words].append(square.name)
        kinds = sorted(words for words in places if wanted.lower() in words.lower())
        return [f"{words} on {listed(places[words])}" for words in kinds] or ["Nothing"]

    return _of_each_grid(view, tell, "", has_titles=not wanted)


def row(view: TableView, label: str) -> list[str]:
    """Say what is in a row. Rows without labels count from the bottom, as a stack grows."""

    def tell(grid: Grid) -> list[str]:
        rows = grid.squares if grid.rows else grid.squares[::-1]
        if (found := _pick(rows, grid.rows, label)) is None:
            return []
        return [f"Row {label}: {_contents(found, 'in column' if _is_stacked(grid) else 'on')}"]

    return _of_each_grid(view, tell, f"There is no row {quoted(label)}.")


def column(view: TableView, label: str) -> list[str]:
    """Say what is in a column."""

    def tell(grid: Grid) -> list[str]:
        if (found := _pick(_columns(grid), grid.columns, label)) is None:
            return []
        return [_stack(found) if _is_stacked(grid) else f"Column {label}: {_contents(found, 'on')}"]

    return _of_each_grid(view, tell, f"There is no column {quoted(label)}.")


def cell(view: TableView, name: str) -> list[str]:
    """Say what is on the cell that moves call `name`."""

    def tell(grid: Grid) -> list[str]:
        found = [each for row in grid.squares[::-1] for each in row if each.name == name.lower()]
        if len(found) > 1:
            return [_stack(found)]
        return [f"{square.name}: {square.words or 'empty'}" for square in found]

    return _of_each_grid(view, tell, f"There is no cell {quoted(name)}.")


def diagram(view: TableView) -> list[str]:
    """Draw the position, for eyes or a braille display."""
    return list(view.game.diagram(view.state, view.names)) or ["This game has no board to show."]


def _of_each_grid(
    view: TableView, tell: Callable[[Grid], list[str]], lack: str, *, has_titles: bool = False
) -> list[str]:
    grids, lines = view.game.grids(view.state, view.names), []
    for grid in grids:
        if told := tell(grid):
            lines += [grid.title] if grid.title and (has_titles or len(grids) > 1) else []
            lines += told
    if not lines:
        raise Refused(lack)
    return [sentence(line) for line in lines]


def _pick(
    lines: Sequence[Sequence[Square]], labels: Sequence[str], label: str
) -> Sequence[Square] | None:
    numbered = {str(number): line for number, line in enumerate(lines, 1)}
    return (numbered | dict(zip(labels, lines, strict=False))).get(label.lower())


def _columns(grid: Grid) -> list[Sequence[Square]]:
    """Return each column, from the bottom."""
    return list(zip(*grid.squares[::-1], strict=True))


def _is_stacked(grid: Grid) -> bool:
    """Whether a move names a whole column, into which pieces fall."""
    names = {square.name for square in _columns(grid)[0]}
    return len(grid.squares) > 1 and len(names) == 1 and "" not in names


def _stack(squares: Sequence[Square]) -> str:
    name, pieces = squares[0].name, [square.words for square in _filled(squares)]
    if not pieces:
        return f"Column {name}: empty"
    full = ". It is full" if len(pieces) == len(squares) else ""
    return f"Column {name}, from the bottom: {', '.join(pieces)}{full}"


def _contents(squares: Iterable[Square], link: str) -> str:
    return ", ".join(f"{each.words} {link} {each.name}" for each in _filled(squares)) or "empty"


def _filled(squares: Iterable[Square]) -> Iterator[Square]:
    return (square for square in squares if square.words)
