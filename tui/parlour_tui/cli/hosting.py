"""`parlour status`, `announce`, `invite`, `reports` and `audit`."""

import json
from dataclasses import asdict
from datetime import datetime

import click

from parlour.core.durations import lasting
from parlour.core.text import clean, counted
from parlour.hall import Host
from parlour_tui.cli.in_hall import as_host
from parlour_tui.cli.periods import read_period
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
@places_options
def status(places: Places, as_json: bool) -> None:
    """Say who is online. It fails if the database does not answer."""
    now = as_host(places, Host.status)
    if as_json:
        click.echo(json.dumps(asdict(now)))
        return
    counts = (now.workers, "worker"), (now.connections, "connection"), (now.tables, "open table")
    say(", ".join(counted(*each) for each in (*counts, (now.reports, "report"))))
    say(f"{len(now.online)} online: {', '.join(now.online)}" if now.online else "0 online")


@click.command()
@click.argument("text", nargs=-1)
@click.option("--withdraw", is_flag=True, help="Take the last one down instead.")
@places_options
def announce(places: Places, text: tuple[str, ...], withdraw: bool) -> None:
    """Tell everyone who is here, or comes within the hour."""
    if bool(text) == withdraw:
        raise click.UsageError("Give either the TEXT to announce, or --withdraw.")
    as_host(places, lambda host: host.announce(None if withdraw else " ".join(text)))
    say("The announcement is withdrawn." if withdraw else "Announced.")


@click.command(context_settings={"show_default": True})
@click.option("--uses", type=click.IntRange(1, 10_000), default=1, help="How many may use it.")
@click.option(
    "--for", "seconds", metavar="7d", default="7d", callback=read_period, help="How long."
)
@click.option("--withdraw", metavar="CODE", help="Make a code useless instead.")
@places_options
def invite(places: Places, uses: int, seconds: float, withdraw: str | None) -> None:
    """Print a code for signing up, where `serve --invite-only` asks for one."""
    if withdraw:
        as_host(places, lambda host: host.withdraw(withdraw))
        say("That code is withdrawn.")
    else:
        say(as_host(places, lambda host: host.invite(uses, seconds), creates=True))


@click.command()
@click.option("--dismiss", metavar="ID", help="Close a report, and do nothing about it.")
@places_options
def reports(places: Places, dismiss: str | None) -> None:
    """List what players have reported, with the chat around it."""
    if dismiss:
        as_host(places, lambda host: host.moderation.dismiss(dismiss))
    if not (queue := as_host(places, lambda host: host.moderation.queue())):
        say("No report is waiting.", err=True)
    for each in queue:
        who = f"{each.reporter} reports {each.subject}"
        say(clean(f"{each.id}  {_when(each.made_at)}  {who}: {each.reason or '-'}"))
        for quote in each.context:
            say(clean(f"  {' >'[quote.is_reported]} {quote.name}: {quote.text}"))


@click.command(context_settings={"show_default": True})
@click.option("--most", type=click.IntRange(1, 10**6), default=200, help="How many of the latest.")
@places_options
def audit(places: Places, most: int) -> None:
    """List what moderators and the host have done."""
    for each in reversed(as_host(places, lambda host: host.moderation.log(most))):
        span = lasting(each.seconds) if each.seconds else ""
        words = " ".join(filter(None, (each.deed.replace("_", " "), each.subject, span)))
        note = f": {each.note}" if each.note else ""
        say(clean(f"{_when(each.done_at)}  {each.moderator or '(host)'}  {words}{note}"))


def _when(moment: float) -> str:
    return datetime.fromtimestamp(moment).astimezone().strftime("%Y-%m-%d %H:%M")
