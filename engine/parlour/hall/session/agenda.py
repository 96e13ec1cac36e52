"""What waits for one player away from their tables, kept up to date while they are logged in."""

from collections.abc import Callable

from parlour.core.time_control import DAY
from parlour.hall.caller import Caller
from parlour.store import friends, homework
from parlour.store.chat import ChatLine
from parlour.store.database import Database
from parlour.store.homework import Homework, PupilEffort
from parlour.store.users import User

OVERDUE_DAYS = 14
"""Homework stays on a pupil's list for so long after its date."""


class Agenda:
    """A player's unread messages, friends and homework: `Session.agenda`."""

    def __init__(self, database: Database, caller: Caller, on_change: Callable[[], object]) -> None:
        self.followed: dict[User, float | None] = {}
        self.homework: list[tuple[Homework, PupilEffort]] = []
        self._database = database
        self._caller = caller
        self._on_change = on_change
        self._unread: list[ChatLine] = []
        self._told_to: dict[str, int] = {}

    @property
    def unread(self) -> list[ChatLine]:
        """The messages that none of the player's sessions has read."""
        muted = {each.id for each in self._caller.muted}
        return [line for line in self._unread if line.user.id not in muted]

    def take_messages(self) -> list[ChatLine]:
        """Return those of them of which this session has not been told yet, oldest first."""
        new = [each for each in self.unread if each.number > self._told_to.get(each.user.id, 0)]
        self._told_to |= {line.user.id: line.number for line in new}
        return sorted(new, key=lambda line: line.said_at)

    async def refresh(self) -> None:
        """Read it all again."""
        me = self._caller.user
        self._unread, self.followed, self.homework = await self._database.read(
            lambda tx: (
                friends.unread(tx, me),
                friends.followed(tx, me),
                homework.of_pupil(tx, me.id, tx.now() - OVERDUE_DAYS * DAY),
            )
        )
        self._on_change()
