import asyncio

import pytest
from textual import events
from textual.screen import Screen
from textual.widgets import Input

from parlour_tui.textual_private.key_names import key_for
from parlour_tui.widgets.ordered_keys import OrderedKeysApp
from tests.ssh.rig import eventually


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


class Noting(Screen):
    def __init__(self, *widgets):
        super().__init__()
        self.keys, self._parts = [], widgets

    def compose(self):
        yield from self._parts

    def on_key(self, event):
        self.keys.append(event.key)


def send(app, text):
    for char in text:
        app.post_message(key_for(char))


async def test_hotkeys_are_put_into_latin_in_their_own_case():
    async with OrderedKeysApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Noting())
        send(pilot.app, "Та3ъ;,νΝ;n;,")
        await eventually(lambda: len(screen.keys) == 12)
    assert screen.keys[:4] == ["N", "f", "3", "right_square_bracket"]
    assert screen.keys[6:] == ["n", "N", "q", "n", "semicolon", "comma"]


@pytest.mark.parametrize("is_typing", [False, True])
async def test_only_help_gets_through_a_stalled_hold_and_never_as_text(is_typing, monkeypatch):
    monkeypatch.setattr("parlour_tui.widgets.ordered_keys.STALLED_AFTER_SECONDS", 1e-9)
    async with OrderedKeysApp().run_test() as pilot:
        app, field = pilot.app, Input()
        await app.push_screen(screen := Noting(*[field] * is_typing))
        await pilot.pause()
        with app.holding_keys():
            send(app, "ab?")
            await eventually(lambda: len(app._backlog) == 3 if is_typing else screen.keys)
            assert (screen.keys, field.value) == ([] if is_typing else ["question_mark"], "")
        await eventually(lambda: not is_typing or field.value == "ab?")
