"""Keys in kitty's protocol, and in xterm's `modifyOtherKeys`, put back into their classic form.

Parlour asks for neither, since a broken link would leave the terminal unusable. But another
program may have left one on, and some terminals use them unasked.
"""

import re
import sys
from enum import IntFlag

from parlour_tui.terminal.layouts import Layout


class _Modifier(IntFlag):
    SHIFT = 1
    CTRL = 4
    OTHERS = 2 | 8 | 16 | 32
    CAPS_LOCK = 64
    NUM_LOCK = 128


_REPEAT, _RELEASE = "2", "3"
_KEY = re.compile(
    r"""\x1b\[ (?P<code>\d+) (?: :(?P<shifted>\d*) (?: :(?P<base>\d*) )? )?
        (?: ;(?P<modifiers>\d*) (?: :(?P<event>\d) )? (?: ;(?P<text>\d+)[\d:]* )? )?
        (?P<end>[u~A-DFHPQS])""",
    re.VERBOSE,
)
_XTERM_KEY = re.compile(r"\x1b\[27;(\d+);(\d+)~")
_KEYPAD_MOVES = ("D", "C", "A", "B", "5~", "6~", "H", "F", "2~", "3~")
_KEYPAD = dict(enumerate((*"0123456789./*-+\r=,", *(f"\x1b[{e}" for e in _KEYPAD_MOVES)), 57399))
_FUNCTION_KEYS = range(0xD800, 0xF900)  # With the surrogates before them, which are no text.


def classic_form(sequence: str, layout: Layout) -> str:
    r"""Return what a plain terminal sends for the same key, or "" if that is nothing.

    >>> classic_form("\x1b[1081;5u", Layout())  # Ctrl and й, which is where Q is.
    '\x11'
    """
    if not (key := _KEY.fullmatch(_XTERM_KEY.sub("\x1b[\\2;\\1u", sequence))):
        return sequence
    held = _Modifier(max(int(key["modifiers"] or 1) - 1, 0) & 0xFF)
    if key["event"] == _RELEASE or held & _Modifier.OTHERS:
        return ""
    if key["end"] != "u":
        if modifiers := held & (_Modifier.SHIFT | _Modifier.CTRL):
            return f"\x1b[{key['code']};{modifiers + 1}{key['end']}"
        return f"\x1b[{key['code']}~" if key["end"] == "~" else f"\x1bO{key['end']}"
    plain = _KEYPAD.get(int(key["code"])) or _character(key["code"])
    layout.notice(plain)
    if held & _Modifier.CTRL:
        letter = _character(key["base"]) if key["base"] else layout.latin(plain)
        return chr(ord(letter) & 0x1F) if re.fullmatch("[a-zA-Z]", letter) else ""
    if plain == "\r" and key["event"] == _REPEAT:
        return ""
    if plain == "\t" and held & _Modifier.SHIFT:
        return "\x1b[Z"
    if typed := key["text"] or key["shifted"]:
        return _character(typed)
    is_capital = bool(held & _Modifier.SHIFT) != bool(held & _Modifier.CAPS_LOCK)
    return plain.upper() if is_capital and len(plain.upper()) == 1 else plain


def _character(digits: str) -> str:
    code = int(digits)
    return "" if code > sys.maxunicode or code in _FUNCTION_KEYS else chr(code)
