"""Commands for a player's own account. The app gathers them on one page."""

from typing import Annotated

from parlour.hall import Refused
from parlour_tui.commands.arguments import Asked, Password
from parlour_tui.commands.command import Reply, Shown, command
from parlour_tui.commands.context import Context
from parlour_tui.wording import times

_KEEPING = {False: "are forgotten", True: "stay"}


@command("U", gives="sessions, keys")
async def account(context: Context) -> Reply:
    """See your sessions and your SSH keys."""
    own = context.session.account
    sessions, keys = await own.sessions(), [key.fingerprint for key in await own.keys()]
    lines = [
        f"Session {each.id}: {each.client} from {each.address or 'this machine'}, "
        + ("this one." if each.id == own.login_id else f"begun {times.ago(each.began_at)}.")
        for each in sessions
    ]
    lines += (f"Key {key}" for key in keys)
    return Reply(lines, {"sessions": [each.id for each in sessions], "keys": keys})


@command(shown=Shown.ON_REQUEST)
async def password(
    context: Context,
    old: Annotated[str, Asked("Old password", is_secret=True)],
    password: Annotated[str, Asked("New password", is_secret=True)],
    again: Annotated[str, Asked("Once more", is_secret=True)],
    *,
    keep_keys: Annotated[bool, Asked("Keys, browsers", choices=_KEEPING)] = False,
) -> str:
    """Change your password.

    That forgets your SSH keys, unless you `keep_keys`.
    """
    if again != password:
        raise Refused("The two new passwords differ.", "again")
    has_keys = await context.session.account.keys()
    await context.session.account.change_password(
        old, password, keep_keys=keep_keys, on_wait=context.on_wait
    )
    if keep_keys or not has_keys:
        return "Your password is changed, and any other session is ended."
    return "Your password is changed, your other sessions are ended, and your SSH keys forgotten."


@command(shown=Shown.ON_REQUEST)
async def remember(context: Context) -> str:
    """Let your SSH key log you in."""
    if context.key is None:
        raise Refused("You have not connected with an SSH key.")
    await context.session.account.add_key(context.key)
    return "Your key is remembered, so you need no password from this computer."


@command(shown=Shown.ON_REQUEST, question="You will need your password there.")
async def forget(context: Context, key: str) -> str:
    """Stop a key or a browser from logging you in."""
    await context.session.account.remove_key(key)
    return "That key or browser is forgotten."


@command(shown=Shown.ON_REQUEST)
async def end_session(context: Context, session: str) -> str:
    """End one of your sessions."""
    await context.session.account.end_session(session)
    return "That session is ended."


@command(
    shown=Shown.ON_REQUEST,
    question="Your ratings, saves, boards and chat go, and you resign any game under way. Your"
    " opponents keep their games, without your name. Reports and sanctions stay.",
)
async def delete_account(context: Context, password: Password) -> None:
    """Delete your account for good."""
    await context.session.account.delete(password, context.on_wait)
