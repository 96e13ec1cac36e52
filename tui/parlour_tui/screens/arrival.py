"""What happens between logging in and the first key."""

from parlour.games import catalog
from parlour_tui.launch import Launch, launched
from parlour_tui.screens.context import Room
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.widgets.footer import Mood


async def greet(room: Room, launch: Launch | None) -> None:
    """Tell of anything amiss on this machine, offer to remember a key, and do what was asked."""
    context = room.context
    if context.client.is_local and context.themes.problems:
        room.tell(f"A theme was skipped. {context.themes.problems[0]}", Mood.BAD)
    if context.client.is_local and (problems := catalog.problems()):
        room.tell(problems[0], Mood.BAD)
    await room.reporting(_offer_key(room))
    await room.reporting(_offer_to_remember(room))
    if launch:
        await room.follow(await launched(context, launch))


async def _offer_to_remember(room: Room) -> None:
    """Offer to remember a browser. Many are shared, so the cursor starts on no."""
    session, browser = room.context.session, room.context.client.browser
    if browser is None or browser.was_recognised:
        return
    question = (
        f"Then this browser comes straight in as {session.user.name}, with no password."
        " Say no on a computer that others use."
    )
    if await room.ask(Confirm("Remember me?", question, "Remember")):
        await browser.remember(session)
        room.tell("This browser is remembered until you log out.")


async def _offer_key(room: Room) -> None:
    """Offer to remember the SSH key that the client holds, once."""
    context, key = room.context, room.context.client.key
    account, declined = context.session.account, context.preferences.declined_keys
    if key is None or key.fingerprint in declined or not await account.is_key_free(key):
        return
    question = (
        f"Then ssh takes you straight to the lobby as {context.session.user.name}, with no"
        f" password. Say no on a computer that others use.\n\n{key.fingerprint}"
    )
    answer = await room.ask(Confirm("Remember your SSH key?", question, "Remember", is_offer=True))
    if answer:
        await account.add_key(key)
        room.tell("Your key is remembered. /account lists your keys.")
    elif answer is False:
        await context.prefer(declined_keys=(*declined[-19:], key.fingerprint))
