"""Following other players, and writing to them."""

from enum import StrEnum, auto
from typing import NamedTuple

from parlour.hall.accounts.names import named
from parlour.hall.caller import Caller
from parlour.hall.config import Messaging, SignUp
from parlour.hall.errors import Cause, Refused
from parlour.hall.moderation.standing import require_member
from parlour.hall.noticeboard import LobbyView
from parlour.hall.services import Services
from parlour.hall.session import talk
from parlour.hall.session.agenda import Agenda
from parlour.hall.tables.views import TableSummary
from parlour.store import chat, friends, users
from parlour.store.backend import Transaction
from parlour.store.chat import ChatLine
from parlour.store.users import Role, User

_CORRESPONDENTS_LISTED = 50


class Writers(StrEnum):
    """Whom a player takes messages from. It is their setting `writers`."""

    ANYONE = auto()
    FRIENDS = auto()
    """Those whom they follow."""
    NOBODY = auto()


class Friend(NamedTuple):
    """Somebody whom the player follows."""

    name: str
    is_online: bool
    seen_at: float | None
    games: list[TableSummary]
    """The public ones that they are playing."""


class Friends:
    """One player's friends and messages: `Session.friends`."""

    def __init__(self, hall: Services, caller: Caller, agenda: Agenda) -> None:
        self._hall = hall
        self._caller = caller
        self._agenda = agenda

    def in_view_of(self, lobby: LobbyView) -> list[Friend]:
        """Return those whom the player follows, with whoever is here first."""
        online, found = self._hall.presence.online, []
        for user, seen_at in self._agenda.followed.items():
            games = lobby.games_by_player.get(user.name, [])
            found.append(Friend(user.name, user.id in online, seen_at, games))
        return sorted(found, key=lambda each: not each.is_online)

    async def set_followed(self, name: str, is_followed: bool) -> User:
        """Follow a player, or stop. They are not told."""
        me, most = self._caller.user, self._hall.limits.friends
        self._caller.require_open()

        def follow(tx: Transaction) -> User:
            require_member(tx, me)
            friend = _other(tx, me, name)
            if is_followed and len({*friends.followed(tx, me), friend}) > most:
                raise Refused(f"You follow {most} players, the most allowed.", code=Cause.LIMIT)
            friends.set_followed(tx, me, friend, is_followed)
            return friend

        friend = await self._hall.database.write(follow)
        await self._agenda.refresh()
        return friend

    async def send(self, name: str, text: str) -> User:
        """Write to a player, online or not. One who has muted the writer never hears."""
        hall, me = self._hall, self._caller.user

        def send(tx: Transaction) -> User:
            talk.require_voice(tx, hall, self._caller)
            self._require_welcome(tx, reader := _other(tx, me, name))
            if not talk.say(tx, hall, self._caller, text, friends.room_of(me, reader), 0):
                raise Refused("A message needs some words.", "text")
            friends.open_conversation(tx, me, reader)
            if me in users.muted(tx, reader):
                friends.mark_read(tx, reader, me)
            return reader

        return await hall.database.write(send)

    async def conversation(self, name: str) -> list[ChatLine]:
        """Return the latest messages between the player and another, which count as read."""
        me = self._caller.user
        self._caller.require_open()

        def read(tx: Transaction) -> list[ChatLine]:
            other = _other(tx, me, name)
            friends.mark_read(tx, me, other)
            is_muted = other in users.muted(tx, me)
            lines = chat.after(tx, friends.room_of(me, other))
            return [line for line in lines if not (is_muted and line.user.id == other.id)]

        lines = await self._hall.database.write(read)
        await self._agenda.refresh()
        return lines

    async def correspondents(self) -> list[User]:
        """Return those with whom the player has messages, the latest first."""
        me = self._caller.user
        return await self._hall.database.read(friends.correspondents, me, _CORRESPONDENTS_LISTED)

    async def mark_read(self, lines: list[ChatLine]) -> None:
        """Note that some messages have reached the player."""

        def mark(tx: Transaction) -> None:
            for line in lines:
                friends.mark_read(tx, self._caller.user, line.user, line.number)

        if lines:
            await self._hall.database.write(mark)

    def _require_welcome(self, tx: Transaction, reader: User) -> None:
        me, config = self._caller.user, self._hall.config
        is_open_to_all = config.sign_up is SignUp.OPEN
        is_on = (
            is_open_to_all if config.messages is Messaging.AUTO else config.messages is Messaging.ON
        )
        if not (is_on or Role.MODERATOR in (users.role(tx, me.id), users.role(tx, reader.id))):
            raise Refused("Messages between players are off in this hall.", code=Cause.NOT_ALLOWED)
        if reader in users.muted(tx, me):
            raise Refused(
                f"You have muted {reader.name}. Unmute them first.", "name", Cause.NOT_ALLOWED
            )
        chosen = (users.settings(tx, reader) or {}).get("writers")
        if chosen == Writers.NOBODY:
            raise Refused(f"{reader.name} takes no messages.", "name", Cause.NOT_ALLOWED)
        if chosen == Writers.FRIENDS and me not in friends.followed(tx, reader):
            message = f"{reader.name} takes messages only from those whom they follow."
            raise Refused(message, "name", Cause.NOT_ALLOWED)


def _other(tx: Transaction, me: User, name: str) -> User:
    if (other := named(tx, name)).id == me.id:
        raise Refused("That is you. Name another player.", "name")
    return other
