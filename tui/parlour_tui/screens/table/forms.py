"""What the app adds to a table's commands: a choice from a list, a mark on the board, a screen."""

from pkgutil import resolve_name

from parlour.core.player import Level
from parlour.core.text import counted
from parlour.games.catalog import find_listing, find_preset
from parlour.hall import Action, Revision
from parlour_tui.commands import playing, records
from parlour_tui.screens.context import Room
from parlour_tui.screens.copying import copy_game
from parlour_tui.screens.login import GuestDialog
from parlour_tui.screens.room import RoomScreen
from parlour_tui.screens.saving import ask_to_save
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.menu import Menu
from parlour_tui.wording.situation import absent_guest


async def add_bots(room: Room) -> None:
    """Fill the open seats with bots. One that is kept for somebody stays so, if others are free."""
    table = room.context.require_table()
    empty = [seat for seat in table.view.seats if seat.is_open]
    kept = 0 if all(seat.is_kept for seat in empty) else sum(seat.is_kept for seat in empty)
    title = f"Give {counted(len(empty) - kept, 'open seat')} to"
    preset = find_preset(table.view.preset)
    width = max(len(level.label) for level in (Level.SEVEN, *preset.levels)) + 2
    levels = {level: f"{level.label + ':':<{width}}{line}" for level, line in preset.levels.items()}
    suggested = (await room.context.session.records.progress())[preset.name].suggested
    if level := await room.ask(Menu(title, levels, suggested)):
        while (
            Action.ADD_BOT in table.view.actions and sum(s.is_open for s in table.view.seats) > kept
        ):
            await table.add_bot(level)


async def seat_guest(room: Room, name: str = "") -> None:
    """Log a second person in at this keyboard, or register them, and seat them."""
    table = room.context.require_table()
    kept = (seat.name for seat in table.view.seats if seat.is_open and seat.is_kept)
    name = name or absent_guest(table.view) or next(kept, "")
    if guest := await room.ask(GuestDialog(room.context, name)):
        await table.seat_guest(guest)


async def resume(room: Room) -> None:
    """Go on with a paused game, once everyone at this keyboard can steer."""
    table = room.context.require_table()
    if absent_guest(table.view):
        await seat_guest(room)
    if not absent_guest(table.view):
        await playing.resume(room.context, table)


async def choose_board(room: Room) -> None:
    """Propose another board, or an edit of the table's."""
    table = room.context.require_table()
    if workshop := find_listing(table.view.game.key).workshop:
        await resolve_name(workshop)(room, table)


async def hint(room: RoomScreen) -> None:
    """Ask the expert, and mark its move. The player need not wait."""
    tab = room.tabs.require_current()

    async def consult(revision: Revision) -> None:
        reply = await playing.hint(room.context, tab.handle)
        if tab.view.revision == revision:
            tab.hint = str(reply.fields["move"]), reply.lines[0]
        room.tell("")

    room.tell("Working out a hint…", Mood.CALM)
    room.do_in_background(consult(tab.view.revision))


async def save(room: RoomScreen) -> None:
    """Save the game as it stands, under the name that it had last time if it has one."""
    tab = room.tabs.require_current()
    tab.saved_as = await ask_to_save(room, await tab.handle.match(), tab.saved_as) or tab.saved_as


async def export(room: RoomScreen, to: str = "") -> None:
    """Put the game on the clipboard, or the position that the player is looking at."""
    tab = room.tabs.require_current()
    match = await tab.handle.match()
    await copy_game(room, match, match.branch(tab.looked_at.ply) if tab.looked_at else match, to)


async def review(room: Room) -> None:
    """Show the review as it is worked out."""
    table = room.context.require_table()
    records.require_review(table)
    await room.open_match(await table.match(), is_review=True)
