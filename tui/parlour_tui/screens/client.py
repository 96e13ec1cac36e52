"""The terminal at the other end, and what its user may reach."""

import re
from collections.abc import AsyncIterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from parlour.core.errors import RuleError
from parlour.hall import Key, Ping
from parlour_tui.drawing.look import Depth
from parlour_tui.terminal import kinds
from parlour_tui.wording.times import find_zone

if TYPE_CHECKING:
    from parlour.hall import Session

_TRUE_COLOUR_TERMS = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "foot", "ghostty")


class Upload(NamedTuple):
    """A file that a player has chosen on their own device."""

    name: str
    data: bytes


class Browser(Protocol):
    """What a browser can do, and a terminal cannot."""

    key: Key | None
    """What stands for it among an account's keys, if it has ever been remembered."""
    was_recognised: bool
    """Whether its player came in without a password."""

    async def remember(self, session: "Session") -> None:
        """Let it in as this player from now on."""

    async def download(self, name: str, parts: str | AsyncIterable[bytes]) -> None:
        """Have it save some text, or lines of UTF-8, as a file."""

    async def upload(self) -> Upload | None:
        """Have the player choose a file, and return it unless they decline."""


@dataclass(frozen=True, kw_only=True)
class Client:
    """Known before anyone logs in."""

    term: str = ""
    """The terminal's own name for its kind: `TERM`."""
    depth: Depth = Depth.TRUE
    ascii: bool = False
    zone: tzinfo | None = None
    """Its time zone, if it says."""
    hall_address: str = ""
    """What follows `ssh` to come to this hall, as in "-p 2222 example.org"."""
    web_address: str = ""
    """Where a browser comes to it, if one can, as in "https://example.org"."""
    saves_folder: Path | None = None
    """Set only for someone at this machine. Without it, no path can be read or written."""
    themes_folder: Path | None = None
    address: str | None = None
    """Where a remote client connects from."""
    key: Key | None = None
    """The SSH key that a remote client has proved to hold."""
    browser: Browser | None = None
    ping: Ping | None = None
    """Makes a round trip to a remote client."""

    @property
    def is_local(self) -> bool:
        """Whether the player may use this machine's files."""
        return self.saves_folder is not None


def guess_depth(environment: Mapping[str, str]) -> Depth:
    """Tell a terminal's colours from its variables. SSH passes on little but `TERM`."""
    term = environment.get("TERM", "").lower()
    if environment.get("NO_COLOR") or re.match(r"dumb|vt\d(?!.*color)", term):
        return Depth.NONE
    if (
        environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
        or "WT_SESSION" in environment
        or any(name in term for name in _TRUE_COLOUR_TERMS)
    ):
        return Depth.TRUE
    return Depth.EXTENDED if "256" in term or not term else Depth.BASIC


def guess_ascii(environment: Mapping[str, str]) -> bool:
    """Whether a remote client asks for ASCII, or has a terminal or a locale that needs it."""
    names = (environment.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    return (
        environment.get("PARLOUR_ASCII", "") not in ("", "0")
        or kinds.is_console(environment.get("TERM", ""))
        or not kinds.is_utf8(next(filter(None, names), "UTF-8"))
    )


def guess_zone(environment: Mapping[str, str]) -> tzinfo | None:
    """Return the zone that `TZ` names. Its offsets are left alone, since they count backwards."""
    name = environment.get("TZ", "").removeprefix(":")
    with suppress(RuleError):
        return find_zone(name) if "/" in name or name.isalpha() else None
    return None
