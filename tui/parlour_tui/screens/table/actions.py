"""What the keys at a table set off, where that takes more than one call to the hall."""

from contextlib import suppress
from pkgutil import resolve_name

from parlour.core.text import counted
from parlour.games.catalog import find_listing, find_preset
from parlour.hall import Action, Revision, Stale
from parlour_tui.screens.chat.muting import others_online
from parlour_tui.screens.context import Room
from parlour_tui.screens.login import GuestDialog
from parlour_tui.screens.saving import ask_to_save
from parlour_tui.screens.table.open_table import OpenTable
from parlour_tui.widgets.dialog import Confirm
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.menu import Menu
from parlour_tui.widgets.prompt import Prompt


async def sit(room: Room, table: OpenTable) -> None:
    """Take the free seat."""
    room.show(await room.context.session.tables.join(table.view.code))


async def add_bots(room: Room, table: OpenTable) -> None:
    """Fill the open seats with bots."""
    empty = sum(seat.is_open for seat in table.view.seats)
    title = f"Give {counted(empty, 'open seat')} to"
    preset = find_preset(table.view.preset)
    levels = {level: f"{level.label:<8} {line}" for level, line in preset.levels.items()}
    suggested = (await room.context.session.records.progress())[preset.name].suggested
    if level := await room.ask(Menu(title, levels, suggested)):
        while Action.ADD_BOT in table.handle.view.actions:
            await table.handle.add_bot(level)


async def seat_friend(room: Room, table: OpenTable) -> None:
    """Log a second person in at this keyboard, and seat them."""
    kept = (seat.name for seat in table.view.seats if seat.is_open and seat.is_kept)
    if guest := await room.ask(GuestDialog(room.context, table.absent_guest or next(kept, ""))):
        await table.handle.seat_guest(guest)
        table.absorb(is_in_view=True)
        room.wake()


async def resume(room: Room, table: OpenTable) -> None:
    """Go on with a paused game, once everyone at this keyboard can steer."""
    if table.absent_guest:
        await seat_friend(room, table)
    if not table.absent_guest:
        await table.handle.resume()


async def invite(room: Room, table: OpenTable) -> None:
    """Invite a player by name."""
    about = "The table appears in their lobby, to sit at or to watch."
    offers = others_online(room.context.session)
    prompt = Prompt("Invite a player", "Name", table.handle.invite, about=about, offers=offers)
    if user := await room.ask(prompt):
        room.tell(f"{user.name} is invited.")


async def share(room: Room, table: OpenTable) -> None:
    """Copy the table's code, or the whole command that joins it."""
    code, address = table.view.code, room.context.client.hall_address
    choices = [f"ssh -t {address} join {code}" if address else f"parlour join {code}", code]
    if text := await room.ask(Menu("Copy for a friend", {each: each for each in choices})):
        room.copy(text)
        room.tell(f"Copied, if your terminal allows it: {text}")


async def choose_board(room: Room, table: OpenTable) -> None:
    """Propose another board, or an edit of the table's."""
    if workshop := find_listing(table.view.game.key).workshop:
        await resolve_name(workshop)(room, table.handle)


async def hint(room: Room, table: OpenTable) -> None:
    """Ask the expert, and mark its move. One question is out at a time."""

    async def consult(revision: Revision) -> None:
        try:
            advice = await table.handle.hint()
        finally:
            table.is_consulting = False
        if table.view.revision == revision:
            table.hint = advice
        room.tell("")

    room.tell("Thinking…", Mood.CALM)
    if not table.is_consulting:
        table.is_consulting = True
        room.meanwhile(consult(table.view.revision))


async def try_again(room: Room, table: OpenTable) -> None:
    """Take back the last move of a finished game, which goes on at a new table."""
    await room.open_match(await table.handle.before_last_move())
    await close(room, table)
    room.tell("Taken back. The first result stands.")


