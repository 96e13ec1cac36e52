"""Choosing not to listen."""

from parlour.hall import Session, fold
from parlour_tui.screens.context import Room
from parlour_tui.widgets.prompt import Prompt


async def mute(room: Room, _: object) -> None:
    """List everyone who is online, to mute one of them or to hear one again."""
    session = room.context.session
    about = "Name or pick a player to hide their chat and invitations, or to hear them again."
    prompt = Prompt(
        "Mute a player",
        "Name",
        lambda name: switch_mute(session, name),
        about=about,
        offers=others_online(session) | _muted(session),
    )
    if done := await room.ask(prompt):
        room.tell(done)


async def switch_mute(session: Session, name: str) -> str:
    """Mute a player or hear them again, and say which it was."""
    was_muted = any(fold(user.name) == fold(name.strip()) for user in session.account.muted)
    user = await session.account.set_muted(name, not was_muted)
    return f"You hear {user.name} again." if was_muted else f"{user.name} is muted."


def others_online(session: Session) -> dict[str, str]:
    """Return the names to offer in a prompt, since not everyone can type every script."""
    others = (name for name in session.lobby.online if name != session.user.name)
    return {name: session.bulletin.marked(name) for name in others}


def _muted(session: Session) -> dict[str, str]:
    return {name: f"{name} (muted)" for name in sorted(u.name for u in session.account.muted)}
