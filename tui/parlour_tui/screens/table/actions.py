"""What the keys at a table set off, where that takes more than one call to the hall."""

from contextlib import suppress
from pkgutil import resolve_name

from parlour.core.player import Level
from parlour.core.text import counted
from parlour.games.catalog import find_listing
from parlour.hall.errors import Stale
from parlour.store.records import Status
from parlour_tui.screens.chat import others_online
from parlour_tui.screens.context import Room
from parlour_tui.screens.login import GuestDialog
from parlour_tui.screens.saving import ask_to_save
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.widgets.dialog import Confirm, Prompt
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.menu import Menu


async def add_bots(room: Room, table: OpenTable) -> None:
    """Fill the open seats with bots."""
    empty = sum(seat.is_open for seat in table.record.seats)
    title = f"Give {counted(empty, 'open seat')} to"
    levels = {level: f"{level.title()} bot{'s' * (empty > 1)}" for level in Level}
    if level := await room.ask(Menu(title, levels, room.context.preferences.level)):
        while any(seat.is_open for seat in table.tab.snapshot.record.seats):
            await table.tab.add_bot(level)


async def seat_friend(room: Room, table: OpenTable) -> None:
    """Log a second person in at this keyboard, and seat them."""
    kept = (seat.name for seat in table.record.seats if seat.is_open and seat.is_kept)
    if guest := await room.ask(GuestDialog(room.context, table.absent_guest or next(kept, ""))):
        await table.tab.seat_guest(guest)


async def resume(room: Room, table: OpenTable) -> None:
    """Go on with a paused game, once everyone at this keyboard can steer."""
    if table.absent_guest:
        await seat_friend(room, table)
    if not table.absent_guest:
        await table.tab.resume()


async def invite(room: Room, table: OpenTable) -> None:
    """Invite a player by name."""
    about = "The table appears in their lobby, to sit at or to watch."
    offers = others_online(room.context.session)
    prompt = Prompt("Invite a player", "Name", table.tab.invite, about=about, offers=offers)
    if user := await room.ask(prompt):
        room.tell(f"{user.name} is invited.")


async def choose_board(room: Room, table: OpenTable) -> None:
    """Propose another board, or an edit of the table's."""
    if workshop := find_listing(table.snapshot.game.key).workshop:
        await resolve_name(workshop)(room, table.tab)


async def hint(room: Room, table: OpenTable) -> None:
    """Ask the expert, and mark its move. One question is out at a time."""

    async def consult(mark: tuple[int, int]) -> None:
        try:
            advice = await table.tab.hint()
        finally:
            table.is_consulting = False
        if table.record.revision == mark:
            table.hint = advice
        room.tell("")

    room.tell("Thinking…", Mood.CALM)
    if not table.is_consulting:
        table.is_consulting = True
        room.meanwhile(consult(table.record.revision))


async def undo(room: Room, table: OpenTable) -> None:
    """Take back a move. After the end, that goes on at a new table."""
    if table.record.status is not Status.OVER:
        await table.tab.undo()
        return
    await room.open_match(await table.tab.before_last_move())
    await close(room, table)
    room.tell("Taken back. The result stands, and this game is unrated.")


async def switch_autopilot(room: Room, table: OpenTable) -> None:
    """Step through the autopilots, from the best down, and then take the wheel again."""
    seat, order = table.tab.seats[0], [None, *reversed(Level)]
    following = order[(order.index(table.record.seats[seat].bot) + 1) % len(order)]
    await table.tab.set_autopilot(seat, following)


async def save(room: Room, table: OpenTable) -> None:
    """Save the game as it stands, under the name that it had last time if it has one."""
    name = await ask_to_save(room, await table.tab.match(), table.saved_as)
    table.saved_as = name or table.saved_as


async def rematch(room: Room, table: OpenTable) -> None:
    """Play again, in place of the finished game."""
    room.show(await table.tab.rematch())
    await close(room, table)


async def follow_rematch(room: Room, table: OpenTable) -> None:
    """Watch the players' next game, in place of the finished one."""
    room.show(await room.context.session.join(table.record.rematch or ""))
    await close(room, table)


async def replay(room: Room, table: OpenTable) -> None:
    """Watch the finished game again."""
    await room.open_match(await table.tab.match())


async def close(room: Room, table: OpenTable) -> None:
    """Put the tab away."""
    await table.tab.close()
    room.drop(table.tab.code)
    if table.tab.seats and not table.record.is_ended:
        room.tell("You are still in that game. It is under Your games in the lobby.")


async def leave(room: Room, table: OpenTable) -> None:
    """Give up the seat, after asking."""
    question = "That gives up the game for good. To go on later, close the tab with X instead."
    if table.record.status is Status.WAITING:
        question = "Your seat goes to whoever comes next."
    if await room.ask(Confirm("Leave this game?", question, "Leave")):
        await table.tab.leave()
        room.drop(table.tab.code)


async def play(table: OpenTable, seat: int, move: str) -> None:
    """Make a move. Steering takes the wheel back from an autopilot."""
    if not table.is_timed:
        with suppress(Stale):  # The player is about to see why.
            await table.tab.play(seat, move, table.record.revision)
        return
    if table.record.seats[seat].bot:
        await table.tab.set_autopilot(seat, None)
    table.tab.steer(seat, move)
