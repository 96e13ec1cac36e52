"""Commands for talking to other players, looking them up, and not listening."""

from typing import Annotated

from parlour.core.text import listed
from parlour.hall import ChatLine, PlayerOutcome, TableHandle
from parlour_tui.commands.arguments import Asked, Name
from parlour_tui.commands.command import Reply, Shown, command
from parlour_tui.commands.context import Context
from parlour_tui.wording import speech, times
from parlour_tui.wording.tables import rating_text, title_of
from parlour_tui.wording.tournaments import cup_line

_LISTED = 10


def _room_for_talk(context: Context) -> Shown:
    if (view := context.view) is None:
        return Shown.OFTEN
    others = (seat for number, seat in enumerate(view.seats) if number not in view.own_seats)
    return Shown.FIRST if view.watchers or any(s.is_person for s in others) else Shown.LISTED


@command("T", "@", aliases=("talk",), label="talk", shown=_room_for_talk)
async def say(context: Context, table: TableHandle | None, text: str) -> None:
    """Talk to this table, or to the lobby."""
    await (table or context.session.lobby).say(text)


@command(shown=Shown.ON_REQUEST, gives="chat")
async def chat(context: Context, table: TableHandle | None) -> Reply:
    """Repeat what was lately said here."""
    story = table.view.story if table else (await context.session.lobby.view()).chat
    said = [line for line in story if isinstance(line, ChatLine)]
    lines = [speech.chat(line) for line in said[-_LISTED:]]
    return Reply(lines or ["Nothing has been said here."], {"chat": said})


@command("M", gives="online")
def who(context: Context) -> Reply:
    """See who is here."""
    online = sorted(context.session.lobby.online, key=str.lower)
    names = listed(map(context.session.bulletin.marked, online))
    return Reply([f"{len(online)} online: {names}."], {"online": online})


@command(gives="profile")
async def profile(context: Context, name: Name) -> Reply:
    """See a player's ratings and games."""
    found = await context.session.records.profile(name)
    score = {outcome.value: found.score[outcome] for outcome in PlayerOutcome}
    lines, skills = [f"{found.user.name}: {times.presence(found)}"], {}
    if tally := listed(f"{outcome} {count:,}" for outcome, count in score.items() if count):
        lines.append(f"Against {found.user.name}, you {tally}.")
    for preset, skill in found.skills.items():
        rating, beaten = skill.rating, skill.beaten and skill.beaten.number
        skills[preset] = {"rating": rating and rating.points, "beaten": beaten}
        parts = [f"rated {rating_text(rating.points, rating.is_provisional)}"] if rating else []
        parts += [f"has beaten level {beaten}"] if beaten else []
        lines.append(f"{title_of(preset)}: {listed(parts)}.")
    lines += map(cup_line, found.cups)
    fields = {"name": found.user.name, "online": found.is_online, "score": score, "skills": skills}
    return Reply(lines, {"profile": fields | {"cups": len(found.cups)}})


@command()
async def mute(context: Context, name: Name) -> str:
    """Hide a player's chat and invitations."""
    return f"{(await context.session.account.set_muted(name, True)).name} is muted."


@command(when=lambda context: context.session.account.muted)
async def unmute(context: Context, name: Name) -> str:
    """Hear a player again."""
    return f"You hear {(await context.session.account.set_muted(name, False)).name} again."


@command()
async def report(
    context: Context,
    table: TableHandle | None,
    name: Name,
    reason: Annotated[str, Asked("What is wrong")] = "",
    *,
    line: int | None = None,
) -> str:
    """Tell the moderators about a player.

    They see the chat around the `line` with that number.
    """
    await context.session.reports.send(name, reason, table.code if table else None, line)
    return "The moderators have your report."
