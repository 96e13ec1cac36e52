"""Managing accounts from the command line."""

import sys

import click

from parlour.core.parsing import KB, decode
from parlour.hall import Hall, Key, Refused, User, check_name
from parlour_tui.cli.in_hall import in_hall
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say
from parlour_tui.cli.public_keys import read_public_keys

_name_argument = click.argument("name")
_stdin_option = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input."
)
_key_option = click.option(
    "--key", "key_file", metavar="FILE.pub", help="SSH public keys that log this user in."
)


@click.group()
def user() -> None:
    """Add, change, remove and list accounts."""


@user.command()
@_name_argument
@_stdin_option
@_key_option
@places_options
def add(places: Places, name: str, password_stdin: bool, key_file: str | None) -> None:
    """Make an account."""
    name, keys = check_name(name), read_public_keys(key_file) if key_file else []
    password = _read_password(password_stdin)

    async def work(hall: Hall) -> None:
        await _check_keys(hall, keys, None)
        added = await hall.accounts.register(name, password)
        for key in keys:
            await hall.accounts.add_key(added, key)
        say(f"Added {added.name}.")

    in_hall(places, work, creates=True)


@user.command()
@_name_argument
@_stdin_option
@_key_option
@places_options
def passwd(places: Places, name: str, password_stdin: bool, key_file: str | None) -> None:
    """Set an account's password, and with --key, give it more keys."""
    keys = read_public_keys(key_file) if key_file else []
    password = _read_password(password_stdin)

    async def work(hall: Hall) -> None:
        found = await hall.accounts.find(name)
        await _check_keys(hall, keys, found)
        await hall.accounts.set_password(found, password)
        for key in keys:
            await hall.accounts.add_key(found, key)
        say(f"Changed the password of {found.name}.")

    in_hall(places, work)


@user.command()
@_name_argument
@places_options
def remove(places: Places, name: str) -> None:
    """Delete an account, which leaves its games."""

    async def work(hall: Hall) -> None:
        found = await hall.accounts.find(name)
        await hall.remove_user(found)
        say(f"Removed {found.name}.")

    in_hall(places, work)


@user.command("list")
@places_options
def list_users(places: Places) -> None:
    """Print every account's name."""

    async def work(hall: Hall) -> None:
        for each in await hall.accounts.everyone():
            say(each.name)

    in_hall(places, work)


async def _check_keys(hall: Hall, keys: list[Key], owner: User | None) -> None:
    """Refuse, before anything has changed, keys that could not all be added."""
    if len(keys) > hall.limits.keys:
        raise Refused(f"An account has at most {hall.limits.keys} keys, and these are {len(keys)}.")
    for key in keys:
        if await hall.accounts.key_owner(key.fingerprint) not in (None, owner):
            raise Refused(f"The key {key.fingerprint} opens another account. Remove it there.")


def _read_password(from_stdin: bool) -> str:
    if from_stdin:
        text = decode(sys.stdin.buffer.readline(4 * KB), "standard input")
        return text.removesuffix("\n")
    if not sys.stdin.isatty():
        raise Refused("There is no terminal to ask for a password on. Use --password-stdin.")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True))
