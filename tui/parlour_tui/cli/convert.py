"""`parlour convert`: a game in another format."""

import click

from parlour.files.records import write_match
from parlour_tui.cli.printing import say
from parlour_tui.cli.replay import open_file, record_options


@click.command()
@record_options
@click.option(
    "--to", "form", required=True, metavar="toml|pgn|pdn|psq|sgf|text", help="The format to print."
)
def convert(file: str, preset: str | None, game: int | None, form: str) -> None:
    """Print a saved game or a record in another format."""
    text, notes = write_match(open_file(file, preset, game), form.lower())
    click.echo(text.encode(), nl=False)  # A file is UTF-8, whatever the terminal shows.
    for note in notes:
        say(f"Note: {note}", err=True)
