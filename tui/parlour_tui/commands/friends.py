"""Commands for following other players, and for messages."""

from typing import Annotated

from parlour.hall import Writers
from parlour_tui.commands.arguments import Asked, Name
from parlour_tui.commands.command import Reply, Shown, command
from parlour_tui.commands.context import Context
from parlour_tui.wording.friends import message, whereabouts

_LISTED = 20


@command(gives="friends")
async def friends(context: Context) -> Reply:
    """See your friends and your messages."""
    session = context.session
    found, lines, listing = session.friends.in_view_of(await session.lobby.view()), [], []
    for each in found:
        lines += [f"{each.name}: {whereabouts(each)}.", *map(context.entry, each.games)]
        listing.append({"name": each.name, "online": each.is_online, "playing": each.games})
    return Reply(lines or ["You follow nobody yet."], {"friends": listing})


@command()
async def follow(context: Context, name: Name) -> str:
    """See when a player is here, and what they play."""
    return f"You follow {(await context.session.friends.set_followed(name, True)).name}."


@command(when=lambda context: context.session.agenda.followed)
async def unfollow(context: Context, name: Name) -> str:
    """Stop following a player."""
    return f"You no longer follow {(await context.session.friends.set_followed(name, False)).name}."


@command()
async def msg(context: Context, name: Name, text: Annotated[str, Asked("Message")]) -> str:
    """Write to a player, online or not."""
    return f"Your message to {(await context.session.friends.send(name, text)).name} is sent."


@command(shown=Shown.ON_REQUEST, gives="messages")
async def messages(context: Context, name: Name) -> Reply:
    """Read the messages between you and a player."""
    lines = await context.session.friends.conversation(name)
    return Reply([*map(message, lines[-_LISTED:])] or ["There are none."], {"messages": lines})


@command(shown=Shown.ON_REQUEST)
async def messages_from(
    context: Context, who: Annotated[Writers, Asked("anyone, friends or nobody")]
) -> str:
    """Take messages from anyone, friends or nobody."""
    await context.prefer(writers=who)
    return f"You take messages from {'those whom you follow' if who is Writers.FRIENDS else who}."


@command(shown=Shown.ON_REQUEST)
async def report_message(
    context: Context, name: Name, reason: Annotated[str, Asked("What is wrong")] = ""
) -> str:
    """Show the moderators a player's last message."""
    await context.session.reports.send(name, reason, is_message=True)
    return "The moderators have your report."
