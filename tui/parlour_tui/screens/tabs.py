"""A player's open tabs, and which of them is in view."""

from collections import Counter
from collections.abc import Callable, Iterator

from parlour.hall.tables.handle import TableHandle
from parlour.store.records import Status
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.widgets.tab_bar import TabLabel


class Tabs:
    """Tab 0 is the lobby, for which `current` is None."""

    def __init__(self, context: UserContext, wake: Callable[[], object]) -> None:
        self.current: OpenTable | None = None
        self._user_context = context
        self._wake = wake
        self._tables: dict[str, OpenTable] = {}
        self._unseen: set[str] = set()
        """Tables that have ended out of view."""

    @property
    def index(self) -> int:
        """The number of the tab in view."""
        return self._order().index(self.current)

    def add(self, tab: TableHandle) -> OpenTable:
        """Return a table's tab, opening one if it has none."""
        if tab.code not in self._tables:
            self._tables[tab.code] = OpenTable(tab, self._user_context, self._wake)
        return self._tables[tab.code]

    def remove(self, code: str) -> None:
        """Close a tab. If it was in view, the lobby is."""
        if table := self._tables.pop(code, None):
            table.close()
            self.current = None if table is self.current else self.current

    def clear(self) -> None:
        """Close every tab."""
        for code in list(self._tables):
            self.remove(code)

    def at(self, index: int) -> OpenTable | None:
        """Return the table of a tab, counting round from either end."""
        order = self._order()
        return order[index % len(order)]

    def next_calling(self) -> OpenTable | None:
        """Return the next other table that waits for the player."""
        others = (self.at(self.index + step) for step in range(1, len(self._tables) + 1))
        return next((table for table in others if table and self._is_calling(table)), None)

    def labels(self) -> list[TabLabel]:
        """Return what the tab bar shows. Tables of one game are numbered."""
        labels, seen = [TabLabel("Lobby")], Counter[str]()
        for table in self._tables.values():
            seen[title := table.preset.title] += 1
            labels.append(TabLabel(title, self._is_calling(table), seen[title]))
        return labels

    def absorb(self) -> Iterator[OpenTable]:
        """Take in every table's news, and yield those out of view that have begun to call."""
        for code, table in self._tables.items():
            was_calling, was = self._is_calling(table), table.record.status
            is_in_view = table is self.current
            if is_in_view:
                self._unseen.discard(code)
            if table.absorb(is_in_view=is_in_view) and not is_in_view:
                has_ended = table.record.status is Status.OVER and was is not Status.OVER
                if has_ended:
                    self._unseen.add(code)
                if has_ended or (table.is_calling and not was_calling):
                    yield table

    def _order(self) -> list[OpenTable | None]:
        return [None, *self._tables.values()]

    def _is_calling(self, table: OpenTable) -> bool:
        return table.is_calling or table.tab.code in self._unseen
