"""The clock and the queues that Textual's messages go by."""

import asyncio
from collections.abc import Callable
from contextvars import copy_context

from textual._time import get_time
from textual.message_pump import MessagePump


def message_clock() -> float:
    """Return the time, by the clock that gives each message its `time`."""
    return get_time()


async def drain(node: MessagePump) -> None:
    """Wait until a node has handled the messages that it has now."""
    reached = asyncio.get_running_loop().create_future()
    # Textual counts a callback's parameters, and for a built-in one that means parsing text.
    if node._task and node.call_later(lambda: reached.set_result(None)):
        # A widget that is being removed may never get to it.
        await asyncio.wait([reached, node._task], return_when=asyncio.FIRST_COMPLETED)


class Shortcut:
    """Runs one of a node's methods soon, once however often it is asked, and from any task.

    A message would do the same, at a twentieth of all that a move costs. Make it within the app.
    """

    def __init__(self, node: MessagePump, method: Callable[[], object]) -> None:
        self._node, self._method = node, method
        self._context = copy_context()
        self._is_due = False

    def __call__(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self.run_if_due, context=self._context)

    def run_if_due(self) -> None:
        """Run the method now, if it has been asked for."""
        is_due, self._is_due = self._is_due, False
        # A hosted app that has ended meanwhile has emptied its nodes.
        if is_due and vars(self._node) and not (self._node._closing or self._node._closed):
            try:
                self._method()
            except Exception as error:
                self._node.app._handle_exception(error)
