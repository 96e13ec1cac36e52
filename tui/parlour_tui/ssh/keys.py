"""Turning a client's bytes into Textual's events, whatever those bytes are.

Textual's stream parser trusts its terminal: it obeys reports of any size, keeps pastes of any
length, and never recovers from an error. So the stream is cut into strokes here, and Textual
only names each one.
"""

import re
from codecs import getincrementaldecoder
from dataclasses import dataclass
from typing import TypeAlias

from textual import events

from parlour_tui.ssh.allowance import Allowance
from parlour_tui.textual_private.key_names import KeyNames

PASTE_LIMIT = 16_384
"""Room for the biggest board. A longer paste arrives empty: part of a board can pass for one."""
BURST = 600
PER_SECOND = 60
"""Twice as fast as a held key repeats."""
QUIT_KEYS = "\x03\x11"

BRACKETED_PASTE_START, BRACKETED_PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTE_PER_STROKE = 50
_STROKE = re.compile(
    r"""\x1b\[M[^\x1b]{3}                # a click, from a terminal too old for the other form
      | \x1b\[\[[A-E]                    # a function key of the Linux console
      | \x1b\[[0-?]{0,30}[ -/]?[@-~]
      | \x1bO[@-~]
      | \x1b[bf\x7f]                     # moving and deleting by words
      | .""",
    re.DOTALL | re.VERBOSE,
)
_UNFINISHED = re.compile(r"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[0-?]{0,30}[ -/]?|O)?\Z")
_HEEDED_IN_A_FLOOD = re.compile(f"[{QUIT_KEYS}]|{re.escape(BRACKETED_PASTE_START)}")


@dataclass(frozen=True, slots=True)
class Pasted:
    """Text that arrived as one paste."""

    text: str


Stroke: TypeAlias = str | Pasted
"""One character, one escape sequence, or one paste."""


class StrokeReader:
    """Cuts one client's input into strokes, and drops those that come too fast."""

    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._allowance = Allowance(BURST, PER_SECOND)
        self._rest = ""
        self._paste: str | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether input so far ends in a paste, or in what may begin a sequence."""
        return bool(self._rest) or self._paste is not None

    @property
    def patience(self) -> float:
        """How long to wait for more before calling `give_up`."""
        return 0.1 if self._paste is None else 3.0

    def feed(self, data: bytes) -> list[Stroke]:
        """Return the strokes that `data` completes."""
        text, self._rest = self._rest + self._decode(data), ""
        if unfinished := _UNFINISHED.search(text, max(0, len(text) - 40)):
            text, self._rest = text[: unfinished.start()], unfinished[0]
        return self._cut(text)

    def give_up(self) -> list[Stroke]:
        """Return what is unfinished as it stands. This is how a lone Escape arrives."""
        text, self._rest = self._rest, ""
        return self._cut(text if self._paste is None else BRACKETED_PASTE_END)

    def _cut(self, text: str) -> list[Stroke]:
        strokes: list[Stroke] = []
        place = 0
        while place < len(text):
            has_room = self._allowance.left >= 1
            if self._paste is not None:
                end = text.find(BRACKETED_PASTE_END, place)
                self._paste += text[place : None if end < 0 else end]
                self._paste = self._paste[: PASTE_LIMIT + 1]
                if end < 0:
                    break
                if has_room:
                    self._allowance.spend(1 + len(self._paste) / _PASTE_PER_STROKE)
                    strokes.append(Pasted(self._paste if len(self._paste) <= PASTE_LIMIT else ""))
                self._paste, place = None, end + len(BRACKETED_PASTE_END)
                continue
            found = (_STROKE if has_room else _HEEDED_IN_A_FLOOD).search(text, place)
            if found is None:
                break
            place = found.end()
            if found[0] == BRACKETED_PASTE_START:
                self._paste = ""
            elif has_room:
                self._allowance.spend()
                strokes.append(found[0])
            else:
                return [*strokes, found[0]]
        return strokes


class StrokeNamer(KeyNames):
    """Gives the events that a stroke stands for."""

    def events(self, stroke: Stroke) -> list[events.Event]:
        """Return nothing for a sequence that is no key and no click."""
        if isinstance(stroke, Pasted):
            return [events.Paste(stroke.text.replace("\x00", ""))]
        if stroke.startswith("\x1b[<"):
            mouse = self.mouse(stroke)
            # Motion is never asked for, and each report of it would cost a search of the screen.
            is_wanted = not isinstance(mouse, events.MouseMove)
            return [mouse] if is_wanted and isinstance(mouse, events.MouseEvent) else []
        return [*self.keys(stroke)]
