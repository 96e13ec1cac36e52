"""Who a command comes from."""

from dataclasses import dataclass, field

from parlour.hall.errors import Cause, Refused
from parlour.store.users import Role, User


@dataclass
class Caller:
    """One logged-in user at one keyboard. All the parts of their session share this."""

    user: User
    address: str | None
    guests: list[User] = field(default_factory=list)
    """Others who have logged in at this keyboard. That lasts only as long as the session."""
    muted: frozenset[User] = frozenset()
    invitations: frozenset[str] = frozenset()
    """The codes of the tables to which they are invited."""
    lag: float = 0.0
    """The seconds that a round trip to their terminal takes."""
    role: Role = Role.PLAYER
    is_open: bool = True
    """False once they have logged out, or the hall has ended their session."""
    farewell: str = ""
    """Why the hall ended it, if it did."""

    @property
    def user_ids(self) -> set[str]:
        """The ids of all who are at this keyboard."""
        return {each.id for each in (self.user, *self.guests)}

    def require_open(self) -> None:
        """Refuse once the session has ended."""
        if not self.is_open:
            raise Refused(self.farewell or "You are no longer logged in.", code=Cause.NOT_ALLOWED)
