"""What every full screen has: notices, questions, the key line, help and the command line."""

import asyncio
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from textual import events, on
from textual.screen import Screen

from parlour.core.errors import ParlourError
from parlour_tui.boards.view import KeyHint
from parlour_tui.commands.arguments import Fields, Word
from parlour_tui.commands.command import (
    Command,
    Reply,
    Shown,
    command,
    declared_in,
    find,
    split_line,
    unknown,
)
from parlour_tui.screens.command_line import CommandLine
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.help import Guide, HelpDialog
from parlour_tui.textual_private.messages import Shortcut
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.widgets.footer import Footer, Mood, StatusLine, can_press, name_of_key, press_key
from parlour_tui.widgets.frames import Frames
from parlour_tui.widgets.prompt import Prompt
from parlour_tui.widgets.styled_app import styled
from parlour_tui.widgets.surface import SurfaceScreen
from parlour_tui.wording.speech import refusal

T = TypeVar("T")
R = TypeVar("R")

NOTICE_SECONDS = 6.0
_LEADING = 2
"""So many of a screen's own keys come before its commands on the key line."""
_ALWAYS: Sequence[KeyHint] = KeyHint("/", "commands"), KeyHint("?", "help")


class Presented(NamedTuple):
    """What a screen has for its footer. The keys of its commands are added to `keys`."""

    status: StatusLine = StatusLine()
    keys: Sequence[KeyHint] = ()
    has_commands: bool = True
    """False while their keys would be typed, or would give away how a move ends."""


