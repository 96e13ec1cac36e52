"""A player's own account: password, SSH keys, and logging out."""

from datetime import tzinfo

from textual.app import ComposeResult

from parlour.hall import Key, Refused, Session
from parlour_tui.screens import times
from parlour_tui.screens.context import Room
from parlour_tui.widgets.dialog import Confirm, Dialog
from parlour_tui.widgets.fields import Action, Field, TextBox
from parlour_tui.widgets.menu import Menu


async def open_account(room: Room) -> None:
    """Offer what can be done with the account."""
    session, held = room.context.session, room.context.client.key
    account = session.account
    keys = await account.keys()
    choices: dict[str | Key, str] = {"password": "Change your password", "out": "Log out"}
    if held and await account.is_key_free(held):
        choices["remember"] = "Remember the SSH key that you came with"
    choices |= {key: f"Forget {_describe(key, held, room.context.zone)}" for key in keys}
    match await room.ask(Menu(session.user.name, choices)):
        case "password":
            if await room.ask(PasswordDialog(session)):
                room.tell("Your password is changed.")
        case "out":
            room.log_out()
        case "remember" if held:
            await account.add_key(held)
            room.tell("Your key is remembered.")
        case Key() as key:
            question = f"You will need your password there.\n\n{key.kind}\n{key.fingerprint}"
            if await room.ask(Confirm("Forget this SSH key?", question, "Forget")):
                await account.remove_key(key.fingerprint)
                room.tell("That key is forgotten.")


class PasswordDialog(Dialog[bool]):
    """Asks for the old password, and twice for the new."""

    def __init__(self, session: Session) -> None:
        super().__init__("Change your password", "Enter go on · Esc back")
        self._session = session

    def compose_body(self) -> ComposeResult:
        yield Field("old", "Old password", TextBox(password=True))
        yield Field("password", "New password", TextBox(password=True))
        yield Field("again", "Once more", TextBox(password=True))

    def actions(self) -> list[Action]:
        return [Action("Change", "submit"), Action("Back", "cancel")]

    async def submit(self) -> None:
        values = self.values()
        if values["password"] != values["again"]:
            raise Refused("The two passwords differ.", "again")
        await self._session.account.change_password(values["old"], values["password"])
        self.close(True)


def _describe(key: Key, held: Key | None, zone: tzinfo | None) -> str:
    day = times.date(key.added_at, zone, with_year=True)
    is_held = held and held.fingerprint == key.fingerprint
    return f"key {key.fingerprint[:19]}…, {'in use now' if is_held else day}"
