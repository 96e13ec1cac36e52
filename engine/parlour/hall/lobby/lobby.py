"""The lobby as one player may know it."""

from collections.abc import Callable
from dataclasses import dataclass

from parlour.hall.caller import Caller
from parlour.hall.events import Unsubscribe
from parlour.hall.lobby import talk
from parlour.hall.services import Services
from parlour.hall.tables.views import TableSummary
from parlour.store.chat import LOBBY_ROOM, ChatLine
from parlour.store.records import Status, TableRecord
from parlour.store.users import user_topic


@dataclass(frozen=True, slots=True)
class LobbyView:
    """Public tables, newest first, and what has been said."""

    open: tuple[TableSummary, ...] = ()
    playing: tuple[TableSummary, ...] = ()
    chat: tuple[ChatLine, ...] = ()


class Lobby:
    """`Session.lobby`."""

    def __init__(self, hall: Services, caller: Caller) -> None:
        self._hall = hall
        self._caller = caller

    @property
    def online(self) -> list[str]:
        """The names of those who are logged in."""
        return [user.name for user in self._hall.presence.online.values()]

    def subscribe(self, function: Callable[[], object]) -> Unsubscribe:
        """Call `function` whenever `view` or `online` may have changed."""
        hall, own_topic = self._hall, user_topic(self._caller.user.id)
        stops = (
            hall.noticeboard.changed.add(function),
            hall.presence.changed.add(function),
            hall.signals.subscribe(own_topic, lambda _: function()),
        )
        return lambda: [stop() for stop in stops]

    async def view(self) -> LobbyView:
        """Return the lobby, without those whom the player has muted."""
        notices, muted = await self._hall.noticeboard.read(), self._caller.muted
        shown = [summary for record, summary in notices.tables if self._is_on_offer(record)]
        return LobbyView(
            open=tuple(each for each in shown if each.status is Status.WAITING),
            playing=tuple(each for each in shown if each.status is not Status.WAITING),
            chat=tuple(line for line in notices.chat if line.user not in muted),
        )

    async def say(self, text: str) -> None:
        """Speak to everyone in the lobby."""
        self._caller.require_open()
        hall = self._hall
        await hall.database.write(talk.say, self._caller.user, text, LOBBY_ROOM, 0, hall.limits)

    def _is_on_offer(self, record: TableRecord) -> bool:
        """Leave out a table whose people have all gone, unless it is played by the day."""
        if any(user.id == record.host for user in self._caller.muted):
            return False
        people, online = (record.host, *(s.user for s in record.seats)), self._hall.presence.online
        is_lasting = record.host is None or (record.clock and not record.is_live)
        return bool(is_lasting) or any(each in online for each in people)
