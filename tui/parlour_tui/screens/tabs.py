"""A player's open tabs, and which of them is in view."""

from collections import Counter

from parlour.hall import Refused, TableHandle
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.widgets.tab_bar import TabLabel, TabMark
from parlour_tui.wording.tables import rivals


class Tabs:
    """Tab 0 is the lobby, for which `current` is None."""

    def __init__(self, context: UserContext) -> None:
        self.current: OpenTable | None = None
        self._user_context = context
        self._tables: dict[str, OpenTable] = {}

    @property
    def index(self) -> int:
        """The number of the tab in view."""
        return self._order().index(self.current)

    def require_current(self) -> OpenTable:
        """Return the table in view, or raise `Refused`."""
        if self.current is None:
            raise Refused("You are not at a table.")
        return self.current

    def add(self, handle: TableHandle) -> OpenTable:
        """Return a table's tab, opening one if it has none."""
        table = self._tables.get(handle.code)
        if table is None or table.handle is not handle:
            if table:
                table.close()
            self._tables[handle.code] = OpenTable(handle, self._user_context)
        return self._tables[handle.code]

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

    def labels(self) -> list[TabLabel]:
        """Return what the tab bar shows. Tabs that would read the same are numbered."""
        labels, seen = [TabLabel("Lobby")], Counter[object]()
        for table in self._tables.values():
            view, mark = table.view, TabMark.NONE
            if view.is_calling:
                mark = TabMark.CALLING
            elif view.is_ended and not table.playback.is_behind:
                mark = TabMark.FINISHED
            seen[words := (table.preset.title, rivals(view, people_only=True))] += 1
            unread = 0 if table is self.current else table.unread
            labels.append(TabLabel(*words, mark, seen[words], unread))
        return labels

    def absorb(self) -> None:
        """Take in every table's news."""
        for table in self._tables.values():
            table.absorb(is_in_view=table is self.current)

    def _order(self) -> list[OpenTable | None]:
        return [None, *self._tables.values()]
