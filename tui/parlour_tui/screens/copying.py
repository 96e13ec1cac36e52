"""Putting a game, or its position, on the clipboard. A browser downloads the game instead."""

import asyncio
from typing import Any

from parlour.core.match import Match
from parlour.files.records import SAVE, format_names, write_position
from parlour_tui.commands.records import POSITION, as_text, save_name
from parlour_tui.screens.context import Asker
from parlour_tui.widgets.menu import Menu

_LABELS = {
    SAVE: "The game, as a save",
    "text": "The game, as a list of moves",
    POSITION: "This position, as FEN or XGID",
}


async def copy_game(asker: Asker, match: Match[Any], shown: Match[Any], form: str = "") -> None:
    """Copy a match, or the position of the part that is `shown`. With no format, ask for one."""
    names = [*format_names(match), *([POSITION] if write_position(shown) else [])]
    labels = {name: _LABELS.get(name, f"The game, as {name.upper()}") for name in names}
    browser = asker.context.client.browser
    if not form and len(names) > 1:
        if (chosen := await asker.ask(Menu("Export" if browser else "Copy", labels))) is None:
            return
        form = chosen
    form = form.lower() or SAVE
    text, notes = await asyncio.to_thread(as_text, shown if form == POSITION else match, form)
    if browser and form != POSITION:
        name = f"{save_name(match)}.{'txt' if form == 'text' else form}"
        await browser.download(name, text)
        asker.tell(" ".join([f"Downloaded {name}.", *notes]))
        return
    asker.app.copy_to_clipboard(text)
    asker.tell(" ".join(["Copied, if your terminal allows it.", *notes]))
