"""What a moderator can do. The host does the same from the command line, and to anyone."""

from collections.abc import Callable
from typing import TypeVar

from parlour.hall.accounts.logins import replace_password
from parlour.hall.accounts.names import check_name, named
from parlour.hall.accounts.passwords import new_code
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused
from parlour.hall.moderation.standing import describe, require_moderator
from parlour.hall.removal import leave_games, purge
from parlour.hall.services import Services
from parlour.hall.session.reports import check_reason
from parlour.hall.tournaments.changes import withdraw_everywhere
from parlour.store import audit, logins, removed_users, reports, sanctions, users
from parlour.store.audit import AuditEntry, Deed
from parlour.store.backend import Transaction
from parlour.store.logins import LoginEnding
from parlour.store.reports import Report
from parlour.store.sanctions import Sanction, SanctionKind
from parlour.store.users import Role, User

T = TypeVar("T")


class Moderation:
    """The commands of a moderator or, with no caller, of the host.

    Each action is checked, done and logged in one transaction. A ban, silence or kick also closes
    the reports about its person. `seconds` of None is for good. A name may be that of a deleted
    account, for as long as a report or a sanction has it.
    """

    def __init__(self, hall: Services, caller: Caller | None) -> None:
        self._hall = hall
        self._caller = caller

    async def ban(
        self, name: str, seconds: float | None = None, reason: str = "", *, by_address: bool = False
    ) -> User:
        """End a person's sessions and games, and keep them out.

        `by_address` also stops new accounts from where they last came. Those who have one already
        still get in from there, since an address may be a whole school's. A ban that takes
        the place of another keeps its address.
        """

        def ban(tx: Transaction, user: User) -> None:
            address = sanctions.banned_address(tx, user)
            if by_address and not address:
                address = logins.last_address(tx, user) or removed_users.last_address(tx, user)
            if by_address and not address:
                raise Refused(f"No address of {user.name} is known.", "address", Cause.NOT_FOUND)
            self._impose(tx, user, SanctionKind.BAN, seconds, reason, address)
            withdraw_everywhere(tx, user)

        deed = Deed.BAN_WITH_ADDRESS if by_address else Deed.BAN
        user = await self._do(deed, name, ban, reason, seconds)
        await self._hall.tasks.finish(leave_games(self._hall, user))
        return user

    async def unban(self, name: str) -> User:
        """Let a person in again."""
        return await self._do(Deed.UNBAN, name, self._lift(SanctionKind.BAN, "banned"))

    async def silence(self, name: str, seconds: float | None = None, reason: str = "") -> User:
        """Let a person play, but not speak."""

        def silence(tx: Transaction, user: User) -> None:
            self._impose(tx, user, SanctionKind.SILENCE, seconds, reason)

        return await self._do(Deed.SILENCE, name, silence, reason, seconds)

    async def unsilence(self, name: str) -> User:
        """Let a person speak again."""
        return await self._do(Deed.UNSILENCE, name, self._lift(SanctionKind.SILENCE, "silenced"))

    async def kick(self, name: str, reason: str = "") -> User:
        """End a person's sessions. They keep their seats, and may come back."""

        def kick(tx: Transaction, user: User) -> None:
            logins.end_all(tx, user, LoginEnding.KICKED, check_reason(reason))
            reports.uphold(tx, user)

        return await self._do(Deed.KICK, name, kick, reason)

    async def purge(self, name: str) -> User:
        """Take all that a person has said off every screen."""
        return await self._do(Deed.PURGE, name, purge)

    async def reset_password(self, name: str) -> tuple[User, str]:
        """Give a person a one-time password. That ends their sessions, and forgets their keys."""
        await self._read(lambda tx: named(tx, name))  # A hash is slow, so refusals come first.
        hashed = await self._hall.accounts.hasher.hash(password := new_code())

        def reset(tx: Transaction, user: User) -> None:
            replace_password(tx, user, hashed, keep_keys=False, is_one_time=True)

        return await self._do(Deed.PASSWORD, name, reset), password

    async def dismiss(self, report_id: str) -> User:
        """Close a report, and do nothing about it."""
        if (name := await self._read(lambda tx: reports.subject_of(tx, report_id))) is None:
            raise Refused("No such report is waiting.", code=Cause.NOT_FOUND)
        return await self._do(Deed.DISMISS, name, lambda tx, of: reports.close(tx, of, report_id))

    async def queue(self, most: int = 100) -> list[Report]:
        """Return the oldest reports."""
        return await self._read(lambda tx: reports.waiting(tx, most, is_for_host=not self._caller))

    async def log(self, most: int = 100) -> list[AuditEntry]:
        """Return the latest entries of the audit log, newest first."""
        return await self._read(lambda tx: audit.latest(tx, most))

    async def sanctions(self, name: str) -> dict[SanctionKind, str]:
        """Return the sanctions that a person is under, each in words."""

        def read(tx: Transaction) -> dict[SanctionKind, str]:
            found = (sanctions.find(tx, _subject(tx, name), kind) for kind in SanctionKind)
            return {each.kind: describe(each, tx.now()) for each in found if each}

        return await self._read(read)

    async def _read(self, work: Callable[[Transaction], T]) -> T:
        def checked(tx: Transaction) -> T:
            self._require_moderator(tx)
            return work(tx)

        return await self._hall.database.read(checked)

    async def _do(
        self,
        deed: Deed,
        name: str,
        work: Callable[[Transaction, User], None],
        reason: str = "",
        seconds: float | None = None,
    ) -> User:
        def checked(tx: Transaction) -> User:
            self._require_moderator(tx)
            user, by = _subject(tx, name), self._caller.user.name if self._caller else None
            if by and users.role(tx, user.id) is Role.MODERATOR:
                raise Refused("Only the host can act on a moderator.", code=Cause.NOT_ALLOWED)
            work(tx, user)
            audit.add(tx, by, deed, user.name, check_reason(reason), seconds)
            return user

        return await self._hall.database.write(checked)

    def _require_moderator(self, tx: Transaction) -> None:
        if self._caller:
            require_moderator(tx, self._caller)

    def _impose(
        self,
        tx: Transaction,
        user: User,
        kind: SanctionKind,
        seconds: float | None,
        reason: str,
        address: str | None = None,
    ) -> None:
        self._changeable(tx, user, kind)
        ends_at = None if seconds is None else tx.now() + seconds
        sanction = Sanction(kind, check_reason(reason), ends_at, is_hosts=not self._caller)
        sanctions.put(tx, user, sanction, address)
        reports.uphold(tx, user)

    def _lift(self, kind: SanctionKind, word: str) -> Callable[[Transaction, User], None]:
        def lift(tx: Transaction, user: User) -> None:
            if not self._changeable(tx, user, kind):
                raise Refused(f"{user.name} is not {word}.", code=Cause.NOT_NOW)
            sanctions.lift(tx, user, kind)

        return lift

    def _changeable(self, tx: Transaction, user: User, kind: SanctionKind) -> Sanction | None:
        found = sanctions.find(tx, user, kind)
        if found and found.is_hosts and self._caller:
            message = f"The host imposed that {kind}, and only the host can change it."
            raise Refused(message, code=Cause.NOT_ALLOWED)
        return found


def _subject(tx: Transaction, name: str) -> User:
    return removed_users.find(tx, check_name(name)) or named(tx, name)
