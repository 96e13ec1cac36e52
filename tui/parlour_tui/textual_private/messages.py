"""The clock and the queues that Textual's messages go by."""

import asyncio

from textual._time import get_time
from textual.message_pump import MessagePump


def message_clock() -> float:
    """Return the time, by the clock that gives each message its `time`."""
    return get_time()


async def drain(node: MessagePump) -> None:
    """Wait until a node has handled the messages that it has now."""
    reached = asyncio.get_running_loop().create_future()
    if node._task and node.call_later(reached.set_result, None):
        # A widget that is being removed may never get to it.
        await asyncio.wait([reached, node._task], return_when=asyncio.FIRST_COMPLETED)
