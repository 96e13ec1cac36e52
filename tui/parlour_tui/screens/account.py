"""A player's own account: password, SSH keys, sessions, and leaving."""

import asyncio
from contextlib import suppress
from datetime import tzinfo

from textual.app import ComposeResult
from textual.widgets import Static

from parlour.files.disk import write_atomically
from parlour.hall import BROWSER, Key, Refused, Session
from parlour_tui.screens.context import Room
from parlour_tui.screens.login import PasswordForm
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.widgets.fields import Action, Field, Picker, TextBox
from parlour_tui.widgets.menu import Menu
from parlour_tui.wording import times


async def open_account(room: Room) -> None:
    """Offer what can be done with the account."""
    session, held = room.context.session, room.context.client.key
    account, browser = session.account, room.context.client.browser
    keys = await account.keys()
    choices: dict[str | Key, str] = {"password": "Change your password", "out": "Log out"}
    if held and await account.is_key_free(held):
        choices["remember"] = "Remember the SSH key that you came with"
    if browser and not any(_is_held(key, browser.key) for key in keys):
        choices["browser"] = "Remember me in this browser"
    choices |= {"sessions": "See your sessions", "export": "Export all that is yours"}
    choices |= {"delete": "Delete your account"}
    ssh_keys = (key for key in keys if key.kind != BROWSER)
    choices |= {key: f"Forget {_describe(key, held, room.context.zone)}" for key in ssh_keys}
    match await room.ask(Menu(session.user.name, choices)):
        case "password":
            if done := await room.ask(PasswordDialog(session, has_keys=bool(keys))):
                room.tell(done)
        case "sessions":
            await _list_sessions(room)
        case "export":
            await _export(room)
        case "delete":
            account.require_deletable()
            await room.ask(DeleteDialog(session))
        case "out":
            room.log_out()
        case "remember" if held:
            await account.add_key(held)
            room.tell("Your key is remembered.")
        case "browser" if browser:
            await browser.remember(session)
            room.tell("This browser is remembered until you log out.")
        case Key() as key:
            question = f"You will need your password there.\n\n{key.kind}\n{key.fingerprint}"
            if await room.ask(Confirm("Forget this SSH key?", question, "Forget")):
                await account.remove_key(key.fingerprint)
                room.tell("That key is forgotten.")


async def _list_sessions(room: Room) -> None:
    account = room.context.session.account
    labels: dict[str | Key, str] = {
        each.id: f"{each.client} from {each.address or 'this machine'}, "
        + ("this one" if each.id == account.login_id else f"begun {times.ago(each.began_at)}")
        for each in await account.sessions()
    }
    browser = room.context.client.browser
    for key in await account.keys():
        if key.kind == BROWSER:
            when = "this one" if browser and _is_held(key, browser.key) else times.ago(key.added_at)
            labels[key] = f"a remembered browser, {when}"
    chosen = await room.ask(Menu("Choose a session to end it", labels))
    if isinstance(chosen, Key):
        await account.remove_key(chosen.fingerprint)
        room.tell("That browser is forgotten.")
    elif chosen == account.login_id:
        room.log_out()
    elif chosen:
        await account.end_session(chosen)
        room.tell("That session is ended.")


async def _export(room: Room) -> None:
    client, session = room.context.client, room.context.session
    name = f"all-of-{session.user.name}.jsonl"
    if client.browser:
        await client.browser.download(name, await session.account.export())
        room.tell(f"Downloaded {name}")
        return
    if client.saves_folder is None:
        command = f"ssh {client.hall_address} export --all > mine.jsonl"
        room.tell(f"Log in once with an SSH key and let Parlour remember it. Then run: {command}")
        return
    path = client.saves_folder / name
    text = b"".join([lines async for lines in await session.account.export()]).decode()
    with suppress(OSError):  # Writing says what is wrong.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # It holds their chat and their addresses.
    await asyncio.to_thread(write_atomically, path, text)
    room.tell(f"Exported to {path}")


class DeleteDialog(PasswordForm[bool]):
    """The question that deletes an account, given its password. That ends the session."""

    def __init__(self, session: Session) -> None:
        super().__init__("Delete your account for good?", "Enter delete · Esc back")
        self._session = session

    def compose_body(self) -> ComposeResult:
        about = (
            "Your ratings, saves, boards and chat go, and you resign any game under way. Your"
            " opponents keep their games, without your name. Reports and sanctions stay."
        )
        yield Static(about, classes="about")
        yield Field("old", "Password", TextBox(password=True))

    def actions(self) -> list[Action]:
        return [Action("Delete", "submit"), Action("Back", "cancel")]

    async def submit(self) -> None:
        await self._session.account.delete(self.values()["old"], self.tell_of_wait)
        self.close(True)


class PasswordDialog(PasswordForm[str]):
    """The form for a new password. It closes with a sentence on what was done."""

    def __init__(self, session: Session, *, has_keys: bool) -> None:
        super().__init__("Change your password", "Enter go on · Esc back")
        self._has_keys = has_keys
        self._session = session

    def compose_body(self) -> ComposeResult:
        yield Field("old", "Old password", TextBox(password=True))
        yield Field("password", "New password", TextBox(password=True))
        yield Field("again", "Once more", TextBox(password=True))
        if self._has_keys:
            yield Field(
                "keep", "Keys, browsers", Picker({False: "are forgotten", True: "stay"}, False)
            )

    def actions(self) -> list[Action]:
        return [Action("Change", "submit"), Action("Back", "cancel")]

    async def submit(self) -> None:
        values = self.values()
        if values["password"] != values["again"]:
            raise Refused("The two passwords differ.", "again")
        keep_keys = values.get("keep", False)
        await self._session.account.change_password(
            values["old"], values["password"], keep_keys=keep_keys, on_wait=self.tell_of_wait
        )
        if self._has_keys and not keep_keys:
            self.close("Your password is changed. Your other sessions and SSH keys are gone.")
        else:
            self.close("Your password is changed, and your other sessions are ended.")


def _is_held(key: Key, held: Key | None) -> bool:
    return held is not None and held.fingerprint == key.fingerprint


def _describe(key: Key, held: Key | None, zone: tzinfo | None) -> str:
    day = times.date(key.added_at, zone, with_year=True)
    return f"key {key.fingerprint[:19]}…, {'in use now' if _is_held(key, held) else day}"
