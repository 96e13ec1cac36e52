"""What every full screen has: the key line, help and the command line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple, TypeVar

from textual import events
from textual.screen import Screen

from parlour.core.errors import ParlourError
from parlour.hall import Refused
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
from parlour_tui.screens.command_line import KEYS, CommandLine, CommandList
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.help import Guide, HelpDialog
from parlour_tui.screens.live import LiveScreen
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.widgets.fields import Field, Picker, TextBox
from parlour_tui.widgets.footer import Footer, Mood, StatusLine, can_press, name_of_key, press_key
from parlour_tui.widgets.form import Form

T = TypeVar("T")
R = TypeVar("R")

_LEADING = 2
"""So many of a screen's own keys come before its commands on the key line."""
_ALWAYS: Sequence[KeyHint] = KeyHint("/", "commands"), KeyHint("?", "help")


class Presented(NamedTuple):
    """What a screen has for its footer. The keys of its commands are added to `keys`."""

    status: StatusLine = StatusLine()
    keys: Sequence[KeyHint] = ()
    has_commands: bool = True
    """False while their keys would be typed, or would give away how a move ends."""


class Shell(LiveScreen[T]):
    """A screen with a footer and commands. A subclass declares its own as methods.

    A key goes first to `take_key`, for whatever is being typed. Then it may open the command line
    or run a command. Whatever is left goes to `steer`.
    """

    AUTO_FOCUS = ""

    def __init__(self, context: UserContext) -> None:
        super().__init__(context)
        self.footer = Footer(self._choose)
        self._command_line: CommandLine | None = None
        self._is_typing = False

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

    def look_away(self) -> None:
        """Stop whatever would run on unseen, as a dialog or the command line opens."""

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

    # Keeping up

    def show_footer(self, status: StatusLine, keys: Sequence[KeyHint]) -> None:
        """Fill the two bottom lines."""
        self.footer.show(status, keys)

    def catch_up(self) -> None:
        self._is_typing = False
        status, keys, has_commands = self.present()
        if notice := self.notice:
            status = replace(notice, typed=status.typed)
        elif trouble := self.context.session.trouble:
            status = StatusLine(trouble, Mood.BAD, typed=status.typed)
        taken, always = {hint.key for hint in keys}, _ALWAYS
        is_narrow = self.app.has_class("-narrow")
        if line := self._command_line:
            is_timed = self.context.is_on_the_clock
            self._command_list.show(line, "Your clock is running" if is_timed else "Commands")
            about = StatusLine(line.chosen.help if line.chosen and is_narrow else "")
            status = replace(self.notice or about, typed=f"/{line.text}")
            keys, has_commands, always = KEYS, False, ()
        commands = (
            [hint for hint in self._key_line() if hint.key not in taken] if has_commands else ()
        )
        if is_narrow:  # There the room goes to what can be tapped.
            keys = [hint for hint in keys if can_press(hint.key) and hint.key != "Enter"]
            always = always[:1]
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
            if each.highest <= least
            and each.applies(subject)
            and (shown := each.shown_for(subject)) <= least
        }
        return sorted(ranks, key=ranks.__getitem__)

    def _key_of(self, command: Command) -> str | None:
        return next((key for key in command.keys if self._is_usable(key)), None)

    def _is_usable(self, key: str) -> bool:
        return self.has_letter_keys or not (len(key) == 1 and key.isalnum())

    # Commands

    def take_directly(self, event: events.Key | events.Paste) -> bool:
        if line := self._command_line:
            self.tell("")
            key = getattr(event, "key", None)
            if key == "enter":
                self.do(self._obey_line(line))
            elif key == "escape" or (key == "backspace" and not line.text):
                self._close_line()
            else:
                line.take(event)
        elif isinstance(event, events.Key) and self.focused is None:
            # A key acts on all that those before it have done. Typing needs no picture for that.
            if self._wake and not self._is_typing:
                self._wake.run_if_due()
            self.on_key(event)
        else:
            return False
        return True

    def on_key(self, event: events.Key) -> None:
        if not (self.is_active and self.has_keyboard):
            return
        is_taken = True
        with self.answering():
            is_typed = self.take_key(event)
            self._is_typing = is_typed and event.is_printable
            is_taken = is_typed or self._press(event) or self.steer(event.key)
        if is_taken:
            event.stop().prevent_default()

    def _press(self, event: events.Key) -> bool:
        key, commands = name_of_key(event), self.commands()
        if key in ("/", "Tab"):
            self._open_line()
            return True
        key = "Enter" if key == "Space" else key
        keyed = [each for each in commands if key in each.keys] if self._is_usable(key) else []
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

    async def ask(self, dialog: Screen[R]) -> R:
        self._close_line()
        self.look_away()
        return await super().ask(dialog)

    async def obey(self, line: str) -> None:
        """From within `do`, carry out a typed command."""
        await self.run_command(*self._read_line(line))

    def _read_line(self, line: str) -> tuple[Command, Fields]:
        name, words = split_line(line)
        if (found := find(name, self._every_command)) is None:
            raise unknown(name, self.commands(), "Press / alone for the list.")
        return found, found.arguments.read(words)

    @property
    def _every_command(self) -> list[Command]:
        return [*self.commands(), *self.context.room.commands()]

    @cached_property
    def _command_list(self) -> CommandList:
        self.mount(made := CommandList(self.footer, self._close_line))
        return made

    def _open_line(self, text: str = "") -> None:
        self.look_away()
        offered = {each: self._key_of(each) for each in self._offered(Shown.ON_REQUEST)}
        self._command_line, self.cover = (
            CommandLine(offered, self._every_command, text),
            self._command_list,
        )

    def _close_line(self) -> None:
        if self._command_line:
            self._command_line = self.cover = None
            self._command_list.hide()
            self.wake()

    async def _obey_line(self, line: CommandLine) -> None:
        """A command that is refused comes back, if it had words to mend."""
        found, given = self._read_line(line.meant)
        self._close_line()
        try:
            await self.run_command(found, given)
        except ParlourError:
            if given and self.is_active:
                self._open_line(line.meant)
            raise

    async def run_command(self, command: Command, given: Fields) -> None:
        """Ask for whatever is missing, ask first if it cannot be undone, and run a command."""
        if (subject := self.commands().get(command)) is None:
            raise Refused(f"/{command.name} works after you leave this screen with Esc.")
        if not command.arguments.missing(given):
            reply = await self._confirm_and_run(command, subject, given)
        else:
            reply = await self.ask(self._form(command, subject, given))
        if reply:
            await self.show_reply(command, reply)

    async def show_reply(self, command: Command, reply: Reply) -> None:
        """Show what a command has said."""
        if len(reply.lines) > 1:
            await self.ask(HelpDialog(Guide(command.title, ["\n".join(reply.lines)])))
        elif reply.lines:
            self.tell(reply.lines[0])

    async def _confirm_and_run(
        self, command: Command, subject: object, given: Fields
    ) -> Reply | None:
        title = ": ".join(filter(None, (command.title, given.get("name")))) + "?"
        if command.question and not await self.ask(Confirm(title, command.question, "Yes")):
            return None
        return await command.run(subject, given)

    def _form(self, command: Command, subject: object, given: Fields) -> Form[Reply]:
        """Return a form for all the arguments that have not been given."""
        words = [word for word in command.arguments.askable if word.field not in given]

        async def use(values: Fields) -> Reply | None:
            self.context.on_wait = form.tell_of_wait
            read = (
                word.read(values[word.field])
                for word in words
                if word.is_needed or values[word.field]
            )
            return await self._confirm_and_run(command, subject, reduce(or_, read, given))

        form = Form(command.title, "OK", [*map(self._field, words)], use, about=f"{command.help}.")
        return form

    def _field(self, word: Word) -> Field:
        label, offers, choices, is_secret = word.asked
        control = Picker(choices, None) if choices else TextBox(password=is_secret)
        return Field(word.field, label, control, offers=offers(self.context.session))

    @command(
        ">", "G", label="next game", shown=Shown.FIRST, when=lambda s: s.context.room.tour.next_code
    )
    async def _next(self) -> None:
        """Go to the next game that waits for you."""
        await self.context.room.tour.go_on()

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
