"""What only the host can do, from the command line. It is logged as moderators' deeds are."""

import secrets
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from parlour.bots.puzzles.puzzle import Puzzle
from parlour.core.text import clean, quoted
from parlour.files.records import Written
from parlour.hall.accounts.export import export
from parlour.hall.accounts.logins import replace_password
from parlour.hall.accounts.names import check_name, named, require_unlike
from parlour.hall.accounts.passwords import new_code, tidy_invite
from parlour.hall.accounts.presence import DEAD_AFTER_SECONDS
from parlour.hall.errors import Cause, Refused
from parlour.hall.exports import export_games, export_tournament, list_games
from parlour.hall.limits import CHAT_LENGTH
from parlour.hall.moderation.bulletin import BULLETIN
from parlour.hall.removal import remove, rename_seats
from parlour.hall.services import Services
from parlour.hall.session.moderation import Moderation
from parlour.hall.tournaments.request import tournament_code
from parlour.hall.tournaments.views import TournamentSummary, summary_fields
from parlour.store import (
    audit,
    chat,
    invites,
    logins,
    names,
    personal,
    presence,
    puzzles,
    removed_users,
    reports,
    roster,
    tables,
    tournaments,
    users,
)
from parlour.store.audit import Deed
from parlour.store.backend import Transaction
from parlour.store.logins import LoginEnding
from parlour.store.presence import Kind
from parlour.store.tournament_records import Tournament
from parlour.store.users import Role, User


@dataclass(frozen=True, slots=True)
class HallStatus:
    """The whole hall just now, across all its servers. `tables` are those that have not ended."""

    online: list[str]
    connections: int
    tables: int
    workers: int
    reports: int


