"""Managing accounts from the command line."""

import asyncio
import sys
import warnings
from collections.abc import Awaitable, Callable

import click

from parlour.core.errors import FileError
from parlour.core.parsing import KB, decode, file_error
from parlour.files import disk
from parlour.hall.accounts.logins import check_name
from parlour.hall.errors import Refused
from parlour.hall.hall import Hall
from parlour.store.users import Key
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say

_KEY_LIMIT = 64 * KB

_name_argument = click.argument("name")
_stdin_option = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input."
)
_key_option = click.option(
    "--key", "key_file", metavar="FILE.pub", help="An SSH public key that logs this user in."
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
    name, key = check_name(name), _read_key(key_file)
    password = _read_password(password_stdin)

    async def work(hall: Hall) -> None:
        if key and await hall.accounts.key_owner(key.fingerprint):
            raise Refused("That key opens another account. Remove it there first.")
        added = await hall.accounts.register(name, password)
        if key:
            await hall.accounts.add_key(added, key)
        say(f"Added {added.name}.")

    _in_hall(places, work)


@user.command()
@_name_argument
@_stdin_option
@_key_option
@places_options
def passwd(places: Places, name: str, password_stdin: bool, key_file: str | None) -> None:
    """Set an account's password, and with --key, give it another key."""
    key, password = _read_key(key_file), _read_password(password_stdin)

    async def work(hall: Hall) -> None:
        found = await hall.accounts.find(name)
        await hall.accounts.set_password(found, password)
        if key:
            await hall.accounts.add_key(found, key)
        say(f"Changed the password of {found.name}.")

    _in_hall(places, work)


@user.command()
@_name_argument
@places_options
def remove(places: Places, name: str) -> None:
    """Delete an account, which leaves its games."""

    async def work(hall: Hall) -> None:
        found = await hall.accounts.find(name)
        await hall.remove_user(found)
        say(f"Removed {found.name}.")

    _in_hall(places, work)


@user.command("list")
@places_options
def list_users(places: Places) -> None:
    """Print every account's name."""

    async def work(hall: Hall) -> None:
        for each in await hall.accounts.everyone():
            say(each.name)

    _in_hall(places, work)


def _in_hall(places: Places, work: Callable[[Hall], Awaitable[None]]) -> None:
    async def run() -> None:
        async with Hall.open(places.database, runs_tables=False) as hall:
            await work(hall)

    asyncio.run(run())


def _read_password(from_stdin: bool) -> str:
    if from_stdin:
        text = decode(sys.stdin.buffer.readline(4 * KB), "standard input")
        return text.removesuffix("\n")
    if not sys.stdin.isatty():
        raise Refused("There is no terminal to ask for a password on. Use --password-stdin.")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True))


def _read_key(path: str | None) -> Key | None:
    if path is None:
        return None
    with warnings.catch_warnings(action="ignore"):  # It warns of old kinds of key.
        import asyncssh

    text = decode(disk.read_limited(path, _KEY_LIMIT), path).strip()
    try:
        if "PRIVATE KEY" in text:
            raise FileError
        key = asyncssh.import_public_key(text.encode())
    except ValueError:
        raise file_error(path, "this is not an SSH public key. Use the .pub file.") from None
    return Key(key.get_fingerprint(), key.get_algorithm())
