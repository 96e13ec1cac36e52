"""What happens between logging in and the first key."""

from parlour_tui.launch import Join, Launch, Load, Play
from parlour_tui.screens.context import Room
from parlour_tui.widgets.dialog import Confirm


async def offer_key(room: Room) -> None:
    """Offer to remember the SSH key that the client holds, once."""
    context, key = room.context, room.context.client.key
    account, declined = context.session.account, context.preferences.declined_keys
    if key is None or key.fingerprint in declined or not await account.is_key_free(key):
        return
    question = (
        f"Then ssh takes you straight to the lobby as {context.session.user.name}, with no"
        f" password. Say no on a computer that others use.\n\n{key.fingerprint}"
    )
    answer = await room.ask(Confirm("Remember your SSH key?", question, "Remember", is_safe=True))
    if answer:
        await account.add_key(key)
        room.tell("Your key is remembered. U in the lobby lists your keys.")
    elif answer is False:
        await context.prefer(declined_keys=(*declined[-19:], key.fingerprint))


async def run_launch(room: Room, launch: Launch) -> None:
    """Do what the command line asked for."""
    session = room.context.session
    match launch:
        case Play():
            with room.holding_keys():
                room.show(await launch.open(session, room.context.pace))
        case Join(code):
            with room.holding_keys():
                room.show(await session.tables.join(code))
        case Load(match):
            await room.open_match(match)