class Shell(SurfaceScreen[T]):
    """A screen with a footer and commands. A subclass declares its own as methods.

    A key goes first to `take_key`, for whatever is being typed. Then it may open the command line
    or run a command. Whatever is left goes to `steer`.
    """

    AUTO_FOCUS = ""

    def __init__(self, context: UserContext) -> None:
        super().__init__()
        self.context = context
        self.footer = Footer(self._choose)
        self.on_closing = ExitStack()
        self._wake: Shortcut | None = None
        self._notice: StatusLine | None = None
        self._notice_about: object = None
        self._notice_timer = Frames(lambda: self.tell(""))
        self._holds: set[ExitStack] = set()

    # What a subclass says

    def present(self) -> Presented:
        """Bring all that is in view up to date, and return what goes below it."""
        raise NotImplementedError

    def guide(self) -> Guide:
        """Return the page of help, but for the commands."""
        raise NotImplementedError

    def take_key(self, event: events.Key) -> bool:
        """Take a key as typing, and return whether it was."""
        return False

    def steer(self, key: str) -> bool:
        """Answer a key that is no command's, and return whether it meant anything."""
        return False

    def commands(self) -> dict[Command, object]:
        """Return the commands of this screen, each with the subject that it is run on."""
        return dict.fromkeys(declared_in(type(self)), self)

    @property
    def has_keyboard(self) -> bool:
        """False while a text box has the keys."""
        return True

    @property
    def has_letter_keys(self) -> bool:
        """Whether letters run commands. They never do where a move could be typed."""
        return False

    @property
    def situation(self) -> object:
        """Something that changes whenever a refusal has become old news."""
        return None

    # Keeping up

    def on_mount(self) -> None:
        self._wake = Shortcut(self, self._catch_up)
        self.on_closing.callback(self.context.session.changed.add(self.wake))
        self.on_closing.callback(self._notice_timer.stop)
        self.wake()

    def on_unmount(self) -> None:
        self._wake = None
        self.on_closing.close()
        while self._holds:
            self._holds.pop().close()

    @on(events.ScreenResume)
    @on(events.Resize)
    def _show_afresh(self) -> None:
        self.wake()

    def wake(self) -> None:
        """Bring what is in view up to date, soon. This alone may be called from outside the app."""
        if self._wake:
            self._wake()

    def copy(self, text: str) -> None:
        """Ask the terminal to put text on its clipboard."""
        self.app.copy_to_clipboard(text)

    def tell(self, text: str, mood: Mood = Mood.GOOD) -> None:
        """Show a notice until the next key. Good news goes by itself too."""
        self._notice, self._notice_about = StatusLine(text, mood) if text else None, self.situation
        self._notice_timer.stop()
        if text and mood is not Mood.BAD:
            self._notice_timer.after(NOTICE_SECONDS)
        self.wake()

    def show_footer(self, status: StatusLine, keys: Sequence[KeyHint]) -> None:
        """Fill the two bottom lines."""
        self.footer.show(status, keys)

    def _catch_up(self) -> None:
        status, keys, has_commands = self.present()
        if self._notice and self._notice_about != self.situation:
            self._notice = None  # It waits for a key, but must not hide a turn or an offer.
        if self._notice:
            status = replace(self._notice, typed=status.typed)
        elif trouble := self.context.session.trouble:
            status = StatusLine(trouble, Mood.BAD, typed=status.typed)
        taken = {hint.key for hint in keys}
        commands = (
            [hint for hint in self._key_line() if hint.key not in taken] if has_commands else ()
        )
        always = _ALWAYS
        if self.app.has_class("-narrow"):  # There the room goes to what can be tapped.
            keys, always = (
                [hint for hint in keys if can_press(hint.key) and hint.key != "Enter"],
                _ALWAYS[:1],
            )
        self.show_footer(status, [*keys[:_LEADING], *commands, *keys[_LEADING:], *always])

    def _key_line(self) -> Iterator[KeyHint]:
        for each in self._offered(Shown.OFTEN):
            key = self._key_of(each)
            yield KeyHint(key, each.label) if key else KeyHint(f"/{each.name}", "")

    def _offered(self, least: Shown) -> list[Command]:
        """Return the commands that apply, the most useful first."""
        ranks = {
            each: (shown, subject is self.context and not each.arguments.needs_table)
            for each, subject in self.commands().items()
            if (shown := each.shown_for(subject)) <= least and each.applies(subject)
        }
        return sorted(ranks, key=ranks.__getitem__)

    def _key_of(self, command: Command) -> str | None:
        return next((key for key in command.keys if self._is_usable(key)), None)

    def _is_usable(self, key: str) -> bool:
        return self.has_letter_keys or not (len(key) == 1 and key.isalnum())

    # Work

    def do(self, work: Awaitable[object]) -> None:
        """Do what the player asked, and tell them if it is refused. Later keys wait for it."""
        self.run_worker(self.holding_keys_for(work), description="command")

    def do_in_background(self, work: Awaitable[object]) -> None:
        """Do the same, but let the player carry on."""
        self.run_worker(self.reporting(work), description="background")

    def holding_keys_for(self, work: Awaitable[object]) -> Awaitable[None]:
        """Return `work`, reported. From now until it ends or opens a screen, keys wait."""

        async def held() -> None:
            with hold:
                await self.reporting(work)
            self._holds.discard(hold)

        self._holds.add(hold := styled(self).holding_keys())
        return held()

    async def reporting(self, work: Awaitable[object]) -> None:
        """Await some work, and tell the player if it is refused."""
        try:
            await work
        except ParlourError as error:
            self.tell(refusal(error), Mood.BAD)
        self.wake()

    async def ask(self, dialog: Screen[R]) -> R:
        """From within `do`, show a dialog or another screen, and return its answer."""
        answer = await self.app.push_screen_wait(dialog)
        if task := asyncio.current_task():  # Keys wait for what the answer sets off, too.
            hold = styled(self).holding_keys()
            task.add_done_callback(lambda _: hold.close())
        return answer

    def close(self, result: T | None = None) -> None:
        """Leave the screen, unless a second click or key has already done so."""
        if self.is_active:
            self.dismiss(result)

    # Commands

    def on_key(self, event: events.Key) -> None:
        if not (self.is_active and self.has_keyboard):
            return
        if self._notice:
            self.tell("")
        try:
            is_taken = self.take_key(event) or self._press(event) or self.steer(event.key)
        except ParlourError as error:
            self.tell(refusal(error), Mood.BAD)
            is_taken = True
        if is_taken:
            event.stop().prevent_default()
        if not self._holds:  # Otherwise the work will, and the screen is painted once.
            self.wake()

    def _press(self, event: events.Key) -> bool:
        key, commands = name_of_key(event), self.commands()
        if key in ("/", "Tab"):
            self.do(self._ask_for_command())
            return True
        key = "Enter" if key == "Space" else key
        keyed = [each for each in commands if key in each.keys and self._is_usable(key)]
        # A key that does not apply is still tried, so that the player hears why not.
        fitting = [each for each in keyed if each.applies(commands[each])]
        if found := fitting or ([] if key in ("Enter", "Esc") else keyed):
            self.do(self.run_command(found[0], {}))
        return bool(found)

    def _choose(self, hint: KeyHint) -> None:
        """Answer a click on the key line."""
        keyed = (c for c in self._offered(Shown.OFTEN) if (self._key_of(c), c.label) == hint)
        if found := next(keyed, None) or find(hint.key.removeprefix("/"), self.commands()):
            self.tell("")
            self.do(self.run_command(found, {}))
        elif not press_key(self.app, hint.key):
            self.do(self._help())

    async def obey(self, line: str) -> None:
        """From within `do`, carry out a typed command."""
        await self.run_command(*self._read_line(line))

    def _read_line(self, line: str) -> tuple[Command, Fields]:
        name, words = split_line(line)
        if (found := find(name, self.commands())) is None:
            raise unknown(name, self.commands(), "Press / alone for the list.")
        return found, found.arguments.read(words)

    async def _ask_for_command(self) -> None:
        """Open the command line. A command that is refused comes back, if it had words to mend."""
        offered = {each: self._key_of(each) for each in self._offered(Shown.ON_REQUEST)}
        title = "Commands (your clock is running)" if self.context.is_on_the_clock else "Commands"
        dialog = CommandLine(offered, self._read_line, title=title)
        while line := await self.ask(dialog):
            try:
                await self.obey(line)
                break
            except ParlourError as error:
                if not split_line(line)[1]:
                    raise
                dialog = CommandLine(offered, self._read_line, line, error, title=title)

    async def run_command(self, command: Command, given: Fields) -> None:
        """Ask for whatever is missing, ask first if it cannot be undone, and run a command."""
        subject = self.commands()[command]
        outcome: Fields | Reply | None = given
        while isinstance(outcome, dict) and (word := command.arguments.missing(outcome)):
            outcome = await self.ask(self._prompt(command, subject, outcome, word))
        if isinstance(outcome, dict):
            verb = command.title
            if command.question and not await self.ask(Confirm(f"{verb}?", command.question, verb)):
                return
            outcome = await command.run(subject, outcome)
        if outcome:
            await self.show_reply(command, outcome)

    async def show_reply(self, command: Command, reply: Reply) -> None:
        """Show what a command has said."""
        if len(reply.lines) > 1:
            await self.ask(HelpDialog(Guide(command.title, ["\n".join(reply.lines)])))
        elif reply.lines:
            self.tell(reply.lines[0])

    def _prompt(self, command: Command, subject: object, given: Fields, word: Word) -> Prompt[Any]:
        async def use(text: str) -> Fields | Reply:
            fields = given | word.read(text.strip() if word in command.arguments.words else text)
            is_ready = not (command.arguments.missing(fields) or command.question)
            return await command.run(subject, fields) if is_ready else fields

        asked, about = word.asked, f"{command.help}."
        offers = asked.offers(self.context.session)
        return Prompt(
            command.title, asked.label, use, about=about, offers=offers, is_secret=asked.is_secret
        )

    @command(">", "G", label="next game", shown=Shown.FIRST, when=lambda s: s.context.room.has_next)
    async def _next(self) -> None:
        """Go to the next game that waits for you."""
        await self.context.room.go_to_next()

    @command("?")
    async def _help(self) -> None:
        """See the keys, and how to play."""
        guide, offered = self.guide(), self._offered(Shown.LISTED)
        keyed = [KeyHint(key, each.help) for each in offered if (key := self._key_of(each))]
        usual = (each for each in self._offered(Shown.OFTEN) if not self._key_of(each))
        typed = [KeyHint(f"/{each.name}", each.help) for each in usual]
        line = KeyHint("/ or Tab", "List all the commands, and narrow them as you type")
        await self.ask(HelpDialog(guide._replace(keys=[*guide.keys, line, *keyed, *typed])))

    @command("Ctrl+Q")
    def _quit(self) -> None:
        """Quit. Your games wait for you."""
        self.app.exit()
