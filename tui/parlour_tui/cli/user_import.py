"""`parlour user import`: accounts for a whole class."""

import os
import stat
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import UnsupportedOperation

import click

from parlour.core.errors import FileError
from parlour.core.text import counted
from parlour.hall import Refused
from parlour_tui.cli.arguments import encoding_option
from parlour_tui.cli.class_list import ClassList, read_class_list
from parlour_tui.cli.in_hall import as_host
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say


@click.command("import")
@click.argument("file", metavar="FILE.csv")
@click.option(
    "--column",
    "columns",
    metavar="HEADING",
    multiple=True,
    help="A column of names, by heading or number. Repeat it for given name, then surname.",
)
@encoding_option
@click.option("--yes", is_flag=True, help="Accept whatever had to be guessed, without asking.")
@places_options
def import_list(
    places: Places, file: str, columns: Sequence[str], encoding: str | None, yes: bool
) -> None:
    """Make an account for each person in a class list, and print their one-time passwords."""
    found = read_class_list(file, columns, encoding)
    names = list(found.lines)
    for note in found.notes:
        say(f"Note: {note}", err=True)
    _confirm(found, found.guesses, yes)
    alike = as_host(places, lambda host: host.look_alikes(names), creates=True)
    doubts = [f"Line {found.lines[name]}: {name} looks like {alike[name]}." for name in alike]
    _confirm(found, doubts, yes)
    made = as_host(places, lambda host: host.enrol(names, _print_passwords, alike_allowed=alike))
    if known := [name for name in names if name not in made]:
        say(f"These have accounts already, which are unchanged: {', '.join(known)}", err=True)


def _confirm(found: ClassList, doubts: Sequence[str], yes: bool) -> None:
    """Show what is in doubt, and go on only with the host's word."""
    if not doubts:
        return
    say("\n".join(f"Note: {doubt}" for doubt in doubts), err=True)
    if yes:
        return
    say(f"The list would give {counted(len(found.lines), 'name')}:", err=True)
    say("\n".join(f"{line:>6}  {name}" for name, line in found.lines.items()), err=True)
    if not _has_terminal():
        raise Refused("There is no terminal to ask on. If those names are right, add --yes.")
    if not click.confirm("Make these accounts?", err=True):
        raise Refused("No account was made.")


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _print_passwords(passwords: Mapping[str, str]) -> None:
    """Put the passwords safely where standard output leads, or raise `FileError`."""
    # As UTF-8 whatever the locale, since a name with a letter replaced would open nothing.
    # Without the mark, a spreadsheet would garble such letters.
    rows = "\n".join(["name,password", *map(",".join, passwords.items())]) + "\n"
    data = rows.encode("utf-8" if rows.isascii() else "utf-8-sig")
    if sys.stdout is None:
        raise FileError("Standard output is closed, so no account was made.")
    try:
        descriptor = sys.stdout.fileno()
    except UnsupportedOperation:  # A program has called this, and keeps the output in memory.
        click.echo(data, nl=False)
        return
    try:
        is_file = stat.S_ISREG(os.fstat(descriptor).st_mode)
        if is_file:
            _keep_private(descriptor)
        with open(descriptor, "wb", closefd=False) as output:
            output.write(data)
        if is_file:
            os.fsync(descriptor)
    except OSError as error:
        cause = str(error.strerror).lower()
        raise FileError(f"The passwords cannot be written: {cause}. No account was made.") from None


def _keep_private(descriptor: int) -> None:
    if os.name == "posix":
        with suppress(OSError):  # A memory stick keeps no permissions.
            os.fchmod(descriptor, 0o600)
        if os.fstat(descriptor).st_mode & 0o044:
            say("Note: Others can read the file of passwords. Delete it soon.", err=True)
