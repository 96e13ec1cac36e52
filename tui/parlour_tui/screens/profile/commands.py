"""Looking a player up, and the keys of their profile."""

from dataclasses import dataclass

from parlour.hall import ChatLine, Profile, Role, Session
from parlour_tui.screens.chat.muting import switch_mute
from parlour_tui.screens.commands import Command
from parlour_tui.screens.context import Room
from parlour_tui.screens.moderation import moderate
from parlour_tui.screens.profile.dialog import ProfileDialog
from parlour_tui.widgets.prompt import Prompt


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
        return any(user.id == self.profile.user.id for user in self.session.account.muted)


async def _challenge(room: Room, subject: Subject) -> None:
    from parlour_tui.screens.new_game.dialog import start_new_game

    await start_new_game(room, room.context.preset, rival=subject.profile.user)


async def _mute(room: Room, subject: Subject) -> None:
    room.tell(await switch_mute(subject.session, subject.profile.user.name))


async def _report(room: Room, subject: Subject) -> None:
    name, line = subject.profile.user.name, subject.line

    async def send(reason: str) -> bool:
        await subject.session.reports.send(
            name, reason, subject.code, line.number if line else None
        )
        return True

    about = f"The moderators will see your name, and the chat around {name}'s line."
    if await room.ask(Prompt(f"Report {name}", "What is wrong", send, about=about)):
        room.tell("The moderators have your report.")


COMMANDS: tuple[Command[Subject], ...] = (
    Command("V", "challenge", "Challenge them to a game", _challenge, lambda s: s.is_other),
    Command("M", "mute", "Hide what they say", _mute, lambda s: s.is_other and not s.is_muted),
    Command("M", "unmute", "Hear them again", _mute, lambda s: s.is_muted),
    Command("R", "report", "Tell the moderators", _report, lambda s: s.is_other),
    Command(
        "X",
        "moderate",
        "Silence, kick or ban them",
        lambda room, s: moderate(room, s.profile.user.name),
        lambda s: s.is_other and s.session.account.role is Role.MODERATOR,
    ),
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
