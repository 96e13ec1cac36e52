"""Printing for commands that open no app, in whatever the terminal can show."""

import json
import locale
import os
import sys

import click

from parlour_tui.terminal.kinds import is_console

_PLAIN = str.maketrans({"→": "->", "×": "x", "…": "...", "–": "-", "—": "-", "·": "-", "’": "'"})


def ascii_only() -> bool:
    """Whether to draw with ASCII alone, as `PARLOUR_ASCII`, the terminal or the locale asks."""
    encodings = [getattr(sys.stdout, "encoding", None) or "utf-8"]
    if os.name == "posix":  # Python writes UTF-8 in the C locale, but the terminal may not read it.
        encodings.append(locale.getencoding())
    asked = os.environ.get("PARLOUR_ASCII", "") not in ("", "0")
    is_plain = sys.stdout.isatty() and is_console(os.environ.get("TERM", ""))
    return asked or is_plain or not all(name.lower().startswith("utf") for name in encodings)


def for_terminal(text: str) -> str:
    """Return `text` with Parlour's own signs, such as its arrows, in ASCII where that is asked."""
    return text.translate(_PLAIN) if ascii_only() else text


def say(text: str, *, err: bool = False) -> None:
    """Print a line, with stand-ins for characters that the stream cannot carry."""
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    text = for_terminal(text).encode(encoding, "replace").decode(encoding)
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def say_json(document: object) -> None:
    """Print one line of JSON, which is ASCII in any locale."""
    click.echo(json.dumps(document))
