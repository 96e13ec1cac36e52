"""All that one player's screen knows about one table."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from parlour.bots.strategy import Advice, Forecast
from parlour.games.catalog import find_preset
from parlour.hall import Action, ChatLine, Status, TableHandle, TableView
from parlour_tui.boards.view import BoardView, KeyHint, Scene, view_for
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.table.lead import state_ahead
from parlour_tui.screens.table.playback import Playback


class OpenTable:
    """The hall may call at any time, so it only leaves views here for `absorb` to take."""

    def __init__(
        self, handle: TableHandle, context: UserContext, wake: Callable[[], object]
    ) -> None:
        self.handle = handle
        self.context = context
        self.view = handle.view
        """The table as last absorbed."""
        self.preset = find_preset(self.view.preset)
        self.playback = Playback(self.view)
        self.hint: Advice | None = None
        self.is_consulting = False
        self.forecast: Forecast | None = None
        self.saved_as: str | None = None
        self.touches = 0
        """Keys and clicks that the board has had. Each may have moved its cursor or its camera."""
        self.read_to = 0
        """The number of the last line of chat that has been in view."""
        self._board: BoardView[Any, Any] | None = None
        self._arrived: deque[TableView] = deque()
        self._ahead = self.view.state
        self._wake = wake
        self.close = handle.subscribe(self._on_view)

    @property
    def board(self) -> BoardView[Any, Any]:
        """The board's painter, made when it is first needed."""
        game, look, names = self.view.game, self.context.look, self.view.names
        board = self._board
        if board is None or board.game is not game or (board.look, board.names) != (look, names):
            board = self._board = view_for(game, look, names)
        return board

    @property
    def chat(self) -> list[ChatLine]:
        """What has been said here."""
        return [line for line in self.view.story if isinstance(line, ChatLine)]

    @property
    def absent_guest(self) -> str | None:
        """The name of a player who shared this keyboard, and has to log in again to move."""
        view, due = self.view, self.view.to_move
        if view.game.timed and view.status is Status.PAUSED:  # The ticks will not wait.
            due = view.game.live_seats(view.state)
        return next((view.names[seat] for seat in due if seat in view.absent_guests), None)

    def mark_read(self) -> int:
        """Take all that has been said as read, and return `read_to`."""
        self.read_to = max((line.number for line in self.chat), default=0)
        return self.read_to

    def may(self, action: Action) -> bool:
        """Whether the hall would let the player do this now."""
        return action in self.view.actions

    def key(self, letter: str) -> str:
        """Name a command's key as it has to be pressed just now."""
        return self.shifted([KeyHint(letter, "")])[0].key

    def shifted(self, hints: Iterable[KeyHint]) -> list[KeyHint]:
        """Add Shift to each command's key whose small letter the board claims."""
        claims = partial(self.board.claims, self.scene())
        return [
            KeyHint(f"Shift+{hint.key}", hint.action)
            if len(hint.key) == 1 and claims(hint.key.lower())
            else hint
            for hint in hints
        ]

    def absorb(self, *, is_in_view: bool) -> None:
        """Take in what has happened."""
        # A guest's login or a mute changes the view, though not the table.
        if not self._arrived and (latest := self.handle.view) is not self.view:
            self._arrived.append(latest)
        while self._arrived:
            old, self.view = self.view, self._arrived.popleft()
            self._ahead = state_ahead(self.view, self.context.session.lag)
            if self.view.revision != old.revision:
                self.hint = None
            # Nobody's own clock runs while they watch a move being shown.
            is_shown = is_in_view and not (self.view.is_live and self.view.to_play)
            self.playback.add(self.view, self._duration if is_shown else None, time.monotonic())

    def scene(self) -> Scene[Any]:
        """Return what the board shows at this instant."""
        view, own = self.view, self.view.own_seats
        if moving := self.playback.moving(time.monotonic()):
            return Scene(moving[0], before=self.playback.state, progress=moving[1], own_seats=own)
        # On ticks each seat keeps its own keys, even after another at this keyboard is out.
        seats = own if view.game.timed and view.to_play else view.to_play
        hint = self.hint.move if self.hint else None
        return Scene(self._ahead, seats, hint, own_seats=own, sealed=view.sealed)

    def _duration(self, before: Any, after: Any) -> float:
        factor = self.context.pace.factor
        return factor and factor * self.board.duration(before, after)

    def _on_view(self, view: TableView) -> None:
        self._arrived.append(view)
        if len(self._arrived) == 1:
            self._wake()
