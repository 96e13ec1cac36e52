"""What happens between logging in and the first key."""

from parlour.store.members import Role
from parlour_tui.screens.errands import Errand, Join, Load, Play
from parlour_tui.screens.lobby.rows import title_of
from parlour_tui.screens.patron import Room
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.widgets.footer import Mood


async def offer_key(room: Room) -> None:
    """Offer to remember the SSH key that the client holds, once."""
    patron, key = room.patron, room.patron.client.key
    accounts, declined = patron.visit.hall.accounts, patron.preferences.declined_keys
    if key is None or key.fingerprint in declined or await accounts.key_owner(key.fingerprint):
        return
    question = (
        f"Then ssh takes you straight to the lobby as {patron.visit.user.name}, with no password."
        f" Say no on a computer that others use.\n\n{key.fingerprint}"
    )
    answer = await room.ask(Confirm("Remember your SSH key?", question, "Remember", is_safe=True))
    if answer:
        await accounts.add_key(patron.visit.user, key)
        room.tell("Your key is remembered. U in the lobby lists your keys.")
    elif answer is False:
        await patron.prefer(declined_keys=(*declined[-19:], key.fingerprint))


async def run_errand(room: Room, errand: Errand) -> None:
    """Do what the command line asked for."""
    visit = room.patron.visit
    match errand:
        case Play():
            with room.holding_keys():
                room.show(await errand.open(visit, room.patron.pace))
        case Join(code):
            with room.holding_keys():
                room.show(await visit.join(code))
        case Load(match):
            await room.open_match(match)


class Invitations:
    """Announces each invitation once."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._known: set[str] = set()

    def announce(self) -> bool:
        """Tell the player of those that are new. Return whether any is."""
        tables = self._room.patron.visit.tables
        invited = {each.record.code: each.record for each in tables if each.role is Role.INVITED}
        new = [record for code, record in invited.items() if code not in self._known]
        self._known = set(invited)
        rematches = {tab.snapshot.record.rematch for tab in self._room.patron.visit.tabs.values()}
        for record in new:
            if record.code not in rematches:
                title = title_of(record.preset)
                self._room.tell(f"You are invited to {title}. It is in the lobby.", Mood.CALLING)
        return bool(new)
