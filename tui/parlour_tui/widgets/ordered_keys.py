"""Keys that arrive together still act one after another, and hotkeys act on any layout."""

import asyncio
from collections import deque
from contextlib import ExitStack
from functools import partial
from typing import Any

from textual import events

from parlour_tui.terminal.layouts import Layout
from parlour_tui.textual_private.app import PatchedApp
from parlour_tui.textual_private.key_names import key_for
from parlour_tui.textual_private.messages import drain, message_clock
from parlour_tui.textual_private.screen import PatchedScreen

QUIT_KEYS = ("ctrl+c", "ctrl+q")
REPAINT_KEY = "ctrl+l"
SETTLED_AFTER_SECONDS = 0.5
STALLED_AFTER_SECONDS = 1.0
"""A hold that has lasted this long no longer keeps back the key for help."""
BACKLOG = 300_000
"""Room for the largest board, pasted by a terminal that sends it as keys."""
# A key bubbles up to its binding, the binding's message bubbles up, and that moves the focus.
_ROUNDS = 3


class OrderedKeysApp(PatchedApp):
    """Holds a key back until the one before it has had its effect.

    Textual sends each key to whatever has the focus on arrival. Over a slow link, "name, Enter,
    password" comes in one packet, and the password would land in the name field, in full view.
    """

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._backlog: deque[events.Key | events.Paste] = deque()
        self._holds: dict[asyncio.Event, float] = {}
        """When each began."""
        self._keyboard = Layout()
        self._is_feeding = False
        self._unsettled_until = self._dropped_until = 0.0

    def holding_keys(self) -> ExitStack:
        """Keep what is typed from now on, until the block ends or it opens a screen."""
        self._holds[hold := asyncio.Event()] = message_clock()
        release = ExitStack()
        release.callback(self._release, hold)
        return release

    def drop_typed_keys(self) -> None:
        """Forget the keys that wait, since they were meant for a screen that has gone."""
        self._backlog.clear()
        self._dropped_until = message_clock()

    def push_screen(self, *arguments: Any, **named: Any) -> Any:
        self._release_all()
        self._unsettle()
        return super().push_screen(*arguments, **named)

    async def on_event(self, event: events.Event) -> None:
        is_typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if isinstance(event, events.MouseUp):
            self._unsettle()
        if not is_typed or getattr(event, "key", None) in (*QUIT_KEYS, REPAINT_KEY):
            await super().on_event(event)
            return
        assert isinstance(event, events.Key | events.Paste)
        if event.time < self._dropped_until:
            return
        # What counts is when the key came. A stall since then has settled nothing.
        if not (self._backlog or self._holds or event.time <= self._unsettled_until):
            await self._deliver(event)
        elif len(self._backlog) < BACKLOG:
            self._backlog.append(event)
            if not self._is_feeding:
                self._is_feeding = True
                self.run_worker(self._feed, description="keys")  # type: ignore[arg-type]
            if isinstance(event, events.Key) and self._keyboard.latin(event.character or "") == "?":
                self._hurry(event)

    @property
    def _is_typing(self) -> bool:
        # Both kinds of text widget have a cursor that can blink, and one is slow to import.
        return hasattr(self.focused, "cursor_blink") or bool(getattr(self.screen, "cover", None))

    def _hurry(self, help_key: events.Key) -> None:
        """Stop holding keys once a hold has stalled, if the last of them still asks for help."""
        if not (self._backlog and self._backlog[-1] is help_key and self.screen_stack):
            return
        has_help = len(self.screen_stack) > 1 and not (self.screen.is_modal or self._is_typing)
        stalled_before = message_clock() - STALLED_AFTER_SECONDS
        if has_help and any(began <= stalled_before for began in self._holds.values()):
            # The keys before it are dropped, since they would land on the page of help.
            self._backlog.clear()
            self._backlog.append(help_key)
            self._release_all()
        else:
            self.set_timer(STALLED_AFTER_SECONDS / 10, partial(self._hurry, help_key))

    async def _deliver(self, event: events.Key | events.Paste) -> None:
        is_text = False
        if isinstance(event, events.Key) and (char := event.character):
            self._keyboard.notice(char)
            # Backspace acts through a binding, which the next letter could overtake.
            is_text = self._is_typing and event.is_printable
            if not is_text and (latin := self._keyboard.latin(char)) != char:
                event = key_for(latin)
        self._unsettled_until = 0.0
        if not (isinstance(screen := self.screen, PatchedScreen) and screen.take_directly(event)):
            if not is_text:
                self._unsettle()
            await super().on_event(event)

    async def _feed(self) -> None:
        while self._backlog:
            if self._unsettled_until and self.screen_stack:
                await self._settle()
            if self._holds:
                await next(iter(self._holds)).wait()
            elif self.screen_stack and self._backlog:
                await self._deliver(event := self._backlog[0])
                if self._backlog and self._backlog[0] is event:
                    self._backlog.popleft()
            else:
                break
        self._is_feeding = False

    def _release_all(self) -> None:
        for hold in list(self._holds):
            self._release(hold)

    def _release(self, hold: asyncio.Event) -> None:
        self._holds.pop(hold, None)
        self._unsettle()
        hold.set()

    def _unsettle(self) -> None:
        self._unsettled_until = message_clock() + SETTLED_AFTER_SECONDS

    async def _settle(self) -> None:
        """Let messages pass up from the focus until the screen and the focus stand still."""
        still = 0
        while still < _ROUNDS:
            before = self.screen, self.focused
            for node in (self.focused or self.screen).ancestors_with_self:
                await drain(node)
            if not self.screen_stack:
                return
            still = still + 1 if before == (self.screen, self.focused) else 0
