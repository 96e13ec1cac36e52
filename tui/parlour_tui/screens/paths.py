"""Paths that a player at this machine types."""

from contextlib import suppress
from pathlib import Path

from parlour.hall import Refused


def typed_path(typed: str) -> Path:
    """Read a path as it is typed, or as a terminal quotes a file that is dropped on it."""
    typed = typed.strip()
    if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "'\"":
        typed = typed[1:-1]
    if not typed:
        raise Refused("Type the path of a file.", "name")
    with suppress(RuntimeError):  # It raises this for the home of an unknown user.
        return Path(typed).expanduser()
    return Path(typed)
