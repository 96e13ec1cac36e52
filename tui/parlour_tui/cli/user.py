"""Managing accounts from the command line."""

import sys

import click

from parlour.core.parsing import KB, read_text
from parlour.core.text import counted
from parlour.hall import Hall, Host, Key, Refused, Role, User, check_name
from parlour_tui.cli import sanctions
from parlour_tui.cli.in_hall import as_host, in_hall
from parlour_tui.cli.places import Places, places_options
from parlour_tui.cli.printing import say
from parlour_tui.cli.public_keys import read_public_keys
from parlour_tui.cli.user_import import import_list

_ROLES = click.Choice([each.value for each in Role], case_sensitive=False)
_name_argument = click.argument("name")
_stdin_option = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input."
)
_key_option = click.option(
    "--key", "key_file", metavar="FILE.pub", help="SSH public keys that log this user in."
)
_alike_option = click.option(
    "--allow-look-alike", "is_alike_allowed", is_flag=True, help="Even if it looks like another."
)


@click.group(commands=[*sanctions.COMMANDS, import_list])
def user() -> None:
    """Make and change accounts, and keep order."""


@user.command()
@_name_argument
@_stdin_option
@_key_option
@_alike_option
@places_options
def add(
    places: Places, name: str, password_stdin: bool, key_file: str | None, is_alike_allowed: bool
) -> None:
    """Make an account."""
    name, keys = check_name(name), read_public_keys(key_file) if key_file else []
    password = _read_password(password_stdin)

    async def work(hall: Hall) -> None:
        await _check_keys(hall, keys, None)
        allowed = [name] if is_alike_allowed else []
        (added,) = await Host(hall).add({name: password}, alike_allowed=allowed)
        for key in keys:
            await hall.accounts.add_key(added, key)
        say(f"Added {added.name}.")

    in_hall(places, work, creates=True)


@user.command()
@_name_argument
@_stdin_option
@_key_option
@click.option("--one-time", is_flag=True, help="Print one that is good only for choosing another.")
@click.option(
    "--keep-keys/--forget-keys", help="Whether its SSH keys still open it. By default they do not."
)
@places_options
def passwd(
    places: Places,
    name: str,
    password_stdin: bool,
    key_file: str | None,
    one_time: bool,
    keep_keys: bool,
) -> None:
    """Set an account's password, which ends its sessions and forgets its SSH keys."""
    keys = read_public_keys(key_file) if key_file else []
    password = None if one_time else _read_password(password_stdin)

    async def work(hall: Hall) -> None:
        found = await hall.accounts.find(name)
        await _check_keys(hall, keys, found)
        old_keys = await hall.accounts.keys(found)
        new = await Host(hall).set_password(found, password, keep_keys=keep_keys)
        for key in keys:
            await hall.accounts.add_key(found, key)
        say(f"Changed the password of {found.name}" + (f" to {new}" if one_time else "."))
        if old_keys and not keep_keys:
            say(f"Forgot {counted(len(old_keys), 'SSH key')}.", err=True)

    in_hall(places, work)


@user.command()
@_name_argument
@click.argument("role", type=_ROLES)
@places_options
def role(places: Places, name: str, role: str) -> None:
    """Make someone a moderator, a bot's account, or a player again."""
    say(f"{as_host(places, lambda host: host.set_role(name, Role(role))).name} is now a {role}.")


@user.command()
@click.argument("old")
@click.argument("new")
@_alike_option
@places_options
def rename(places: Places, old: str, new: str, is_alike_allowed: bool) -> None:
    """Change a name, in past games too."""
    renamed = as_host(places, lambda host: host.rename(old, new, is_alike_allowed=is_alike_allowed))
    say(f"That account is now {renamed.name}.")


@user.command()
@_name_argument
@places_options
def export(places: Places, name: str) -> None:
    """Print all that the hall holds of someone, as lines of JSON."""

    async def work(host: Host) -> None:
        async for lines in await host.export(name):
            click.echo(lines, nl=False)

    as_host(places, work)


@user.command()
@_name_argument
@places_options
def remove(places: Places, name: str) -> None:
    """Delete an account. Its opponents keep their games, and its reports and sanctions stay."""
    say(f"Removed {as_host(places, lambda host: host.remove(name)).name}.")


@user.command("list")
@click.option("--role", type=_ROLES, help="Only those who have this role.")
@places_options
def list_users(places: Places, role: str | None) -> None:
    """Print every account's name."""

    async def work(hall: Hall) -> None:
        for each in await hall.accounts.everyone(Role(role) if role else None):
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
        text, notes = read_text(sys.stdin.buffer.readline(4 * KB), "standard input")
        for note in notes:
            say(f"Note: {note}", err=True)
        return text.removesuffix("\n")
    if not sys.stdin.isatty():
        raise Refused("There is no terminal to ask for a password on. Use --password-stdin.")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True))
