"""Cutting a terminal's bytes into keys, clicks and pastes, whatever those bytes are.

Textual's stream parser trusts its terminal: it obeys reports of any size, keeps pastes of any
length, types out a sequence that it does not know, and never recovers from an error. So the
stream is cut here, and Textual only names each piece.
"""

import re
from dataclasses import dataclass
from typing import TypeAlias

from parlour_tui.terminal.colours import tells_of_true_colour
from parlour_tui.terminal.kitty import classic_form
from parlour_tui.terminal.layouts import Layout

PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
QUIT_STROKES = ("\x03", "\x11")
ENTER = "\r"

_LONGEST_SEQUENCE = 64
_STROKE = re.compile(
    rb"""(?P<unfinished>
          (?: \x1b (?: \[M[^\x1b]{0,2} | \[\[ | \[(?!\d+\$)[0-?]*+[ -/]*+ | O[0-9;]*+
                     | [\]PX^_][^\0-\x1f]*+\x1b? )?
            | [\xc2-\xdf] | [\xe0-\xef][\x80-\xbf]? | [\xf0-\xf4][\x80-\xbf]{0,2}
          ) \Z )
      | (?P<unknown>
            \x1b\[M[^\x1b]{0,3}                      # a click in the oldest form, in raw bytes
          | \x1b\[\d++\$                             # rxvt ends a key where others would go on
          | \x1b[\]PX^_][^\0-\x1f]*+(?:\a|\x1b\\)    # a report in the form of a string
          | \x1b[\]PX^_](?![^\0-\x1f;]{0,16}[\0-\x1f])[^\0-\x1f]*+  # one that breaks off
          | \x1b(?:\[(?=[ -?])[0-?]*+[ -/]*+|O[0-9;]++)(?![@-~])  # a sequence that breaks off
        )
      | \x1b\[\[[A-E]                                # a function key of the Linux console
      | \x1b\[[0-?]*+[ -/]*+[@-~]
      | \x1bO[0-9;]*+[@-~]
      | \x1b[bf\x7f]                                 # moving and deleting by words
      | [\xc2-\xdf][\x80-\xbf] | [\xe0-\xef][\x80-\xbf]{1,2} | [\xf0-\xf4][\x80-\xbf]{1,3}
      | .""",
    re.DOTALL | re.VERBOSE,
)
# Escape and a few keys, typed quickly, look like the start of a sequence. Nobody types an answer's.
_MAY_BE_TYPED = re.compile(rb"\x1b(?!P(?:[01]\$|>))(?:\[\[?|O|[\]PX^_][^\x1b;]{0,16}\x1b?)?")


@dataclass(frozen=True, slots=True)
class Pasted:
    """Text that arrived as one paste."""

    text: str
    problem: str = ""
    """Why it is refused, if it is. Then it has no text: part of a board can pass for one."""


Stroke: TypeAlias = str | Pasted
"""One character, one escape sequence, or one paste."""


class StrokeReader:
    """Reads one terminal's input, in bounded memory. Each key comes out in its classic form."""

    def __init__(self, paste_limit: int) -> None:
        """A paste of more bytes than the limit is refused."""
        self.has_true_colour = False
        """Whether the terminal has said so."""
        self._paste_limit = paste_limit
        self._layout = Layout()
        self._rest = b""
        self._paste: bytearray | None = None
        self._is_after_return = False

    @property
    def patience(self) -> float | None:
        """How long to wait for more before calling `give_up`, or None if nothing is unfinished."""
        if self._paste is not None:
            return 3.0
        if self._rest:
            return 0.1 if _MAY_BE_TYPED.fullmatch(self._rest) else 1.0
        return 0.1 if self._is_after_return else None

    def feed(self, data: bytes) -> list[Stroke]:
        """Return the strokes that `data` completes."""
        data, self._rest = self._rest + data, b""
        strokes: list[Stroke] = []
        place = 0
        while place < len(data):
            if self._paste is not None:
                place = self._read_paste(data, place, strokes)
            elif found := _STROKE.match(data, place := self._skip(data, place)):
                place = found.end()
                if found.lastgroup == "unfinished":
                    self._keep(found[0])
                elif found[0] == PASTE_START:
                    self._paste, self._is_after_return = bytearray(), False
                elif found.lastgroup and tells_of_true_colour(found[0]):
                    self.has_true_colour = True
                    self._add("", strokes)
                else:
                    is_known = not found.lastgroup and len(found[0]) < _LONGEST_SEQUENCE
                    self._add(self._key(found[0] if is_known else b""), strokes)
        return strokes

    def give_up(self) -> list[Stroke]:
        """Settle what is unfinished, since no more has come. This is how a lone Escape arrives."""
        if self._paste is not None:
            return self.feed(PASTE_END)
        rest, self._rest, strokes = self._rest, b"", list[Stroke]()
        if _MAY_BE_TYPED.fullmatch(rest) or not rest.startswith(b"\x1b"):
            for char in rest.decode(errors="replace"):
                self._add(char, strokes)
        self._is_after_return = False
        return strokes

    def _skip(self, data: bytes, place: int) -> int:
        """Return where the next stroke that is to be heeded begins."""
        return place

    def _add(self, stroke: Stroke, strokes: list[Stroke]) -> None:
        """Take a stroke, which is "" for a sequence that is dropped."""
        if stroke:
            strokes.append(stroke)

    def _keep(self, rest: bytes) -> None:
        # The ends of a sequence say where it stops, and one as long as this is dropped anyway.
        half = _LONGEST_SEQUENCE // 2
        self._rest = rest[:half] + rest[half:][-half:]

    def _key(self, raw: bytes) -> str:
        was_after_return, self._is_after_return = self._is_after_return, raw == b"\r"
        if raw == b"\n":  # Terminals send Enter as CR, as LF, or as both.
            return "" if was_after_return else ENTER
        if raw.startswith(b"\x1b"):
            return classic_form(raw.decode(), self._layout)
        char = raw.decode(errors="replace")[:1]
        self._layout.notice(char)
        return char

    def _read_paste(self, data: bytes, place: int, strokes: list[Stroke]) -> int:
        assert self._paste is not None
        if (end := data.find(PASTE_END, place)) < 0:
            end = max(place, len(data) - len(PASTE_END) + 1)
            self._rest = data[end:]
        self._paste += data[place:end]
        del self._paste[self._paste_limit + 1 :]
        if self._rest:
            return len(data)
        pasted, self._paste, limit = self._paste, None, self._paste_limit
        if len(pasted) > limit:
            self._add(Pasted("", f"That paste is too long: the most is {limit:,} bytes."), strokes)
        else:
            self._add(Pasted(pasted.decode(errors="replace")), strokes)
        return end + len(PASTE_END)
