"""Showing a table's moves one after another, a little behind the table itself."""

from collections import deque
from collections.abc import Callable
from typing import Any

from parlour.core.turn import SeatTurn
from parlour.hall import TableView

MOST_WAITING = 12
"""With more moves than this to show, the picture jumps to the present."""


class Playback:
    """Progress is read from the clock, so a busy server drops frames and loses no time."""

    def __init__(self, view: TableView) -> None:
        self.state = view.state
        """The last state that has been fully shown."""
        self.ply = view.ply
        self.mover: int | None = None
        """The seat whose turn is being shown, which it still is while its dice fall."""
        self._latest = view
        self._waiting: deque[tuple[Any, float]] = deque()
        self._began = 0.0

    @property
    def is_behind(self) -> bool:
        """Whether a move is still being shown."""
        return bool(self._waiting)

    def add(
        self, view: TableView, duration: Callable[[Any, Any], float] | None, now: float
    ) -> None:
        """Queue the moves that led to a view, or with no `duration`, show it at once."""
        old, self._latest = self._latest, view
        epoch, ply = view.revision
        if duration is None or (epoch, ply - len(view.steps)) != old.revision:
            self.skip()
            return
        if not self._waiting:
            self._began = now
            self._note_mover()
        for before, after in zip((old.state, *view.steps), view.steps, strict=False):
            # The further behind the picture is, the faster it goes.
            hurry = 1 + sum(seconds > 0 for _, seconds in self._waiting) / 2
            self._waiting.append((after, duration(before, after) / hurry))
        if len(self._waiting) > MOST_WAITING:
            self.skip()
        self.advance(now)

    def skip(self) -> None:
        """Jump to the present."""
        self._waiting.clear()
        self.state, self.ply = self._latest.state, self._latest.ply

    def advance(self, now: float) -> None:
        """Let go of the moves whose time is up."""
        while self._waiting and now >= self._began + self._waiting[0][1]:
            self.state, seconds = self._waiting.popleft()
            self.ply += 1
            self._began += seconds
            self._note_mover()

    def moving(self, now: float) -> tuple[Any, float] | None:
        """Return the state that is being moved to and how far that has got, if one is."""
        self.advance(now)
        if not self._waiting:
            return None
        state, seconds = self._waiting[0]
        return state, (now - self._began) / seconds

    def _note_mover(self) -> None:
        if isinstance(turn := self._latest.game.turn(self.state), SeatTurn):
            self.mover = turn.seat
