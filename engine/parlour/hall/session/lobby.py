"""The lobby as one player may know it."""

from collections.abc import Callable

from parlour.hall.caller import Caller
from parlour.hall.events import Listeners, Unsubscribe
from parlour.hall.noticeboard import LobbyView
from parlour.hall.services import Services
from parlour.hall.session import talk
from parlour.store.chat import LOBBY_ROOM


class Lobby:
    """One player's view of the lobby, without those whom they have muted."""

    def __init__(self, hall: Services, caller: Caller) -> None:
        self._hall = hall
        self._caller = caller
        self._sifted: tuple[object, LobbyView] = None, LobbyView()
        self._subscriptions: set[Unsubscribe] = set()

    @property
    def online(self) -> list[str]:
        """The names of those who are logged in."""
        return [user.name for user in self._hall.presence.online.values()]

    @property
    def latest(self) -> LobbyView:
        """The lobby as it was last read. That is kept fresh only while somebody subscribes."""
        view, muted = self._hall.noticeboard.latest, self._caller.muted
        if muted and self._sifted[0] != (view, muted):
            self._sifted = (view, muted), view.without(muted)
        return self._sifted[1] if muted else view

    async def view(self) -> LobbyView:
        """Return the lobby as it is now."""
        await self._hall.noticeboard.read()
        return self.latest

    def subscribe(self, function: Callable[[], object]) -> Unsubscribe:
        """Call `function` soon after `latest` changes. In a crowd that may take a second or two."""
        return self._listen(self._hall.noticeboard.changed, function)

    def subscribe_to_chat(self, function: Callable[[], object]) -> Unsubscribe:
        """Call `function` as soon as `latest` has a new line of chat."""
        return self._listen(self._hall.noticeboard.spoken, function)

    async def say(self, text: str) -> None:
        """Speak to everyone in the lobby."""
        await self._hall.database.write(talk.say, self._hall, self._caller, text, LOBBY_ROOM, 0)

    def let_go(self) -> None:
        """End every subscription. A client that is cut off in mid-step may have left one."""
        while self._subscriptions:
            self._subscriptions.pop()()

    def _listen(self, listeners: Listeners[[]], function: Callable[[], object]) -> Unsubscribe:
        def unsubscribe() -> None:
            self._subscriptions.discard(unsubscribe)
            remove()

        remove = listeners.add(function)
        self._subscriptions.add(unsubscribe)
        if not self._caller.is_open:
            unsubscribe()
        return unsubscribe
