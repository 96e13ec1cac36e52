"""Commands that lead to a table, fill its seats, or put it away."""

from typing import Annotated, TypeAlias

from parlour.core.options import layouts
from parlour.core.player import Level
from parlour.core.text import counted
from parlour.games.catalog import find_preset, presets
from parlour.hall import Action, Status, TableHandle, tournament_code
from parlour_tui.commands import tournaments
from parlour_tui.commands.arguments import Asked, Name, Password
from parlour_tui.commands.command import IN_THE_LOBBY, Reply, Shown, command, often_if
from parlour_tui.commands.context import Context
from parlour_tui.commands.terms import Stakes, Terms
from parlour_tui.wording.situation import absent_guest

_LISTED = 10

Code: TypeAlias = Annotated[str, Asked("Table's code")]


def _is_waiting(context: Context) -> bool:
    return bool(context.view and context.view.status is Status.WAITING)


def _has_no_part(context: Context) -> bool:
    return bool(context.view and (context.view.is_ended or not context.view.own_seats))


def _wants_guest(context: Context) -> bool:
    view = context.view
    return bool(view and (absent_guest(view) or any(seat.is_open for seat in view.seats)))


@command(shown=Shown.ON_REQUEST, gives="presets")
def games(context: Context) -> Reply:
    """List the games."""
    offered = [preset for preset in presets() if not preset.obstacle]
    lines = [f"{preset.title}: {preset.blurb}" for preset in offered]
    return Reply(lines, {"presets": [preset.name for preset in offered]})


@command(gives="table")
async def play(context: Context, terms: Terms) -> TableHandle:
    """Play a bot, at your level or another."""
    level = (await context.session.records.progress())[find_preset(terms.preset).name].suggested
    empty = terms.seats() - 1 - len(terms.bots)
    terms.bots = [*terms.bots, *[terms.bots[-1] if terms.bots else level] * empty]
    return await terms.open(context)


@command("F", aliases=("find",), label="find", gives="table")
async def seek(context: Context, stakes: Stakes) -> Reply:
    """Find a person to play.

    With a clock it is rated, unless you say casual.
    """
    context.require_playable(stakes.preset)
    clock, is_rated = stakes.time_control, stakes.rated
    if is_rated is None:
        is_rated = bool(clock) or find_preset(stakes.preset).keeps_own_time
    table = await context.session.start.seek(stakes.preset, clock, is_rated, context.pace)
    if table.view.status is not Status.WAITING:
        return Reply(table=table)
    stays = "while you are here" if table.view.is_live else "even while you are away"
    return Reply([f"Your offer stands {stays}. You can play a bot meanwhile."], table=table)


@command("V", shown=IN_THE_LOBBY, gives="table")
async def challenge(context: Context, name: Name, terms: Terms) -> TableHandle:
    """Ask one person to play, online or not."""
    return await terms.open(context, against=name)


@command("N", label="new table", shown=IN_THE_LOBBY, gives="table")
async def open_(context: Context, terms: Terms) -> TableHandle:
    """Open a table, with any players and rules."""
    return await terms.open(context)


@command("C", gives="table")
async def join(context: Context, code: Code) -> Reply:
    """Take a seat at a table, or return to it.

    A tournament's code enters that, and the reply is as for `tournament_join`.
    """
    if tournament_code(code):
        return await tournaments.tournament_join(context, code)
    tables, code = context.session.tables, context.code_of(code)
    context.require_playable((await tables.look(code)).view.preset)
    return Reply(table=await tables.join(code))


@command(gives="table")
async def watch(context: Context, code: Code) -> Reply:
    """Watch a table, or a tournament."""
    if tournament_code(code):
        return await tournaments.tournament_view(context, code)
    tables, code = context.session.tables, context.code_of(code)
    context.require_playable((await tables.look(code)).view.preset)
    return Reply(table=await tables.watch(code))


