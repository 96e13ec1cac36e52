"""How much, and how often."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Self

from parlour.core.text import counted
from parlour.hall.config import LimitsSection
from parlour.hall.errors import Cause, Refused
from parlour.store import throttles
from parlour.store.backend import Transaction
from parlour.store.throttles import Rate

NAME_LENGTH = range(2, 21)
PASSWORD_LENGTH = range(8, 257)
CHAT_LENGTH = 300
REASON_LENGTH = 200

_USUAL = LimitsSection()


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What one hall allows. Each holds across all the processes that share its database."""

    open_games: int = _USUAL.open_games
    offers: int = _USUAL.offers
    """Tables of one host that wait for players: offers and challenges."""
    bot_tables: int = _USUAL.bot_tables
    """Tables of one host at which only bots play."""
    stored_files: int = _USUAL.stored_files
    """Saves for each player, and as many boards."""
    stored_characters: int = 64 * 1024 * 1024
    keys: int = 20
    friends: int = 200
    own_tournaments: int = 2
    """Unfinished ones that a player has opened."""
    moderators_tournaments: int = 20
    entered_tournaments: int = 5
    loaded_moves: int = 200_000
    """The longest save that can be played on. Storing its moves holds up every other write."""

    account_logins: Rate = Rate(5, 10.0)
    """Wrong passwords for one account from one address."""
    stranger_logins: Rate = Rate(20, 8.0)
    """Wrong passwords for one account from all the addresses that its owner has not come from."""
    address_logins: Rate = Rate(80, 5.0)
    """Wrong passwords from one address. Those being checked count too, so a class must fit."""
    new_passwords: Rate = Rate(200, 0.5)
    """New passwords from one address, each of which has to be judged."""
    sign_ups: Rate = Rate(60, 120.0)
    """New accounts from one address."""
    wrong_codes: Rate = Rate(10, 10.0)
    new_tables: Rate = Rate(60, 2.0)
    long_loads: Rate = Rate(400, 6.0)
    """Thousands of moves in the saves that one player goes on from, since each is kept anew."""
    aborts: Rate = Rate(3, 300.0)
    """Games with other people that one player aborts, before they must wait to offer another."""
    invitations: Rate = Rate(20, 10.0)
    new_tournaments: Rate = Rate(10, 120.0)
    tournament_changes: Rate = Rate(30, 2.0)
    game_exports: Rate = Rate(10, 60.0)
    """Of all a tournament's games, each of which has to be replayed."""
    reviews: Rate = Rate(30, 60.0)
    chat: Rate = Rate(8, 1.5)
    slow_chat: Rate = Rate(1, 30.0)
    reports: Rate = Rate(5, 120.0)
    exports: Rate = Rate(3, 1200.0)

    @classmethod
    def of(cls, chosen: LimitsSection) -> Self:
        """Return the host's limits. An address that may hold more people gets more tries too."""
        times = max(1.0, chosen.per_address / _USUAL.per_address)

        def widen(rate: Rate) -> Rate:
            return Rate(round(rate.burst * times), rate.seconds / times)

        return cls(
            open_games=chosen.open_games,
            offers=chosen.offers,
            bot_tables=chosen.bot_tables,
            stored_files=chosen.stored_files,
            address_logins=widen(cls.address_logins),
            sign_ups=widen(cls.sign_ups),
        )


def throttle(
    tx: Transaction, name: str, rate: Rate, what: str, key: str | None = None, *, goes: int = 1
) -> None:
    """Use up `goes` of the limit called `name`, or refuse with "Too many `what`"."""
    if wait := throttles.take(tx, name, rate, goes):
        raise too_many(what, wait, key)


def try_code(
    tx: Transaction, asker: str, limits: Limits, exists: Callable[[Transaction], bool]
) -> bool:
    """Return whether a code is right. Once too many have been wrong, even a right one must wait."""
    tx.must_sync = False
    throttle(tx, name := f"codes {asker}", limits.wrong_codes, "wrong codes", "code")
    if is_right := exists(tx):
        throttles.give_back(tx, name, limits.wrong_codes)
    return is_right


def too_many(what: str, wait: float, key: str | None = None) -> Refused:
    """Return the refusal that asks someone to wait so many seconds."""
    advice = f"Try again in {counted(ceil(wait), 'second')}."
    return Refused(f"Too many {what}. {advice}", key, Cause.RATE_LIMITED, retry_after=wait)
