"""The lobby's four lists, and the one cursor that moves through them."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour_tui.screens.lobby.rows import Entry


@dataclass(eq=False)
class Section:
    """One list. Its place stays with an entry, or else near where that was."""

    entries: Sequence[Entry] = ()
    place: int = 0

    @property
    def chosen(self) -> Entry | None:
        """The entry at its place."""
        return self.entries[self.place] if self.entries else None

    def show(self, entries: Sequence[Entry]) -> None:
        """Replace the entries."""
        if entries is not self.entries:
            key, near = self.chosen and self.chosen.key, min(self.place, max(len(entries) - 1, 0))
            self.entries = entries
            self.place = next((n for n, each in enumerate(entries) if each.key == key), near)

    def top(self, rows: int) -> int:
        """Return the first entry in view. It turns a page at a time."""
        rows = max(rows, 1)
        return max(min(self.place // rows * rows, len(self.entries) - rows), 0)


class Cursor:
    """The lists lie in two rows of two, in the order of `Areas`."""

    def __init__(self) -> None:
        self.sections = self.own, self.today, self.games, self.tables = [Section() for _ in "1234"]
        self._section = self.games

    @property
    def section(self) -> Section:
        """The list that the cursor is in."""
        return self._section if self._section.entries else self.games

    def go_to(self, section: Section, place: int) -> None:
        """Put the cursor on an entry, or on the nearest that there is."""
        if section.entries:
            self._section = section
            section.place = min(max(place, 0), len(section.entries) - 1)

    def move(self, across: int, down: int) -> None:
        """Move within a list, or past its edge to the nearest on that side that has entries."""
        here = self.section
        row, column = divmod(self.sections.index(here), 2)
        if down and (abs(down) > 1 or 0 <= here.place + down < len(here.entries)):
            self.go_to(here, here.place + down)
            return
        beyond = [(row + down, column), (row + down, 1 - column)]
        if across:
            beyond = [(row, column + across), (1 - row, column + across)]
        lists = (self.sections[2 * y + x] for y, x in beyond if {x, y} <= {0, 1})
        if there := next((each for each in lists if each.entries), None):
            self.go_to(there, there.place if there is self.games else 0)
