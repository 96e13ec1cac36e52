"""A list of rows in columns, each standing for a value."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets.option_list import Option

from parlour_tui.drawing.lettering import pad, wrap
from parlour_tui.textual_private.option_list import PatchedOptionList
from parlour_tui.widgets.styled_app import is_narrow

T = TypeVar("T")
V = TypeVar("V", covariant=True)


@dataclass(frozen=True, slots=True)
class Row(Generic[V]):
    """Cells of plain text. A row with no value is a heading or a remark, and cannot be chosen."""

    cells: tuple[str, ...]
    value: V | None = None
    is_bold: bool = False


class RowList(PatchedOptionList, Generic[T]):
    """A list in columns of the given `widths`. Those of width 0 share what is left.

    Where a narrow screen would cut a cell short, each row's first cell stands over the rest.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k,w", "cursor_up"),
        Binding("j,s", "cursor_down"),
        Binding("space", "select"),
    ]

    def __init__(self, *widths: int, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self._widths = widths or (0,)
        self._rows: list[Row[T]] = []
        self._laid_out_for = 0

    @property
    def chosen(self) -> T | None:
        """The value under the cursor."""
        return None if self.highlighted is None else self._rows[self.highlighted].value

    def show(self, rows: Sequence[Row[T]]) -> None:
        """Replace the rows. The cursor stays with its value, or else near where it was."""
        if list(rows) != self._rows:
            chosen, place, self._rows = self.chosen, self.highlighted or 0, list(rows)
            self._lay_out(chosen, place)

    def on_resize(self) -> None:
        if self.size.width != self._laid_out_for:
            self._lay_out(self.chosen, self.highlighted or 0)

    def _lay_out(self, chosen: T | None, place: int) -> None:
        self._laid_out_for = self.size.width
        # One column is left free, for the scroll bar.
        spare = self.size.width - 2 - sum(self._widths) - (len(self._widths) - 1)
        widths = [each or max(spare // self._widths.count(0), 1) for each in self._widths]
        is_stacked = (
            bool(self.size.width)
            and is_narrow(*self.app.size)
            and any(
                cell_len(cell) > width
                for row in self._rows
                for cell, width in zip(row.cells, widths, strict=False)
                if row.cells[1:]
            )
        )
        self.set_options(
            Option(
                Content.styled(
                    _stacked(row, self.size.width - 3)
                    if is_stacked or len(row.cells) == 1
                    else " " + " ".join(map(pad, row.cells, widths)),
                    "bold" if row.is_bold else "",
                ),
                disabled=row.value is None,
            )
            for row in self._rows
        )
        self.highlighted = min(
            (index for index, row in enumerate(self._rows) if row.value is not None),
            key=lambda index: (self._rows[index].value != chosen, abs(index - place)),
            default=None,
        )


def _stacked(row: Row[T], width: int) -> str:
    first, *rest = row.cells
    lines = [first] if cell_len(first) <= width or width < 1 else list(wrap(first, width))
    if row.value is not None:
        lines += (f" {line}" for line in wrap(" · ".join(filter(None, rest)), width - 1))
    return "\n".join(f" {line}" for line in lines)
