"""Commands for moderators. The app has one form for acting on a player."""

from parlour.core.durations import lasting, read_period
from parlour.hall import Role
from parlour_tui.commands.arguments import Name
from parlour_tui.commands.command import Reply, Shown, command
from parlour_tui.commands.context import Context
from parlour_tui.wording import times


def is_moderator(context: Context) -> bool:
    """Whether a moderator's commands are worth offering."""
    return context.session.account.role is Role.MODERATOR


def _seconds(period: str) -> int | None:
    return None if period.lower() == "forever" else read_period(period)


for_moderators = command(shown=Shown.ON_REQUEST, when=is_moderator)


@command(
    "Q",
    shown=lambda context: Shown.FIRST if context.session.notices.reports else Shown.LISTED,
    when=is_moderator,
    gives="reports",
)
async def reports(context: Context) -> Reply:
    """Go through what players have reported."""
    queue, lines = await context.session.moderation.queue(), []
    for each in queue:
        about = f"{each.subject}, by {each.reporter} {times.ago(each.made_at)}"
        lines.append(f"Report {each.id}: {about}. {each.reason}")
        lines += (f"{quote.name} said: {quote.text}" for quote in each.context)
    return Reply(lines or ["No report is waiting."], {"reports": queue})


@for_moderators
async def dismiss(context: Context, report: str) -> str:
    """Close a report, and do nothing about it."""
    await context.session.moderation.dismiss(report)
    return "That report is dismissed."


@for_moderators
async def silence(context: Context, name: Name, period: str, reason: str = "") -> str:
    """Silence a player, for 1h, 7d or forever."""
    user = await context.session.moderation.silence(name, seconds := _seconds(period), reason)
    return f"{user.name} is silenced {lasting(seconds)}."


@for_moderators
async def unsilence(context: Context, name: Name) -> str:
    """Let a player speak again."""
    return f"{(await context.session.moderation.unsilence(name)).name} may speak again."


@for_moderators
async def kick(context: Context, name: Name, reason: str = "") -> str:
    """End a player's sessions."""
    return f"{(await context.session.moderation.kick(name, reason)).name} is logged out."


@for_moderators
async def ban(context: Context, name: Name, period: str, reason: str = "") -> str:
    """Keep a player out, for 1h, 7d or forever."""
    user = await context.session.moderation.ban(name, seconds := _seconds(period), reason)
    return f"{user.name} is banned {lasting(seconds)}."


@for_moderators
async def ban_address(context: Context, name: Name, period: str, reason: str = "") -> str:
    """Ban a player and their last address."""
    seconds = _seconds(period)
    user = await context.session.moderation.ban(name, seconds, reason, by_address=True)
    return f"{user.name} and their address are banned {lasting(seconds)}."


@for_moderators
async def unban(context: Context, name: Name) -> str:
    """Let a player in again."""
    return f"{(await context.session.moderation.unban(name)).name} may come in again."


@for_moderators
async def purge(context: Context, name: Name) -> str:
    """Remove all that a player has said."""
    return f"The lines of {(await context.session.moderation.purge(name)).name} are gone."
