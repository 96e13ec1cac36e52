"""Telling the moderators about a person, or about one of their lines."""

from parlour.core.text import clean
from parlour.hall.accounts.names import named
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import REASON_LENGTH, throttle
from parlour.hall.moderation.standing import require_member
from parlour.hall.services import Services
from parlour.hall.tables.opening import tidy_code
from parlour.hall.tournaments.request import tournament_code
from parlour.store import chat, friends, reports
from parlour.store.backend import Transaction
from parlour.store.chat import LOBBY_ROOM

LINES_BEFORE, LINES_AFTER = 5, 2


class Reports:
    """A player's way to complain to the moderators."""

    def __init__(self, hall: Services, caller: Caller) -> None:
        self._hall = hall
        self._caller = caller

    async def send(
        self,
        name: str,
        reason: str = "",
        code: str | None = None,
        line: int | None = None,
        *,
        is_message: bool = False,
    ) -> None:
        """Report a person, or their `line` by its number, in the lobby or the room of a `code`.

        The chat around that line, or else around their latest there, is kept with it. With
        `is_message`, that room is the player's own conversation with them.
        """
        self._caller.require_open()
        me, reason = self._caller.user, check_reason(reason)
        shared = LOBBY_ROOM if code is None else tidy_code(code) or tournament_code(code)

        def send(tx: Transaction) -> None:
            require_member(tx, me)
            if (subject := named(tx, name)) == me:
                raise Refused("That is you.", "name")
            throttle(tx, f"reports {me.id}", self._hall.limits.reports, "reports")
            room = friends.room_of(me, subject) if is_message else shared
            number = chat.find_line(tx, room, subject, line)
            if line is not None and number is None:
                raise Refused(f"{subject.name} has no such line.", code=Cause.NOT_FOUND)
            context = chat.around(tx, room, number, LINES_BEFORE, LINES_AFTER) if number else []
            if not reports.add(tx, me, subject, room, line or 0, reason, context):
                raise Refused("Your last report of that still waits. You can report another line.")

        await self._hall.database.write(send)


def check_reason(reason: str) -> str:
    """Return a reason as plain text, or raise `Refused`."""
    if len(reason) > REASON_LENGTH:
        raise Refused(f"A reason has at most {REASON_LENGTH} characters.", "reason", Cause.LIMIT)
    return clean(reason).strip()
