"""`parlour user import`: accounts for a whole class."""

import click

from parlour_tui.cli.class_list import read_class_list
from parlour_tui.cli.in_hall import as_host
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say


@click.command("import")
@click.argument("file", metavar="FILE.csv")
@places_options
def import_list(places: Places, file: str) -> None:
    """Make an account for each person in a class list, and print their one-time passwords."""
    names = read_class_list(file)
    passwords = as_host(places, lambda host: host.enrol(names), creates=True)
    # As UTF-8 whatever the locale, since a name with a letter replaced would open nothing.
    # Without the mark, a spreadsheet would garble such letters.
    rows = "\n".join(["name,password", *map(",".join, passwords.items())])
    click.echo(rows.encode("utf-8" if rows.isascii() else "utf-8-sig"))
    if known := [name for name in names if name not in passwords]:
        say(f"These have accounts already, which are unchanged: {', '.join(known)}", err=True)
