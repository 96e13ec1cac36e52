"""Asking a terminal whether it has true colour, since `ssh` does not pass on `COLORTERM`."""

import re

from parlour_tui.terminal.kinds import has_window

_ASK_NAME = "\x1b[>q"  # XTVERSION
# DECRQSS, after setting a colour that no palette has. Apple's Terminal cannot be told by its
# `TERM` and prints this one, so the line is erased in the same packet.
_ASK_COLOUR = "\x1b[H\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m\r\x1b[2K"
_TRUE_COLOUR = re.compile(
    rb"""\x1bP (?: [01]\$r .* 48[:;]2[:;]+ (?:\d+:)? 1[:;]2[:;]3 [;m]
                 # These take true colour, but do not report the one that is set.
               | >\| (?: tmux | VTE | Konsole | xterm\.js | WezTerm | foot | kitty | iTerm2 ) )""",
    re.VERBOSE,
)


def colour_question(term: str) -> str:
    """Return what may be asked of a terminal with this `TERM`. A console is asked nothing."""
    if not has_window(term):
        return ""
    # GNU Screen would hand the second question to the terminal outside it, as text.
    return _ASK_NAME if term.startswith("screen") else _ASK_NAME + _ASK_COLOUR


def tells_of_true_colour(report: bytes) -> bool:
    """Whether a terminal's report is a yes to `colour_question`."""
    return bool(_TRUE_COLOUR.match(report))
