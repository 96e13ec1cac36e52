"""Getting results out of the app: as a file, or over SSH by the clipboard."""

import asyncio
from itertools import chain, count
from pathlib import Path

from parlour.files.disk import write_atomically
from parlour.files.records import format_names
from parlour.games.catalog import new_match
from parlour_tui.commands import club, tournaments
from parlour_tui.screens.context import Asker
from parlour_tui.screens.help import Guide, HelpDialog
from parlour_tui.widgets.menu import Menu


async def export_tournament(asker: Asker, to: str = "", *, code: str = "") -> None:
    """Hand over a tournament's standings or games. With no format, ask for one."""
    context = asker.context
    view = await context.session.tournaments.view(tournaments.code_meant(context, code))
    games = (await asyncio.to_thread(lambda: format_names(new_match(view.terms.preset, 2))))[0]
    labels = {"csv": "The standings, for a spreadsheet", "trf": "FIDE's report file, as TRF"}
    labels |= {} if games == "toml" else {games: f"The games, as {games.upper()}"}
    if form := to.lower() if to else await asker.ask(Menu("Export", labels)):
        text, _ = await context.session.tournaments.export(view.code, form)
        await _hand_over(asker, text, f"tournament-{view.code}", form, f"{view.code} --to {form}")


async def export_sheet(asker: Asker, sheet: str = "") -> None:
    """Hand over the members or the homework."""
    labels = {"members": "The members", "homework": "The homework"}
    if chosen := sheet.lower() if sheet else await asker.ask(Menu("Export", labels)):
        reply = await club.club_export(asker.context, chosen)
        await _hand_over(asker, str(reply.fields["text"]), chosen, "csv", chosen)


async def _hand_over(asker: Asker, text: str, stem: str, suffix: str, remote: str) -> None:
    client = asker.context.client
    if client.browser:
        await client.browser.download(f"{stem}.{suffix}", text)
        asker.tell(f"Your browser has {stem}.{suffix}.")
        return
    if client.saves_folder:
        path = await asyncio.to_thread(_write_new, client.saves_folder, stem, suffix, text)
        about = ["It is in this file:", str(path)]
    else:
        asker.context.room.copy(text)
        about = [
            "It is on your clipboard, if your terminal allows that. To get it as a file, have your"
            " SSH key remembered, and run this in another window:",
            f"ssh {client.hall_address or 'HOST'} export {remote} > {stem}.{suffix}",
        ]
    await asker.ask(HelpDialog(Guide("Exported", about)))


def _write_new(folder: Path, stem: str, suffix: str, text: str) -> Path:
    """Write under a name that is free, since an earlier export may have been worked on."""
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    path = next(each for name in stems if not (each := folder / f"{name}.{suffix}").exists())
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text)
    return path.absolute()
