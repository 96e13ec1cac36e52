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
            key, self.entries = self.chosen and self.chosen.key, entries
            self.go_to(next((n for n, each in enumerate(entries) if each.key == key), self.place))

    def go_to(self, place: int) -> None:
        """Choose an entry, or the nearest that there is. A heading stands for the one below it."""
        self.place = max(min(place, len(self.entries) - 1), 0)
        if self.chosen and not self.chosen.key:
            self.place += 1

    def step(self, down: int) -> bool:
        """Move to the next entry or the one before, and return whether there is one."""
        places = range(self.place + down, len(self.entries) if down > 0 else -1, down)
        old, self.place = self.place, next((n for n in places if self.entries[n].key), self.place)
        return self.place != old

    def top(self, rows: int) -> int:
        """Return the first entry in view. It turns a page at a time."""
        rows = max(rows, 1)
        return max(min(self.place // rows * rows, len(self.entries) - rows), 0)


class Cursor:
    """Where the player is in the lists. They lie in the order of `Areas`, in rows of `abreast`."""

    def __init__(self) -> None:
        self.sections = self.own, self.today, self.games, self.tables = [Section() for _ in "1234"]
        self.abreast = 2
        self._section = self.games

    @property
    def section(self) -> Section:
        """The list that the cursor is in."""
        return self._section if self._section.entries else self.games

    def go_to(self, section: Section, place: int) -> None:
        """Put the cursor on an entry, or on the nearest that there is."""
        if section.entries:
            self._section = section
            section.go_to(place)

    def move(self, across: int, down: int) -> None:
        """Move within a list, or past its edge to the nearest on that side that has entries."""
        here = self.section
        if abs(down) > 1:
            here.go_to(here.place + down)
        elif not (down and here.step(down)):
            lists = (self.sections[index] for index in self._beyond(here, across, down))
            if there := next((each for each in lists if each.entries), None):
                self.go_to(there, there.place if there is self.games else 0)

    def _beyond(self, here: Section, across: int, down: int) -> Sequence[int]:
        index = self.sections.index(here)
        if self.abreast == 1:
            return range(index + 1, 4) if across + down > 0 else range(index - 1, -1, -1)
        row, column = divmod(index, 2)
        beyond = [(row + down, column), (row + down, 1 - column)]
        if across:
            beyond = [(row, column + across), (1 - row, column + across)]
        return [2 * y + x for y, x in beyond if {x, y} <= {0, 1}]
