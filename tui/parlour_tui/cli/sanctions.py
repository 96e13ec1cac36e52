"""The `parlour user` commands that keep order. Each takes effect on running servers."""

import click

from parlour.core.durations import lasting
from parlour_tui.cli.in_hall import as_host
from parlour_tui.cli.periods import read_period
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say

_name = click.argument("name")
_period = click.option(
    "--for", "seconds", metavar="7d", callback=read_period, help="For so long, and not for good."
)
_reason = click.option("--reason", default="", help="What the player is told.")


@click.command()
@_name
@_period
@_reason
@click.option("--address", is_flag=True, help="Also stop new accounts from their last address.")
@places_options
def ban(places: Places, name: str, seconds: float | None, reason: str, address: bool) -> None:
    """End a player's sessions and games, and keep them out."""
    user = as_host(places, lambda h: h.moderation.ban(name, seconds, reason, by_address=address))
    say(f"Banned {user.name} {lasting(seconds)}.")


@click.command()
@_name
@places_options
def unban(places: Places, name: str) -> None:
    """Let a player in again."""
    say(f"{as_host(places, lambda host: host.moderation.unban(name)).name} may come in again.")


@click.command()
@_name
@_period
@_reason
@places_options
def silence(places: Places, name: str, seconds: float | None, reason: str) -> None:
    """Let a player play, but not speak."""
    user = as_host(places, lambda host: host.moderation.silence(name, seconds, reason))
    say(f"Silenced {user.name} {lasting(seconds)}.")


@click.command()
@_name
@places_options
def unsilence(places: Places, name: str) -> None:
    """Let a player speak again."""
    say(f"{as_host(places, lambda host: host.moderation.unsilence(name)).name} may speak again.")


@click.command()
@_name
@_reason
@places_options
def kick(places: Places, name: str, reason: str) -> None:
    """End a player's sessions. They keep their seats, and may come back."""
    say(f"Kicked {as_host(places, lambda host: host.moderation.kick(name, reason)).name}.")


@click.command()
@_name
@places_options
def purge(places: Places, name: str) -> None:
    """Erase all that a player has said."""
    user = as_host(places, lambda host: host.moderation.purge(name))
    say(f"Erased the lines of {user.name}.")


COMMANDS = (ban, unban, silence, unsilence, kick, purge)
