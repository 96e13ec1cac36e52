import asyncio

import pytest
from textual import events
from textual.screen import Screen
from textual.widgets import Input

from parlour_tui.widgets.ordered_keys import OrderedKeysApp


class Asking(Screen):
    def compose(self):
        yield Input()


class Opener(OrderedKeysApp):
    """Opens a screen from a worker, some turns of the event loop after a key."""

    def __init__(self, turns):
        super().__init__()
        self._turns = turns

    async def key_enter(self):
        with self.holding_keys():
            await asyncio.sleep(0.01)
            self.run_worker(self._open())

    async def _open(self):
        for _ in range(self._turns):
            await asyncio.sleep(0)
        self.push_screen(Asking())


@pytest.mark.parametrize("turns", range(13))
async def test_no_key_is_lost_to_a_screen_that_opens_meanwhile(turns, monkeypatch):
    # As if the process stalled between one key and the next.
    monkeypatch.setattr("parlour_tui.widgets.ordered_keys.SETTLED_AFTER_SECONDS", 0)
    async with Opener(turns).run_test() as pilot:
        app = pilot.app
        for key, character in (("enter", None), ("a", "a"), ("b", "b")):
            app.post_message(events.Key(key, character))
        await pilot.pause()
        while app._backlog or not isinstance(app.screen, Asking):
            await pilot.pause()
        await pilot.pause()
        assert app.screen.query_one(Input).value == "ab"