@command("Enter", action=Action.SIT, label="sit down", shown=Shown.FIRST)
async def sit(context: Context, table: TableHandle) -> Reply:
    """Take the free seat."""
    table.require(Action.SIT)
    return await join(context, table.code)


@command("Enter", action=Action.START, shown=Shown.FIRST)
async def start(context: Context, table: TableHandle) -> None:
    """Begin the game, once every seat is taken."""
    await table.start(context.seen(table).revision)


@command(action=Action.ADD_BOT, aliases=("add_bot",), shown=Shown.FIRST)
async def bot(context: Context, table: TableHandle, level: str | int) -> None:
    """Give an open seat to a bot."""
    await table.add_bot(Level.named(level))


@command(action=Action.INVITE, shown=Shown.FIRST, when=_is_waiting)
async def invite(context: Context, table: TableHandle, name: Name) -> str:
    """Ask a player to sit here, or to watch."""
    return f"{(await table.invite(name)).name} is invited."


@command(action=Action.PARTNER, shown=Shown.FIRST)
async def partner(context: Context, table: TableHandle, name: Name) -> None:
    """Choose your partner, from here or elsewhere."""
    await table.partner(name)


@command(action=Action.SEAT_GUEST, aliases=("seat_guest",), shown=Shown.FIRST, when=_wants_guest)
async def guest(context: Context, table: TableHandle, name: Name, password: Password) -> None:
    """Let a friend log in, and play at this keyboard."""
    table.require(Action.SEAT_GUEST)
    await table.seat_guest(
        await context.session.account.add_guest(name, password, on_wait=context.on_wait)
    )


@command(action=Action.PROPOSE, shown=Shown.OFTEN)
async def propose(context: Context, table: TableHandle, board: str) -> None:
    """Put another board on the table."""
    table.require(Action.PROPOSE)
    is_built_in = board.lower() in layouts(table.view.game.options)[0].values
    await table.propose(
        board.lower() if is_built_in else await context.session.library.boards.load(board)
    )


@command(
    action=Action.LEAVE,
    shown=Shown.OFTEN,
    question="Your seat goes to whoever comes.",
    gives="lines",
)
async def leave(context: Context, table: TableHandle) -> Reply:
    """Give up your seat before the game begins."""
    await table.stand_up()
    await context.session.tables.close(table.code)
    return Reply(closed=table.code)


@command(shown=often_if(_has_no_part), when=lambda context: context.view)
async def close(context: Context, code: str = "") -> Reply:
    """Put the table away, without resigning."""
    tables = context.session.tables
    before = {each.code for each in tables.all}
    await tables.dismiss(code := context.code_of(code))
    if code in before and any(each.code == code for each in tables.all):
        return Reply(["You are still in that game. It is among your tables."], closed=code)
    return Reply(closed=code)


@command(shown=Shown.ON_REQUEST, gives="tables")
async def tables(context: Context) -> Reply:
    """List your own tables."""
    await context.session.refresh()
    own = context.session.tables.all
    lines = [context.entry(table) for table in sorted(own, key=lambda each: not each.is_calling)]
    return Reply(lines or ["You have no tables."], {"tables": own})


@command(when=lambda context: context.table, gives="open, playing, online, bots, motd, chat")
async def lobby(context: Context) -> Reply:
    """Go to the lobby, where the open tables are."""
    session = context.session
    view = await session.lobby.view()
    summary = f"{counted(len(view.open), 'table')} to join, and {len(view.playing)} to watch."
    listed = (*view.open[:_LISTED], *view.playing[:_LISTED])
    fields = {
        "open": view.open,
        "playing": view.playing,
        "online": session.lobby.online,
        "bots": sorted(session.bulletin.bots),
        "motd": session.bulletin.motd,
        "chat": view.chat,
    }
    lines = [f"You are in the lobby. {summary}", *map(context.entry, listed)]
    return Reply(lines, fields, is_lobby=True)
