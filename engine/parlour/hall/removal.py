"""Taking a person out of their games, out of others' histories, and out of the hall."""

from contextlib import suppress
from functools import partial

from parlour.hall.errors import Unreadable
from parlour.hall.moderation.bulletin import BULLETIN
from parlour.hall.services import Services
from parlour.hall.tables import endings, seating
from parlour.hall.tournaments.changes import withdraw_everywhere
from parlour.store import (
    audit,
    chat,
    logins,
    members,
    names,
    personal,
    removed_users,
    tournaments,
    users,
)
from parlour.store.audit import Deed
from parlour.store.backend import Transaction
from parlour.store.logins import LoginEnding
from parlour.store.members import TableRole
from parlour.store.users import DELETED, User

_TABLES_AT_ONCE = 50


def purge(tx: Transaction, user: User) -> None:
    """Erase all that a person has written: chat, messages and the names of tournaments."""
    chat.purge(tx, user)
    tournaments.erase_names(tx, user)


async def leave_games(hall: Services, user: User) -> None:
    """Resign a person's games, abort those that have hardly begun, and decline their challenges."""
    own = await hall.database.read(members.of_user, user.id)
    kept = await hall.database.read(personal.kept_for, user)
    invited = {*kept, *(each.code for each in own if each.role is TableRole.INVITED)}
    for code in invited | {each.code for each in own}:
        with suppress(Unreadable):
            if table := await hall.tables.find(code):
                if code in invited:
                    await table.change(partial(seating.decline, user=user))
                await table.change(partial(endings.leave, user=user, limits=hall.limits))


async def rename_seats(hall: Services, user: User, name: str) -> None:
    """Change a person's name at every table, in steps between which others' moves get through."""
    last: str | None = ""
    while last is not None:
        codes, last = await hall.database.read(personal.seated_at, user, last)
        for start in range(0, len(codes), _TABLES_AT_ONCE):
            some = codes[start : start + _TABLES_AT_ONCE]
            await hall.database.write(personal.rename_at, user, name, some)


async def remove(hall: Services, user: User, own_login: str = "") -> None:
    """Delete an account, for the host or for its owner, whose login stays to hear the answer.

    The deletion comes last, so that a removal which was cut short can be repeated.
    """

    def delete(tx: Transaction) -> None:
        withdraw_everywhere(tx, user)
        purge(tx, user)
        names.hold(tx, user.name)
        removed_users.add(tx, user)
        users.remove(tx, user)
        audit.add(tx, user.name if own_login else None, Deed.REMOVE, user.name)
        tx.signal(BULLETIN)

    await hall.database.write(logins.end_all, user, LoginEnding.REMOVED, besides=own_login)
    await hall.database.write(withdraw_everywhere, user)
    await leave_games(hall, user)
    await rename_seats(hall, user, DELETED)
    await hall.database.write(delete)