async def switch_autopilot(room: Room, table: OpenTable) -> None:
    """Step through the autopilots, from the best down, and then take the wheel again."""
    levels = find_preset(table.view.preset).levels
    seat, order = table.view.own_seats[0], [None, *reversed([*levels])]
    following = order[(order.index(table.view.seats[seat].bot) + 1) % len(order)]
    await table.handle.set_autopilot(seat, following)


async def switch_auto_move(room: Room, table: OpenTable) -> None:
    """Leave moves with nothing to choose to happen by themselves, or stop that."""
    await table.handle.switch_auto_move()
    view = table.handle.view
    is_on = view.seats[view.own_seats[0]].moves_itself
    room.tell(
        "When you have only one move, it is made for you." if is_on else "You make every move."
    )


async def save(room: Room, table: OpenTable) -> None:
    """Save the game as it stands, under the name that it had last time if it has one."""
    name = await ask_to_save(room, await table.handle.match(), table.saved_as)
    table.saved_as = name or table.saved_as


async def rematch(room: Room, table: OpenTable) -> None:
    """Play again, in place of the finished game."""
    room.show(await room.context.session.start.rematch(table.handle))
    await close(room, table)


async def next_level(room: Room, table: OpenTable) -> None:
    """Play a harder bot, in place of the finished game."""
    room.show(await room.context.session.start.next_level(table.handle))
    await close(room, table)


async def decline_rematch(room: Room, table: OpenTable) -> None:
    """Say no to playing again."""
    await room.context.session.tables.dismiss(table.view.rematch or "")
    room.tell("You have turned the rematch down.")


async def follow_rematch(room: Room, table: OpenTable) -> None:
    """Watch the players' next game, in place of the finished one."""
    room.show(await room.context.session.tables.watch(table.view.rematch or ""))
    await close(room, table)


async def replay(room: Room, table: OpenTable) -> None:
    """Watch the finished game again."""
    await room.open_match(await table.handle.match())


async def review(room: Room, table: OpenTable) -> None:
    """Judge the finished game's moves."""
    await room.open_match(await table.handle.match(), is_review=True)


async def close(room: Room, table: OpenTable) -> None:
    """Put the tab away."""
    await room.context.session.tables.close(table.view.code)
    room.drop(table.view.code)
    if table.may(Action.RESIGN) or (table.view.own_seats and table.may(Action.ABORT)):
        room.tell("You are still in that game. It is under Your games in the lobby.")


async def dismiss(room: Room, table: OpenTable) -> None:
    """Turn an invitation down."""
    await room.context.session.tables.dismiss(table.view.code)
    room.drop(table.view.code)


async def leave(room: Room, table: OpenTable) -> None:
    """Give up a seat at a table that has not begun, after asking."""
    if await room.ask(Confirm("Leave this game?", "Your seat goes to whoever comes.", "Leave")):
        await room.context.session.tables.leave(table.view.code)
        room.drop(table.view.code)


async def abort(room: Room, table: OpenTable) -> None:
    """End a game with no result, after asking."""
    question = "It ends with no result. To go on later, close the tab with X instead."
    if await room.ask(Confirm("Abort this game?", question, "Abort")):
        await table.handle.abort()
        await close(room, table)


async def resign(room: Room, table: OpenTable) -> None:
    """Give up the game, after asking."""
    question = "That gives up the game for good. To go on later, close the tab with X instead."
    if await room.ask(Confirm("Resign this game?", question, "Resign")):
        await table.handle.resign()


def play(room: Room, table: OpenTable, seat: int, move: str) -> None:
    """Make a move. Steering takes the wheel back from an autopilot."""
    handle, view = table.handle, table.view

    async def play() -> None:
        if not view.game.timed:
            with suppress(Stale):  # The player is about to see why.
                await handle.play(seat, move, view.revision)
                room.moved(view.code)
        else:
            if view.seats[seat].bot:
                await handle.set_autopilot(seat, None)
            if Action.MOVE in handle.view.actions:
                handle.steer(seat, move)
        if handle.view is view:  # Otherwise the table has been painted, key and all.
            room.wake()

    room.send(play())
