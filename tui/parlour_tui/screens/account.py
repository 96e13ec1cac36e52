"""The menu of what a player can do with their own account."""

from parlour.hall import BROWSER
from parlour_tui.screens.context import Room
from parlour_tui.screens.handing_over import hand_over
from parlour_tui.widgets.menu import Menu
from parlour_tui.wording import times


async def open_account(room: Room) -> None:
    """Offer the account's commands, and one to end each other session and forget each key."""
    context = room.context
    account, held, browser = context.session.account, context.key, context.client.browser
    keys, own = await account.keys(), {k.fingerprint for k in (held, browser and browser.key) if k}
    choices = {"password": "Change your password", "logout": "Log out"}
    if held and await account.is_key_free(held):
        choices["remember"] = "Remember the SSH key that you came with"
    if browser and not any(key.fingerprint in own for key in keys):
        choices["browser"] = "Remember me in this browser"
    choices |= {"all": "Export all that is yours", "delete_account": "Delete your account"}
    for each in await account.sessions():
        if each.id != account.login_id:
            where = f"{each.client} from {each.address or 'this machine'}"
            choices[f"end_session {each.id}"] = f"End {where}, begun {times.ago(each.began_at)}"
    for key in keys:
        name = "a browser" if key.kind == BROWSER else f"key {key.fingerprint[:19]}…"
        when = times.date(key.added_at, context.zone, with_year=True)
        when = "in use now" if key.fingerprint in own else when
        choices[f"forget {key.fingerprint}"] = f"Forget {name}, {when}"
    match await room.ask(Menu(context.session.user.name, choices)):
        case "all":
            name = f"all-of-{context.session.user.name}.jsonl"
            await hand_over(room, name, account.export, "--all")
        case "browser" if browser:
            await browser.remember(context.session)
            room.tell("This browser is remembered until you log out.")
        case str(line):
            await room.obey(line)
