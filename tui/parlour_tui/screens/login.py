"""Logging in and registering: on arrival, and for a second person at this keyboard."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from parlour.hall import Cause, Hall, Refused, SignUp, User, check_password
from parlour_tui.screens.client import Client
from parlour_tui.widgets.banner import Banner
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action, Field, TextBox

if TYPE_CHECKING:
    from parlour_tui.screens.context import UserContext


class CredentialsDialog(Dialog[User]):
    """The form for a name and a password. A name that nobody has leads on to registering it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+n", "switch")]

    def __init__(
        self,
        title: str,
        keys: str,
        sign_up: SignUp,
        is_free: Callable[[str], Awaitable[bool]],
        enter: Callable[..., Awaitable[User]],
        name: str = "",
    ) -> None:
        """`enter` logs in or registers, and takes what `add_guest` does."""
        self._is_free, self._enter = is_free, enter
        self._allows_sign_up = sign_up is not SignUp.CLOSED
        self._go, self._switch = Action("Log in", "submit"), Action("Register", "switch")
        super().__init__(
            title, keys, [self._go, self._switch] if self._allows_sign_up else [self._go]
        )
        self._name_field = Field("name", "Name", TextBox(name, longest=60))
        self._password = Field("password", "Password", TextBox(password=True))
        self._again = Field("again", "Once more", TextBox(password=True))
        self._new = Field("new", "New password", TextBox(password=True))
        self._invite = Field("invite", "Invitation", TextBox(longest=40))
        self._needs_invite = sign_up is SignUp.INVITE
        self._again.display = self._new.display = self._invite.display = False

    def compose_body(self) -> ComposeResult:
        yield from (self._name_field, self._password, self._new, self._again, self._invite)

    def on_mount(self) -> None:
        self.set_focus((self._password if self._name_field.value else self._name_field).control)

    def action_switch(self) -> None:
        if self._allows_sign_up:
            self.show_problem(None)
            self._set_registering(not self._again.display)
            fields = [field for field in self.query(Field) if field.display]
            self.set_focus(next((f for f in fields if not f.value), fields[-1]).control)

    async def submit(self) -> None:
        name, password = self._name_field.value, self._password.value
        new = self._new.value if self._new.display else None
        if self._again.display and self._again.value != (password if new is None else new):
            raise Refused("The two passwords differ.", "again")
        if self._again.display and new is None:
            self.close(await self._enter(name, password, is_new=True, invite=self._invite.value))
        elif self._allows_sign_up and await self._is_free(name):
            check_password(password)
            self._set_registering(True)
            self.note(f"Nobody is called {name.strip()} yet. To register, repeat the password.")
            self.set_focus(self._again.control)
        else:
            await self._log_in(name, password, new)

    async def _log_in(self, name: str, password: str, new: str | None) -> None:
        try:
            self.close(
                await self._enter(name, password, new_password=new, on_wait=self.tell_of_wait)
            )
        except Refused as refusal:
            if refusal.code != Cause.NEEDS_PASSWORD:
                raise
            self._new.display = self._again.display = True
            self.add_class("-crowded")
            self.set_focus(self._new.control)
            self.note(str(refusal))

    def _set_registering(self, is_new: bool) -> None:
        self._again.display, self._new.display = is_new, False
        self._invite.display = is_new and self._needs_invite
        self.set_class(self._invite.display, "-crowded")
        self._go.relabel("Register" if is_new else "Log in")
        self._switch.relabel("I have an account" if is_new else "Register")


class LoginScreen(CredentialsDialog):
    """The first screen."""

    DEFAULT_CLASSES = "-full"

    def __init__(self, hall: Hall, client: Client, news: str = "") -> None:
        def enter(
            name: str, password: str, *, is_new: bool = False, **rest: Any
        ) -> Awaitable[User]:
            return (hall.register if is_new else hall.log_in)(
                name, password, client.address, **rest
            )

        async def is_free(name: str) -> bool:
            if is_new := await hall.is_free(name):  # Nobody repeats a weak password in vain.
                await hall.require_strong(self._password.value, name, client.address)
            return is_new

        title, keys = f"Welcome to {hall.config.name or 'Parlour'}", "Enter go on · Ctrl+Q quit"
        super().__init__(title, keys, hall.sign_up(client.address), is_free, enter)
        self._news = news

    def compose(self) -> ComposeResult:
        yield Banner()
        yield from super().compose()

    def on_mount(self) -> None:
        welcome = "New here? Choose a name, and a few words as password."
        closed = "This room takes no new players. Ask its host."
        welcome = "New here? You need a code from the host." if self._needs_invite else welcome
        self.note(self._news or (welcome if self._allows_sign_up else closed))

    def action_cancel(self) -> None:
        self.show_problem(None)
        self._set_registering(False)
        self.set_focus(self._name_field.control)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # There is nothing behind this dialog to go back to.


class GuestDialog(CredentialsDialog):
    """The form that logs a second person in at this keyboard."""

    def __init__(self, context: "UserContext", name: str = "") -> None:
        title, keys = "Another player at this keyboard", "Enter go on · Esc back"
        account = context.session.account
        super().__init__(
            title, keys, account.sign_up, account.is_name_free, account.add_guest, name
        )

    def compose_body(self) -> ComposeResult:
        yield Static("They log in with their own name and password.", classes="about")
        yield from super().compose_body()
