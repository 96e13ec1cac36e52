"""All that one player's screen knows about one table."""

import time
from collections import deque
from dataclasses import replace
from typing import Any
from weakref import proxy

from parlour.bots.strategy import Forecast
from parlour.core.errors import ParlourError
from parlour.core.game import Remark
from parlour.core.story import Step
from parlour.games.catalog import find_preset
from parlour.hall import Action, ChatLine, Refused, Stale, TableHandle, TableView
from parlour_tui.boards.view import BoardView, Move, Scene, view_for
from parlour_tui.commands import COMMANDS
from parlour_tui.commands.command import find
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.move_line import MoveLine
from parlour_tui.screens.table.lead import state_ahead
from parlour_tui.screens.table.playback import Playback
from parlour_tui.widgets.footer import Mood


class OpenTable:
    """One tab. The hall may call at any time, so it only leaves views here for `absorb` to take."""

    def __init__(self, handle: TableHandle, context: UserContext) -> None:
        self.handle = handle
        self.context = context
        self.view = handle.view
        """The table as last absorbed."""
        self.preset = find_preset(self.view.preset)
        self.playback = Playback(self.view)
        self.line = MoveLine(proxy(self))  # So that a closed tab is freed at once.
        self.hint: tuple[str, str] | None = None
        """A suggested move, and the words for it."""
        self.looked_at: Step | None = None
        """The earlier move that the player is looking back at."""
        self.result_seen: tuple[str, ...] = ()
        """The banner that the player has put away."""
        self.forecast: Forecast | None = None
        self.saved_as: str | None = None
        self.touches = 0
        """Keys and clicks that the board has had. Each may have moved its cursor or its camera."""
        self.read_to = 0
        """The number of the last line of chat that has been in view."""
        self._board: BoardView[Any, Any] | None = None
        self._arrived: deque[TableView] = deque()
        self._ahead = self.view.state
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
    def unread(self) -> int:
        """How many of the others' lines have not been in view."""
        me = self.context.session.user
        return sum(line.number > self.read_to and line.user != me for line in self.chat)

    def mark_read(self) -> int:
        """Take all that has been said as read, and return `read_to`."""
        self.read_to = max((line.number for line in self.chat), default=0)
        return self.read_to

    def absorb(self, *, is_in_view: bool) -> None:
        """Take in what has happened."""
        # A guest's login or a mute changes the view, though not the table.
        if not self._arrived and (latest := self.handle.view) is not self.view:
            self._arrived.append(latest)
        while self._arrived:
            old, self.view = self.view, self._arrived.popleft()
            self._ahead = state_ahead(self.view, self.context.session.lag)
            if self.view.revision != old.revision:
                self.hint = self.looked_at = None
            if is_in_view and _has_dropped_premove(old, self.view):
                self.context.room.tell(f"Your turn. {old.premove} is not legal now.", Mood.CALLING)
            # Nobody's own clock runs while they watch a move being shown.
            is_shown = is_in_view and not (self.view.is_live and self.view.to_play)
            self.playback.add(self.view, self._duration if is_shown else None, time.monotonic())

    def scene(self) -> Scene[Any]:
        """Return what the board shows at this instant."""
        own = self.view.own_seats
        if self.looked_at:
            return Scene(self.looked_at.state, own_seats=own)
        if moving := self.playback.moving(time.monotonic()):
            return Scene(moving[0], before=self.playback.state, progress=moving[1], own_seats=own)
        return self.line.marked(self._present())

    # Looking back

    @property
    def past(self) -> list[Step]:
        """The opening position, and each of the latest moves."""
        view = self.view
        start = view.game.redact(view.game.start(), next(iter(view.own_seats), None))
        opening = Step(0, "", start, None, None, (Remark("the start"),))
        return [opening, *(entry for entry in view.story if isinstance(entry, Step))]

    def look_at(self, ply: int) -> None:
        """Show the position after a move. The latest one is the present."""
        self.playback.skip()
        *earlier, _ = self.past
        is_shown = not self.view.game.timed
        self.looked_at = next((step for step in earlier if step.ply == ply and is_shown), None)

    def look_along(self, steps: int) -> None:
        """Look so many moves later, or with a negative number, earlier."""
        plies = [step.ply for step in self.past]
        place = plies.index(self.looked_at.ply) if self.looked_at else len(plies) - 1
        self.look_at(plies[min(max(place + steps, 0), len(plies) - 1)])

    # Moving

    def scene_for_input(self) -> Scene[Any]:
        scene = self._present()
        if Action.PREMOVE in self.view.actions:
            return replace(scene, seats=self.view.own_seats[:1], is_premove=True)
        return scene

    def play(self, move: Move) -> None:
        self.context.room.send_move(self._send(move, self.view))

    async def _send(self, move: Move, seen: TableView) -> None:
        handle = self.handle
        try:
            if seen.game.timed:
                if seen.seats[move.seat].bot:  # Steering takes the wheel back.
                    await handle.set_autopilot(move.seat, None)
                if Action.MOVE in handle.view.actions:
                    handle.steer(*move)
            elif Action.PREMOVE in seen.actions:
                _require_no_command(move.text)
                await handle.premove(move.text)
                self.context.room.wake()  # The same premove again changes nothing but the line.
            else:
                await handle.play(*move, seen.revision)
                self.context.room.tour.moved(seen.code)
        except ParlourError as error:
            self.context.room.wake()
            self.line.bring_back()
            _require_no_command(move.text)
            if self.line.text or not isinstance(error, Stale):  # After a click, the board says why.
                raise

    def _present(self) -> Scene[Any]:
        view, own = self.view, self.view.own_seats
        # On ticks each seat keeps its own keys, even after another at this keyboard is out.
        seats = own if view.game.timed and view.to_play else view.to_play
        hint = self.hint[0] if self.hint else None
        return Scene(
            self._ahead, seats, hint, own_seats=own, sealed=view.sealed, premove=view.premove
        )

    def _duration(self, before: Any, after: Any) -> float:
        factor = self.context.pace.factor
        return factor and factor * self.board.duration(before, after)

    def _on_view(self, view: TableView) -> None:
        self._arrived.append(view)
        if len(self._arrived) == 1:
            self.context.room.wake()


def _has_dropped_premove(old: TableView, new: TableView) -> bool:
    if not (old.premove and new.to_play and new.epoch == old.epoch):
        return False
    steps = (entry for entry in new.story if isinstance(entry, Step) and entry.ply > old.ply)
    return all(step.seat not in new.own_seats for step in steps)


def _require_no_command(text: str) -> None:
    if found := find(text, COMMANDS):
        raise Refused(f"A command begins with a slash. Type /{found.name}")
