"""A key and what it does. One list serves the key line, the help page and the key handler."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from parlour_tui.boards.view import KeyHint
from parlour_tui.screens.context import Room

T = TypeVar("T")

_ALIASES = {("space", "Enter"), ("equals_sign", "="), ("plus", "+")}


@dataclass(frozen=True)
class Command(Generic[T]):
    """Something to do in the room, to a subject such as a table."""

    key: str
    """As it is shown: "Enter", "P"."""
    label: str
    help: str
    run: Callable[[Room, T], Awaitable[object]]
    applies: Callable[[T], object] = lambda _: True

    @cached_property
    def hint(self) -> KeyHint:
        """The command as the key line shows it."""
        return KeyHint(self.key, self.label)

    def answers(self, key: str) -> bool:
        """Whether a key, named as Textual names it, is this command's."""
        return key.lower() == self.key.lower() or (key, self.key) in _ALIASES


async def talk(room: Room, _: object) -> None:
    """Open the chat."""
    room.talk()