class Host:
    """The commands of the host, who is whoever can open the database. No session has these."""

    def __init__(self, hall: Services) -> None:
        self.moderation = Moderation(hall, None)
        self._hall = hall
        self._database = hall.database

    async def import_puzzles(self, batch: Sequence[Puzzle]) -> int:
        """Add a few thousand chess puzzles at most, and return how many of them were new."""
        rows = [(each.name, each.rating or 0, str(each)) for each in batch]
        return await self._database.write(puzzles.add_imported, rows)

    async def add(
        self,
        passwords: Mapping[str, str],
        *,
        is_one_time: bool = False,
        alike_allowed: Collection[str] = (),
        hand_out: Callable[[Mapping[str, str]], None] | None = None,
    ) -> list[User]:
        """Make all of these accounts or none. Their names may be reserved, or held back.

        Those in `alike_allowed` may also look like others. `hand_out` gets the passwords just
        before the accounts are made, so that if it raises, none is left without its password.
        One with a deleted account's name is taken for the same person, and gets their sanctions.
        """
        added = [User(secrets.token_hex(8), check_name(name)) for name in passwords]
        hashes = [await self._hash(*each, is_one_time) for each in passwords.items()]

        def add(tx: Transaction) -> None:
            for user, hashed in zip(added, hashes, strict=True):
                require_unlike(tx, user.name, is_alike_allowed=user.name in alike_allowed)
                users.add(tx, user, hashed)
                users.set_password_hash(tx, user, hashed, is_one_time=is_one_time)
                removed_users.pass_on(tx, user)
                audit.add(tx, None, Deed.ADD, user.name)

        if hand_out:
            hand_out(passwords)
        await self._database.write(add)
        return added

    async def enrol(
        self,
        wanted: Sequence[str],
        hand_out: Callable[[Mapping[str, str]], None] | None = None,
        alike_allowed: Collection[str] = (),
    ) -> dict[str, str]:
        """Make accounts for the names that have none, and return their one-time passwords."""
        new = await self._database.read(lambda tx: [n for n in wanted if not users.find(tx, n)])
        passwords = {name: new_code() for name in new}
        await self.add(passwords, is_one_time=True, alike_allowed=alike_allowed, hand_out=hand_out)
        return passwords

    async def look_alikes(self, wanted: Sequence[str]) -> dict[str, str]:
        """Map each new name that looks like an account's, or like an earlier one here, to that."""
        return await self._database.read(names.look_alikes, wanted)

    async def set_password(
        self, user: User, password: str | None, *, keep_keys: bool = False
    ) -> str:
        """Replace a password, with None by a one-time one. That ends sessions, and forgets keys."""
        new, is_one_time = (new_code(), True) if password is None else (password, False)
        hashed = await self._hash(user.name, new, is_one_time)

        def change(tx: Transaction) -> None:
            replace_password(tx, user, hashed, keep_keys=keep_keys, is_one_time=is_one_time)
            audit.add(tx, None, Deed.PASSWORD, user.name)

        await self._database.write(change)
        return new

    async def set_role(self, name: str, role: Role) -> User:
        """Make someone a player, a moderator or a bot."""

        def change(tx: Transaction) -> User:
            users.set_role(tx, user := named(tx, name), role)
            audit.add(tx, None, Deed.ROLE, user.name, role.value)
            tx.signal(BULLETIN)
            return user

        return await self._database.write(change)

    async def rename(self, old: str, new: str, *, is_alike_allowed: bool = False) -> User:
        """Change a name, in chat and in past games too, and hold the old one back."""
        new = check_name(new)

        def change(tx: Transaction) -> User:
            user = named(tx, old)
            require_unlike(tx, new, besides=user.id, is_alike_allowed=is_alike_allowed)
            removed_users.forget_unnamed(tx)
            if removed_users.find(tx, new):
                message = f"A deleted account called {new} still has a report or a sanction."
                raise Refused(f"{message} Deal with that first.", "name")
            names.hold(tx, user.name)
            personal.rename_at(tx, user, new, personal.kept_for(tx, user))
            users.rename(tx, user, new)
            chat.rename(tx, user, new)
            tournaments.show_afresh(tx, user)
            logins.end_all(tx, user, LoginEnding.RENAMED, new)
            audit.add(tx, None, Deed.RENAME, user.name, new)
            tx.signal(BULLETIN)
            return user

        await rename_seats(self._hall, user := await self._database.write(change), new)
        return User(user.id, new)

    async def remove(self, name: str) -> User:
        """Delete an account."""
        await remove(self._hall, user := await self._database.read(named, name))
        return user

    async def export(self, name: str) -> AsyncIterator[bytes]:
        """Return all that the hall holds of someone, as lines of JSON."""
        return export(self._database, await self._database.read(named, name))

    async def export_games(
        self, form: str, name: str | None = None, preset: str | None = None, since: float = 0.0
    ) -> Written:
        """Return people's finished games, as rows of csv or in a format such as pgn."""

        def read(tx: Transaction) -> list[str]:
            return roster.finished_games(tx, named(tx, name).id if name else None, preset, since)

        codes = await self._database.read(read)
        if form == "csv":
            return await list_games(self._hall, codes)
        return await export_games(self._hall, {code: {} for code in codes}, form, "host")

    async def tournaments(self, most: int) -> list[TournamentSummary]:
        """Return the newest tournaments, private ones too."""

        def read(tx: Transaction) -> list[Tournament | None]:
            codes = tournaments.latest(tx, None, most)
            return [tournaments.find(tx, code, with_pairings=False) for code in codes]

        found = filter(None, await self._database.read(read))
        return [TournamentSummary(**summary_fields(each)) for each in found]

    async def export_tournament(self, code: str, form: str) -> Written:
        """Return its standings as csv, FIDE's report as trf, or its games as pgn or the like."""
        if (shown := await self._hall.tournament_views.read(tournament_code(code))) is None:
            raise Refused(f"No tournament has the code {quoted(code)}.", code=Cause.NOT_FOUND)
        name = summary_fields(shown.tournament)["name"]
        return await export_tournament(self._hall, shown, name, form, "host")

    async def invite(self, uses: int, seconds: float) -> str:
        """Return a new code for signing up."""
        code = new_code()

        def add(tx: Transaction) -> None:
            invites.add(tx, tidy_invite(code), uses, seconds)
            audit.add(tx, None, Deed.INVITE, note=str(uses), seconds=seconds)

        await self._database.write(add)
        return code

    async def withdraw(self, code: str) -> None:
        """Make a code useless."""

        def withdraw(tx: Transaction) -> None:
            if not invites.withdraw(tx, tidy_invite(code)):
                raise Refused(f"There is no code {quoted(code)}.", code=Cause.NOT_FOUND)
            audit.add(tx, None, Deed.UNINVITE)

        await self._database.write(withdraw)

    async def announce(self, text: str | None) -> None:
        """Tell everyone who is here, or comes within the hour. None takes the last one down."""
        if text is not None and not 0 < len(text := clean(text).strip()) <= CHAT_LENGTH:
            raise Refused(f"An announcement has 1 to {CHAT_LENGTH} characters.")

        def announce(tx: Transaction) -> None:
            audit.add(tx, None, Deed.ANNOUNCE, note=text or "")
            tx.signal(BULLETIN)

        await self._database.write(announce)

    async def status(self) -> HallStatus:
        """Return how things stand. A process that has died counts for nothing."""

        def read(tx: Transaction) -> HallStatus:
            held = {kind: presence.held(tx, kind, DEAD_AFTER_SECONDS) for kind in Kind}
            here = set(held[Kind.VISIT])
            return HallStatus(
                online=[user.name for user in presence.online(tx) if user.id in here],
                connections=len(held[Kind.CONNECTION]),
                tables=tables.count_open(tx),
                workers=len(held[Kind.WORKER]),
                reports=reports.count(tx, is_for_host=True),
            )

        return await self._database.read(read)

    async def _hash(self, name: str, password: str, is_one_time: bool) -> str:
        if not is_one_time:  # Those are drawn at random.
            await self._hall.accounts.require_strong(password, name)
        return await self._hall.accounts.hasher.hash(password)
