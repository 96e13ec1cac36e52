"""A screen that does what the player asks, in order, and may ask them something meanwhile."""

import asyncio
from collections.abc import Awaitable
from contextlib import ExitStack
from typing import Any, TypeVar

from textual.screen import Screen

from parlour.core.errors import ParlourError
from parlour_tui.textual_private.screen import PatchedScreen
from parlour_tui.widgets.styled_app import styled

T = TypeVar("T")
R = TypeVar("R")


class WorkingScreen(PatchedScreen[T]):
    """The base of full screens and of dialogs. Its work ends when it closes."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._holds: set[ExitStack] = set()

    def on_unmount(self) -> None:
        while self._holds:
            self._holds.pop().close()

    def show_outcome(self, error: ParlourError | None) -> None:
        """Show why some work was refused, or with None, that it is done."""
        raise NotImplementedError

    def do(self, work: Awaitable[object]) -> None:
        """Do what the player asked, and tell them if it is refused. Later keys wait for it."""
        self.run_worker(self.holding_keys_for(work), description="command")

    def do_in_background(self, work: Awaitable[object]) -> None:
        """Do the same, but let the player carry on."""
        self.run_worker(self.reporting(work), description="background")

    def holding_keys_for(self, work: Awaitable[object]) -> Awaitable[None]:
        """Return `work`, reported. From now until it ends or opens a screen, keys wait."""

        async def held() -> None:
            with hold:
                await self.reporting(work)
            self._holds.discard(hold)

        self._holds.add(hold := styled(self).holding_keys())
        return held()

    async def reporting(self, work: Awaitable[object]) -> None:
        """Await some work, and tell the player if it is refused."""
        try:
            await work
        except ParlourError as error:
            self.show_outcome(error)
        else:
            self.show_outcome(None)

    async def ask(self, dialog: Screen[R]) -> R:
        """From within `do`, show a dialog or another screen, and return its answer."""
        answer = await self.app.push_screen_wait(dialog)
        if task := asyncio.current_task():  # Keys wait for what the answer sets off, too.
            hold = styled(self).holding_keys()
            task.add_done_callback(lambda _: hold.close())
        return answer

    def close(self, result: T | None = None) -> None:
        """Leave the screen, unless a second click or key has already done so."""
        if self.is_active:
            self.dismiss(result)
