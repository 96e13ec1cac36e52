"""How the hall says no."""

from parlour.core.errors import ParlourError


class Refused(ParlourError):
    """The hall does not allow that. `key` names the field at fault, where a form has one."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


class Stale(Refused):
    """The table has moved on since the player looked."""

    def __init__(self) -> None:
        super().__init__("The game has moved on since then.")


class Occupied(Refused):
    """That name holds something else, which is replaced only if the player says so."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "name")
