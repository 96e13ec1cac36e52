"""Asking what to call a save, and writing it."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from parlour.core.match import Match
from parlour.hall import Occupied
from parlour_tui.commands.records import save_name, saved_as
from parlour_tui.screens.context import Asker
from parlour_tui.widgets.form import prompt

T = TypeVar("T")


async def ask_to_save(asker: Asker, match: Match[Any], name: str | None = None) -> str | None:
    """Save a match and return the name chosen."""

    async def write(name: str, replace: bool) -> str:
        where = await asker.context.saves.save(name, match, replace=replace)
        asker.tell(f"{saved_as(where, match)}. /saves lists your saved games.")
        return name

    name = name or save_name(match)
    return await asker.ask(
        prompt("Save this game", "Name", replacing_if_repeated(write), value=name)
    )


def replacing_if_repeated(
    write: Callable[[str, bool], Awaitable[T]],
) -> Callable[[str], Awaitable[T]]:
    """Return a prompt's use of a name. What has that name is replaced only on a second Enter."""
    warned_of = None

    async def use(name: str) -> T:
        nonlocal warned_of
        try:
            return await write(name, name == warned_of)
        except Occupied as error:
            warned_of = name
            raise Occupied(f"{error} Change the name, or press Enter to replace it.") from None

    return use
