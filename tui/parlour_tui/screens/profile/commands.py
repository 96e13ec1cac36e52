"""Looking a player up, and the keys of their profile."""

from dataclasses import dataclass

from parlour.hall import ChatLine, Profile, Session
from parlour_tui.screens.chat.muting import switch_mute
from parlour_tui.screens.commands import Command
from parlour_tui.screens.context import Room
from parlour_tui.screens.profile.dialog import ProfileDialog


@dataclass(frozen=True)
class Subject:
    """The player who is looked up, and the line of chat that led there, if one did."""

    session: Session
    profile: Profile
    line: ChatLine | None
    code: str | None
    """The table at which that line was said. None is the lobby."""

    @property
    def is_other(self) -> bool:
        """Whether it is somebody else."""
        return self.profile.user != self.session.user

    @property
    def is_muted(self) -> bool:
        """Whether the viewer has muted them."""
        return self.profile.user in self.session.account.muted


async def _challenge(room: Room, subject: Subject) -> None:
    from parlour_tui.screens.new_game.dialog import start_new_game

    await start_new_game(room, room.context.preset, rival=subject.profile.user)


async def _mute(room: Room, subject: Subject) -> None:
    room.tell(await switch_mute(subject.session, subject.profile.user.name))


COMMANDS: tuple[Command[Subject], ...] = (
    Command("V", "challenge", "Challenge them to a game", _challenge, lambda s: s.is_other),
    Command("M", "mute", "Hide what they say", _mute, lambda s: s.is_other and not s.is_muted),
    Command("M", "unmute", "Hear them again", _mute, lambda s: s.is_muted),
)


async def open_profile(
    room: Room, name: str, line: ChatLine | None = None, code: str | None = None
) -> None:
    """Show a player's profile, and do what is chosen there."""
    session = room.context.session
    subject = Subject(session, await session.records.profile(name), line, code)
    commands = [command for command in COMMANDS if command.applies(subject)]
    chosen = await room.ask(ProfileDialog(room.context, subject.profile, commands, line))
    if isinstance(chosen, Command):
        await chosen.run(room, subject)
    elif chosen:
        await room.open_match(chosen)
