"""Taking a player to the games that wait for them."""

from typing import Any

from parlour.hall import Refused
from parlour_tui.commands.command import Reply
from parlour_tui.screens.calls import Calls
from parlour_tui.screens.shell import Shell
from parlour_tui.screens.tabs import Tabs
from parlour_tui.widgets.styled_app import styled


class Tour:
    """The way from game to game. Once `next` has led to one by the day, a move there leads on.

    A live game at which the hall has seated the player comes into view unasked.
    """

    def __init__(self, screen: Shell[Any], tabs: Tabs) -> None:
        self.calls = Calls(screen)
        self._screen, self._context, self._tabs = screen, screen.context, tabs
        self._is_under_way = self._is_moving_on = self._is_uncovering = False

    @property
    def next_code(self) -> str | None:
        """The code of a game that is out of view, and waits for the player."""
        return self.calls.next_after(self._tabs.current.view.code if self._tabs.current else None)

    @property
    def is_uncovering(self) -> bool:
        """Whether screens still hide the game that it has led to."""
        self._is_uncovering = self._is_uncovering and not self._screen.is_active
        return self._is_uncovering

    async def go_on(self) -> None:
        """Bring the next game into view, closing whatever covers the room."""
        is_in_view, view = self._screen.is_active, self._context.view
        if code := self.next_code:
            self._context.room.show(await self._context.session.tables.go_to(code))
            self._is_under_way, self._is_uncovering = True, not self._screen.is_active
        elif not (is_in_view and view and view.is_calling):
            raise Refused("No game waits for you.")

    def moved(self, code: str) -> None:
        """Note that the player has moved at a table."""
        view = self._context.view
        if self._is_under_way and view and view.code == code and view.clock and not view.is_live:
            self._is_moving_on = True
            self._screen.wake()

    def stop(self) -> None:
        """Lead on no more, since the player has turned elsewhere."""
        self._is_under_way = self._is_moving_on = False

    def keep_up(self) -> None:
        """Tell of the games that wait, and go to one if that is due."""
        self.calls.announce()
        if self._is_free() and (code := self.calls.take_summons()):
            self._screen.do(self._answer_summons(code))
        if self._is_moving_on and (table := self._tabs.current) and not table.playback.is_behind:
            self._is_moving_on, is_typing = False, table.line.text or self._screen.cover
            if self.next_code and not (table.view.is_calling or table.view.is_ended or is_typing):
                self._screen.do(self._move_on())

    def _is_free(self) -> bool:
        """Whether the player is doing nothing that a game which the hall has begun would spoil."""
        top, view = self._screen.app.screen, self._context.view
        if top is not self._screen:
            return getattr(top, "gives_way", False) and not getattr(top, "cover", None)
        return self._screen.has_keyboard and not self._screen.cover and (not view or view.is_ended)

    async def _answer_summons(self, code: str) -> None:
        self._is_uncovering = not self._screen.is_active
        await self._context.room.follow(Reply(table=await self._context.session.tables.go_to(code)))
        styled(self._screen).drop_typed_keys()

    async def _move_on(self) -> None:
        await self.go_on()
        styled(self._screen).drop_typed_keys()
