"""`parlour games` and `parlour tournament`: the host's export of results and games."""

from datetime import datetime

import click

from parlour.files.records import Written
from parlour.games.catalog import find_preset
from parlour_tui.cli.in_hall import as_host
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say
from parlour_tui.wording import times
from parlour_tui.wording.tournaments import terms

_TOURNAMENTS_LISTED = 100


@click.command()
@click.option("--user", "name", metavar="NAME", help="Only this player's.")
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="From a day such as 2027-01-31.",
)
@click.option("--preset", metavar="PRESET", help="Only games of this kind.")
@click.option(
    "--to", "form", default="csv", metavar="csv|pgn", help="A row for each, or their moves."
)
@places_options
def games(
    places: Places, name: str | None, since: datetime | None, preset: str | None, form: str
) -> None:
    """Print the hall's finished games."""
    preset, start = preset and find_preset(preset).name, since.timestamp() if since else 0.0
    _print(as_host(places, lambda host: host.export_games(form.lower(), name, preset, start)))


@click.group()
def tournament() -> None:
    """List tournaments, and export their results."""


@tournament.command("list")
@places_options
def list_(places: Places) -> None:
    """Print the newest tournaments, each under its code."""
    for each in as_host(places, lambda host: host.tournaments(_TOURNAMENTS_LISTED)):
        day = times.date(each.opened_at, datetime.now().astimezone().tzinfo, with_year=True)
        say(f"{each.code}  {day}  {each.status:<9}  {each.name}: {terms(each)}")


@tournament.command()
@click.argument("code")
@click.option(
    "--to", "form", default="csv", metavar="csv|pgn|trf", help="Standings, games, or FIDE's report."
)
@places_options
def export(places: Places, code: str, form: str) -> None:
    """Print a tournament's standings or games."""
    _print(as_host(places, lambda host: host.export_tournament(code, form.lower())))


def _print(written: Written) -> None:
    click.echo(written.text.encode(), nl=False)  # A file is UTF-8, whatever the terminal shows.
    for note in written.notes:
        say(f"Note: {note}", err=True)
