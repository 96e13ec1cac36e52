"""Keeping the server's own terminal and settings away from its players."""

import os
import warnings

_TERMINAL = {"NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "ESCDELAY", "PARLOUR_ASCII"}


def prepare_process() -> None:
    """Call this before importing Textual and asyncssh, which act as they are imported."""
    for name in list(os.environ):
        # TEXTUAL_DEBUG and TEXTUAL_LOG would write each player's keys to disk.
        if name in _TERMINAL or name.startswith(("TEXTUAL", "TTY_")):
            del os.environ[name]
    # Rich caches escape codes on shared styles, so all apps must draw in one colour system.
    # Each then reduces the colours for its own client.
    os.environ.update(TERM="xterm-256color", COLORTERM="truecolor")
    warnings.filterwarnings("ignore", module=r"asyncssh\b")
