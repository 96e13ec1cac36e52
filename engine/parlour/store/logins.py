"""Each user's sessions, and the last few that have ended. Ending one here ends it everywhere."""

from dataclasses import dataclass
from enum import StrEnum, auto

from parlour.store.backend import Transaction
from parlour.store.users import User, user_topic

ENDED_KEPT = 10
BROWSER = "browser"
"""The client of a session in a browser, and the kind of key by which one is remembered."""

# A browser's session that has lost its link can be carried on, until somebody ends it.
_CAN_GO_ON = f"(ending IS NULL OR (ending = 'logged_out' AND client = '{BROWSER}'))"


class LoginEnding(StrEnum):
    """Why a session ended."""

    LOGGED_OUT = auto()
    BY_OWNER = auto()
    NEW_PASSWORD = auto()
    KICKED = auto()
    RENAMED = auto()
    REMOVED = auto()
    REPLACED = auto()


@dataclass(frozen=True, slots=True)
class Login:
    """One session. An `address` of None is the hall's own machine."""

    id: str
    client: str
    address: str | None
    began_at: float


def add(tx: Transaction, user: User, login: Login, process: str) -> None:
    """Note that a session has begun."""
    sql = "INSERT INTO logins SELECT ?, id, ?, ?, ?, ?, NULL, '' FROM users WHERE id = ?"
    tx.run(sql, login.id, process, login.client, login.address, login.began_at, user.id)


def end(tx: Transaction, user: User, id: str, ending: LoginEnding) -> bool:
    """End one of a user's sessions, and return whether it was open.

    The oldest are forgotten, but for the last from each address.
    """
    sql = f"UPDATE logins SET ending = ? WHERE id = ? AND user_id = ? AND {_CAN_GO_ON}"
    was_open = bool(tx.run(sql, ending.value, id, user.id))
    sql = """DELETE FROM logins WHERE user_id = ? AND ending IS NOT NULL AND id NOT IN (
                 SELECT id FROM logins WHERE user_id = ? ORDER BY began_at DESC LIMIT ?)
             AND EXISTS (SELECT 1 FROM logins later WHERE later.user_id = logins.user_id
                 AND COALESCE(later.address, '') = COALESCE(logins.address, '')
                 AND later.began_at > logins.began_at)"""
    if ending is LoginEnding.LOGGED_OUT:
        tx.run(sql, user.id, user.id, ENDED_KEPT)
    else:
        tx.signal(user_topic(user.id))
    return was_open


def end_all(
    tx: Transaction, user: User, ending: LoginEnding, note: str = "", besides: str = ""
) -> None:
    """End a user's sessions, `besides` one by its id."""
    sql = f"UPDATE logins SET ending = ?, note = ? WHERE user_id = ? AND {_CAN_GO_ON} AND id != ?"
    tx.run(sql, ending.value, note, user.id, besides)
    tx.signal(user_topic(user.id))


def replace(tx: Transaction, id: str) -> User | None:
    """End a session so that another can take its place, and return its user if it could go on."""
    sql = f"""SELECT users.id, name FROM users JOIN logins ON user_id = users.id
              WHERE logins.id = ? AND {_CAN_GO_ON}"""
    if (row := tx.row(sql, id)) is None:
        return None
    end(tx, user := User(*row), id, LoginEnding.REPLACED)
    return user


def ending_of(tx: Transaction, id: str) -> tuple[LoginEnding, str] | None:
    """Return why a session has ended, with the note on that, if it has."""
    ending, note = tx.row("SELECT ending, note FROM logins WHERE id = ?", id) or ("removed", "")
    return (LoginEnding(ending), note) if ending else None


def open_ones(tx: Transaction, user: User) -> list[Login]:
    """Return a user's sessions in living processes, oldest first."""
    sql = """SELECT id, client, address, began_at FROM logins
             WHERE user_id = ? AND ending IS NULL AND process IN (SELECT id FROM processes)
             ORDER BY began_at"""
    return [Login(*row) for row in tx.rows(sql, user.id)]


def has_come_from(tx: Transaction, user: User, address: str) -> bool:
    """Whether a user is known to have come from an address."""
    sql = "SELECT 1 FROM logins WHERE user_id = ? AND address = ? LIMIT 1"
    return tx.row(sql, user.id, address) is not None


def last_address(tx: Transaction, user: User) -> str | None:
    """Return the address from which a user last came, if that is still known."""
    sql = """SELECT address FROM logins WHERE user_id = ? AND address IS NOT NULL
             ORDER BY began_at DESC LIMIT 1"""
    address: str | None = tx.value(sql, user.id)
    return address
