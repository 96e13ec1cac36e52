"""Giving a player a file: as a download, in their folder, or over SSH by a command to run."""

import asyncio
from collections.abc import AsyncIterable, Awaitable, Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from parlour.files.disk import write_atomically
from parlour_tui.screens.context import Asker
from parlour_tui.screens.help import Guide, HelpDialog


async def hand_over(
    asker: Asker, name: str, text: str | Callable[[], Awaitable[AsyncIterable[bytes]]], remote: str
) -> None:
    """Hand over text, or lines too many for a clipboard. `remote` follows `ssh HOST export`."""
    client = asker.context.client
    if client.browser:
        await client.browser.download(name, text if isinstance(text, str) else await text())
        asker.tell(f"Downloaded {name}")
        return
    if client.saves_folder:
        if not isinstance(text, str):
            text = b"".join([lines async for lines in await text()]).decode()
        path = await asyncio.to_thread(_write_new, client.saves_folder / name, text)
        about = ["It is in this file:", str(path)]
    else:
        about = [
            "To get it as a file, run this in another window. It needs an SSH key that the hall"
            " knows. If it knows none, connect with one and type /remember.",
            f"ssh {client.hall_address or 'HOST'} export {remote} > {name}",
        ]
        if isinstance(text, str):
            asker.app.copy_to_clipboard(text)
            about[0] = f"It is on your clipboard, if your terminal allows that. {about[0]}"
    await asker.ask(HelpDialog(Guide("Export", about)))


def _write_new(path: Path, text: str) -> Path:
    """Write under a name that is free, since an earlier export may have been worked on."""
    paths = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    path = next(each for each in paths if not each.exists())
    with suppress(OSError):  # Writing says what is wrong.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # It may hold chat, addresses or pupils' names.
    write_atomically(path, text)
    return path.absolute()
