"""A list of rows in columns, each standing for a value."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets.option_list import Option

from parlour_tui.drawing.lettering import pad
from parlour_tui.textual_private.option_list import PatchedOptionList

T = TypeVar("T")
V = TypeVar("V", covariant=True)


@dataclass(frozen=True, slots=True)
class Row(Generic[V]):
    """Cells of plain text. A row with no value is a heading or a remark, and cannot be chosen."""

    cells: tuple[str, ...]
    value: V | None = None
    is_bold: bool = False


class RowList(PatchedOptionList, Generic[T]):
    """Columns have the given `widths`, and those of width 0 share what is left."""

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
        self.set_options(
            Option(
                Content.styled(_line(row, widths), "bold" if row.is_bold else ""),
                disabled=row.value is None,
            )
            for row in self._rows
        )
        self.highlighted = min(
            (index for index, row in enumerate(self._rows) if row.value is not None),
            key=lambda index: (self._rows[index].value != chosen, abs(index - place)),
            default=None,
        )


def _line(row: Row[T], widths: Sequence[int]) -> str:
    if row.value is None and len(row.cells) == 1:
        return f" {row.cells[0]}"
    return " " + " ".join(pad(cell, width) for cell, width in zip(row.cells, widths, strict=True))
