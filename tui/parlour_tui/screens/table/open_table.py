"""All that one player's screen knows about one table."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any

from parlour.bots.strategy import Advice, Forecast
from parlour.core.game import TimedGame
from parlour.games.catalog import find_preset
from parlour.hall.tables.handle import TableHandle
from parlour.hall.tables.snapshot import Snapshot
from parlour.store.records import Status, TableRecord
from parlour_tui.boards.view import BoardView, Scene, view_for
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.table.playback import Playback


class OpenTable:
    """The hall may call at any time, so it only leaves snapshots here for `absorb` to take."""

    def __init__(self, tab: TableHandle, context: UserContext, wake: Callable[[], object]) -> None:
        self.tab = tab
        self.context = context
        self.snapshot = tab.snapshot
        self.preset = find_preset(tab.snapshot.record.preset)
        self.playback = Playback(tab.snapshot)
        self.hint: Advice | None = None
        self.is_consulting = False
        self.forecast: Forecast | None = None
        self.rating_change: int | None = None
        self.saved_as: str | None = None
        self._view: BoardView[Any, Any] | None = None
        self._arrived: deque[Snapshot] = deque()
        self._wake = wake
        self.close = tab.subscribe(self._on_snapshot)

    @property
    def record(self) -> TableRecord:
        """The table as last absorbed."""
        return self.snapshot.record

    @property
    def view(self) -> BoardView[Any, Any]:
        """The board's painter, made when it is first needed."""
        game, look, names = self.snapshot.game, self.context.look, self.record.names
        view = self._view
        if view is None or view.game is not game or (view.look, view.names) != (look, names):
            view = self._view = view_for(game, look, names)
        return view

    @property
    def is_timed(self) -> bool:
        """Whether the game runs on a clock."""
        return isinstance(self.snapshot.game, TimedGame)

    @property
    def to_play(self) -> tuple[int, ...]:
        """The seats that this keyboard may move now."""
        return tuple(seat for seat in self.record.to_move if seat in self.tab.seats)

    @property
    def has_part(self) -> bool:
        """Whether this player is more than a spectator."""
        return bool(self.tab.seats) or self.record.host == self.context.session.user.id

    @property
    def is_full(self) -> bool:
        """Whether every seat is taken."""
        return not any(seat.is_open for seat in self.record.seats)

    @property
    def is_asked(self) -> bool:
        """Whether someone waits for this player to agree to an undo."""
        request = self.record.undo
        return bool(request and set(request.pending) & set(self.tab.seats))

    @property
    def absent_guest(self) -> str | None:
        """The name of a player who shared this keyboard, and has to log in again to move."""
        me, seats, due = self.context.session.user.id, self.record.seats, self.record.to_move
        if self.is_timed and self.record.status is Status.PAUSED:  # The clock will not wait.
            due = self.snapshot.game.live_seats(self.snapshot.state)
        waiting = (n for n in due if n not in self.tab.seats)
        return next((seats[n].name for n in waiting if seats[n].keyboard == me), None)

    @property
    def is_calling(self) -> bool:
        """Whether the table waits for this player."""
        if self.record.status is Status.WAITING:
            return self.is_full and self.tab.may_start
        return bool(self.to_play or self.absent_guest) or self.is_asked

    def absorb(self, *, is_in_view: bool) -> bool:
        """Take in what has happened. Return whether anything has."""
        has_news = bool(self._arrived)
        factor = self.context.pace.factor if is_in_view else 0
        while self._arrived:
            old, self.snapshot = self.snapshot, self._arrived.popleft()
            if self.record.revision != old.record.revision:
                self.hint = None
            self.playback.add(
                self.snapshot,
                lambda before, after: factor and factor * self.view.duration(before, after),
                time.monotonic(),
            )
        return has_news

    def scene(self) -> Scene[Any]:
        """Return what the board shows at this instant."""
        if moving := self.playback.moving(time.monotonic()):
            before, own = self.playback.state, self.tab.seats
            return Scene(moving[0], before=before, progress=moving[1], own_seats=own)
        # On a clock each seat keeps its own keys, even after another at this keyboard is out.
        seats = self.tab.seats if self.is_timed and self.to_play else self.to_play
        hint = self.hint.move if self.hint else None
        return Scene(self.snapshot.state, seats, hint, own_seats=self.tab.seats)

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        self._arrived.append(snapshot)
        if len(self._arrived) == 1:
            self._wake()
