"""Asking what to call a save, and writing it."""

from typing import Any

from parlour.core.match import Match
from parlour.hall import Occupied
from parlour_tui.commands.records import save_name
from parlour_tui.screens.context import Asker
from parlour_tui.widgets.prompt import Prompt


async def ask_to_save(asker: Asker, match: Match[Any], name: str | None = None) -> str | None:
    """Save a match and return the name chosen. Another game is replaced only on a second Enter."""
    warned_of = None

    async def write(name: str) -> str:
        nonlocal warned_of
        try:
            where = await asker.context.saves.save(name, match, replace=name == warned_of)
        except Occupied as error:
            warned_of = name
            raise Occupied(f"{error} Change the name, or press Enter to replace it.") from None
        asker.tell(f"Saved as {where}. /saves lists your saved games.")
        return name

    return await asker.ask(Prompt("Save this game", "Name", write, value=name or save_name(match)))
