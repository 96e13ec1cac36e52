"""What a player has chosen about how Parlour looks and behaves."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from parlour.hall import Challengers, Pace, Writers
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import Palette
from parlour_tui.drawing.themes import DEFAULT_THEME, built_in
from parlour_tui.screens.client import Client

_shared_look = lru_cache(maxsize=256)(Look)
"""Caches find a look far sooner if it is the very one that they hold."""


class Preferences(msgspec.Struct, frozen=True, kw_only=True):
    """None leaves a choice to the terminal, so that one account suits several."""

    theme: str = DEFAULT_THEME
    depth: Depth | None = None
    ascii: bool | None = None
    pace: Pace = Pace.NORMAL
    bell: bool = False
    notice: bool = False
    """Whether to send a desktop notice when a game waits."""
    challengers: Challengers = Challengers.ANYONE
    writers: Writers = Writers.ANYONE
    tab: str = ""
    """The code of the table that was last in view."""
    zone: str = ""
    """A time zone, as it was typed."""
    chat_read: int = 0
    """The number of the last line of the lobby's chat that has been read."""
    declined_keys: tuple[str, ...] = ()
    """Fingerprints of SSH keys that are not to be offered again."""

    @classmethod
    def from_stored(cls, stored: Mapping[str, object]) -> "Preferences":
        """Read stored settings, keeping each that this version understands."""
        known: dict[str, Any] = {}
        for field in msgspec.structs.fields(cls):
            with suppress(KeyError, msgspec.ValidationError):
                known[field.name] = msgspec.convert(stored[field.name], field.type)
        return cls(**known)

    def look(self, client: Client, palettes: Mapping[str, Palette]) -> Look:
        """Return how a client is drawn under these choices."""
        palette = palettes.get(self.theme) or built_in()
        is_ascii = client.ascii if self.ascii is None else self.ascii
        return _shared_look(palette, self.depth or client.depth, is_ascii)
