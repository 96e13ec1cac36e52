"""How much, and how often."""

from dataclasses import dataclass
from math import ceil

from parlour.core.text import counted
from parlour.hall.errors import Refused
from parlour.store import throttles
from parlour.store.backend import Transaction
from parlour.store.throttles import Rate

NAME_LENGTH = range(2, 21)
PASSWORD_LENGTH = range(8, 257)
CHAT_LENGTH = 300


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What one hall allows. Each holds across all the processes that share its database."""

    open_games: int = 50
    shelf: int = 500
    """Saves for each player, and as many boards."""
    shelf_characters: int = 64 * 1024 * 1024
    keys: int = 20
    loaded_moves: int = 200_000
    """The longest save that can be played on. Storing its moves holds up every other write."""

    account_logins: Rate = Rate(5, 30.0)
    """Wrong passwords for one account."""
    address_logins: Rate = Rate(20, 10.0)
    """Wrong passwords from one address."""
    sign_ups: Rate | None = Rate(10, 300.0)
    """New accounts from one address. With None, they are made only at this machine."""
    wrong_codes: Rate = Rate(10, 10.0)
    new_tables: Rate = Rate(60, 2.0)
    long_loads: Rate = Rate(400, 6.0)
    """Thousands of moves in the saves that one player goes on from, since each is kept anew."""
    invitations: Rate = Rate(20, 10.0)
    chat: Rate = Rate(8, 1.5)


def throttle(
    tx: Transaction, name: str, rate: Rate, what: str, key: str | None = None, *, goes: int = 1
) -> None:
    """Use up `goes` of the limit called `name`, or refuse with "Too many `what`"."""
    if wait := throttles.take(tx, name, rate, goes):
        raise Refused(f"Too many {what}. Try again in {counted(ceil(wait), 'second')}.", key)
