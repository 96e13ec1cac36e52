"""What the hall has to tell one player unasked. Every client passes on the same."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple, Self

from parlour.core.text import counted
from parlour.hall.moderation.bulletin import Bulletins
from parlour.hall.moderation.standing import describe
from parlour.store import reports, sanctions, users
from parlour.store.backend import Transaction
from parlour.store.sanctions import Sanction, SanctionKind
from parlour.store.users import Role, User


class NoticeKind(StrEnum):
    """What a notice is about."""

    ANNOUNCEMENT = auto()
    SILENCE = auto()
    REPORTS = auto()
    GUEST = auto()


class Notice(NamedTuple):
    """A sentence to show."""

    kind: NoticeKind
    text: str


@dataclass(frozen=True, slots=True)
class Standing:
    """How one user stands with the hall. `reports` counts those that wait for a moderator."""

    role: Role = Role.PLAYER
    silence: Sanction | None = None
    reports: int = 0
    read_at: float = field(default=0.0, compare=False)

    @classmethod
    def of(cls, tx: Transaction, user: User) -> Self:
        """Read it."""
        role = users.role(tx, user.id) or Role.PLAYER
        waiting = reports.count(tx, is_for_host=False) if role is Role.MODERATOR else 0
        return cls(role, sanctions.find(tx, user, SanctionKind.SILENCE), waiting, tx.now())


class Notices:
    """What a player has yet to be told. Only the latest of each kind is kept."""

    def __init__(self, bulletins: Bulletins) -> None:
        self._bulletins = bulletins
        self._standing = Standing()
        self._announced: object = None
        self._untold: dict[NoticeKind, str] = {}

    @property
    def reports(self) -> int:
        """How many wait, if the player is a moderator."""
        return self._standing.reports

    def take(self) -> list[Notice]:
        """Return what the player has not been told yet."""
        bulletin = self._bulletins.current
        if bulletin.announcement and bulletin.announced != self._announced:
            self._announced = bulletin.announced
            self._untold[NoticeKind.ANNOUNCEMENT] = bulletin.announcement
        untold, self._untold = self._untold, {}
        return [Notice(*each) for each in untold.items()]

    def show_out(self, guest: User, farewell: str) -> None:
        """Note why somebody who shared the keyboard can play no more."""
        self._untold[NoticeKind.GUEST] = f"For {guest.name}: {farewell}"

    def take_in(self, new: Standing) -> None:
        """Note what has changed."""
        old, self._standing = self._standing, new
        if new.silence != old.silence:
            words = describe(new.silence, new.read_at) if new.silence else "free to speak again."
            self._untold[NoticeKind.SILENCE] = f"You are {words}"
        if new.reports > old.reports:
            self._untold[NoticeKind.REPORTS] = f"Moderators have {counted(new.reports, 'report')}."
