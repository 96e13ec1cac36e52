"""Choosing which results to take out of the app."""

import asyncio

from parlour.files.records import format_names
from parlour.games.catalog import new_match
from parlour_tui.commands import club, tournaments
from parlour_tui.screens.context import Asker
from parlour_tui.screens.handing_over import hand_over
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
        await hand_over(asker, f"tournament-{view.code}.{form}", text, f"{view.code} --to {form}")


async def export_sheet(asker: Asker, sheet: str = "") -> None:
    """Hand over the members or the homework."""
    labels = {"members": "The members", "homework": "The homework"}
    if chosen := sheet.lower() if sheet else await asker.ask(Menu("Export", labels)):
        reply = await club.club_export(asker.context, chosen)
        await hand_over(asker, f"{chosen}.csv", str(reply.fields["text"]), chosen)
