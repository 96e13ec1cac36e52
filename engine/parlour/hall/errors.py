"""How the hall says no: with a code for programs, and a sentence for people."""

from enum import StrEnum, auto

from parlour.core.errors import ParlourError


class Cause(StrEnum):
    """The kinds of refusal."""

    INVALID = auto()
    NOT_FOUND = auto()
    NOT_ALLOWED = auto()
    NOT_NOW = auto()
    NOT_YOUR_TURN = auto()
    RATED = auto()
    SECRET = auto()
    STALE = auto()
    LIMIT = auto()
    RATE_LIMITED = auto()
    OCCUPIED = auto()
    UNREADABLE = auto()
    BANNED = auto()
    SILENCED = auto()
    NEEDS_PASSWORD = auto()
    """A one-time password was right, and its owner has to choose another."""


class Refused(ParlourError):
    """The hall's refusal of a command. `key` names the field at fault, where a form has one."""

    def __init__(
        self,
        message: str,
        key: str | None = None,
        code: Cause = Cause.INVALID,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.key, self.code = key, code
        self.retry_after = retry_after
        """With `Cause.RATE_LIMITED`, the seconds until it would be allowed."""


class Stale(Refused):
    """The refusal of a command because the table has moved on since the player looked."""

    def __init__(self) -> None:
        super().__init__("The game has moved on since then.", code=Cause.STALE)


class Occupied(Refused):
    """The refusal to replace what is stored under a name, unless the player says so."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "name", Cause.OCCUPIED)


class Unreadable(Refused):
    """The refusal of a table that is damaged, or needs something that is not installed."""

    def __init__(self) -> None:
        super().__init__(
            "That table cannot be read: it is damaged, or needs something that is not installed.",
            code=Cause.UNREADABLE,
        )
