"""What happens between logging in and the first key."""

from parlour.store.members import TableRole
from parlour_tui.screens.context import Room
from parlour_tui.screens.launch import Join, Launch, Load, Play
from parlour_tui.screens.lobby.rows import title_of
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.widgets.footer import Mood


async def offer_key(room: Room) -> None:
    """Offer to remember the SSH key that the client holds, once."""
    context, key = room.context, room.context.client.key
    accounts, declined = context.session.hall.accounts, context.preferences.declined_keys
    if key is None or key.fingerprint in declined or await accounts.key_owner(key.fingerprint):
        return
    question = (
        f"Then ssh takes you straight to the lobby as {context.session.user.name}, with no"
        f" password. Say no on a computer that others use.\n\n{key.fingerprint}"
    )
    answer = await room.ask(Confirm("Remember your SSH key?", question, "Remember", is_safe=True))
    if answer:
        await accounts.add_key(context.session.user, key)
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
                room.show(await session.join(code))
        case Load(match):
            await room.open_match(match)


class Invitations:
    """Announces each invitation once."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._known: set[str] = set()

    def announce(self) -> bool:
        """Tell the player of those that are new. Return whether any is."""
        tables = self._room.context.session.tables
        invited = {
            each.record.code: each.record for each in tables if each.role is TableRole.INVITED
        }
        new = [record for code, record in invited.items() if code not in self._known]
        self._known = set(invited)
        rematches = {
            tab.snapshot.record.rematch for tab in self._room.context.session.tabs.values()
        }
        for record in new:
            if record.code not in rematches:
                title = title_of(record.preset)
                self._room.tell(f"You are invited to {title}. It is in the lobby.", Mood.CALLING)
        return bool(new)
