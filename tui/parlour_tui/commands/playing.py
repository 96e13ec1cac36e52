"""Commands for a game that is under way, or has just ended."""

from typing import Literal

from parlour.core.player import Level
from parlour.hall import Action, Status, TableHandle, TableView
from parlour_tui.commands.command import Reply, Shown, command
from parlour_tui.commands.context import Context
from parlour_tui.wording.story import notated


def _is_asked(context: Context) -> bool:
    view = context.view
    return bool(view and (view.is_asked or view.is_invited or _is_asked_again(context, view)))


def _is_asked_again(context: Context, view: TableView) -> bool:
    calling = context.session.tables.calling if view.rematch else ()
    return any(each.code == view.rematch and each.is_invited for each in calling)


def _has_won(context: Context) -> bool:
    view = context.view
    return bool(view and view.ranks and view.ranks[view.own_seats[0]] < max(view.ranks))


def _may_undo(context: Context) -> bool:
    view = context.view
    return bool(
        view and view.ply and not view.offer and view.actions & {Action.UNDO, Action.TRY_AGAIN}
    )


def _may_go_on(context: Context) -> bool:
    view = context.view
    return bool(view and (Action.REMATCH in view.actions or view.rematch))


async def _accept_offer(context: Context, table: TableHandle) -> None:
    """Agree to the offer that the player has seen, which may have outlasted a move."""
    seen = context.seen(table)
    await table.accept((table.view if seen.offer == table.view.offer else seen).revision)


@command(action=Action.MOVE, shown=Shown.ON_REQUEST)
async def move(
    context: Context,
    table: TableHandle,
    move: str | int,
    *,
    ply: int | None = None,
    seat: int | None = None,
    note: str = "",
) -> None:
    """Make a move.

    With `ply`, it is made only if the log is that long. `seat` is for two at one keyboard.
    """
    table.require(Action.MOVE)
    now, seen = table.view, context.seen(table)
    seat = now.to_play[0] if seat is None else seat
    if now.game.timed:  # Ticks wait for nobody, so this is for whichever comes next.
        table.steer(seat, str(move))
    else:
        await table.play(seat, str(move), (seen.epoch, seen.ply if ply is None else ply), note)


@command(action=Action.PREMOVE, shown=Shown.ON_REQUEST)
async def premove(context: Context, table: TableHandle, move: str | int | None = None) -> None:
    """Set a move for your next turn, or drop it."""
    await table.premove(None if move is None else str(move))


@command(shown=Shown.FIRST, when=_is_asked, gives="table")
async def accept(context: Context, code: str = "") -> TableHandle:
    """Agree to an offer, a challenge or a rematch."""
    table = await context.session.tables.look(context.code_of(code))
    if table.view.is_invited:
        context.require_playable(table.view.preset)
        return await context.session.tables.join(table.code)
    if _is_asked_again(context, table.view):
        return await context.session.start.rematch(table)
    await _accept_offer(context, table)
    return table


@command(shown=Shown.FIRST, when=_is_asked, gives="table")
async def decline(context: Context, code: str = "") -> Reply:
    """Refuse an offer, a challenge or a rematch."""
    tables = context.session.tables
    table = await tables.look(context.code_of(code))
    if table.view.is_invited or _is_asked_again(context, table.view):
        invitation = table.view.rematch or table.code
        await tables.dismiss(invitation)
        return Reply(["You have turned it down."], {"table": table}, closed=invitation)
    await table.decline()
    return Reply(fields={"table": table})


@command(action=Action.ANSWER, shown=Shown.ON_REQUEST)
async def answer(context: Context, table: TableHandle, answer: Literal["yes", "no"]) -> None:
    """Say yes or no to an offer."""
    table.require(Action.ANSWER)
    await (_accept_offer(context, table) if answer == "yes" else table.decline())


@command(action=Action.CLAIM, shown=Shown.FIRST)
async def claim(context: Context, table: TableHandle) -> None:
    """Win against somebody who has gone."""
    await table.claim()


@command("Enter", action=Action.RESUME, shown=Shown.FIRST)
async def resume(context: Context, table: TableHandle) -> None:
    """Go on with a paused game."""
    await table.resume()


@command(shown=Shown.FIRST, when=_may_go_on, gives="table")
async def rematch(context: Context, table: TableHandle) -> TableHandle:
    """Play again, or watch the players' next game."""
    if table.view.rematch and Action.REMATCH not in table.view.actions:
        return await context.session.tables.watch(table.view.rematch)
    return await context.session.start.rematch(table)


@command(action=Action.NEXT_LEVEL, shown=Shown.FIRST, when=_has_won, gives="table")
async def next_level(context: Context, table: TableHandle) -> TableHandle:
    """Play again, against a harder bot."""
    return await context.session.start.next_level(table)


@command("!", action=Action.HINT, shown=Shown.OFTEN, gives="move, reason")
async def hint(context: Context, table: TableHandle) -> Reply:
    """Suggest a move. The table is told."""
    view, advice = table.view, await table.hint()
    is_current = view.revision == table.view.revision
    spelling = notated(view.game, view.state, advice.move) if is_current else advice.move
    fields = {"move": advice.move, "reason": advice.reason}
    return Reply([f"Hint: {spelling}, {advice.reason}"], fields)


@command("<", shown=Shown.OFTEN, when=_may_undo)
async def undo(context: Context, table: TableHandle) -> Reply | None:
    """Take back your move, if other people agree."""
    if Action.TRY_AGAIN in table.view.actions:
        return await try_again(context, table)
    await table.undo()
    return None


@command(action=Action.TRY_AGAIN, shown=Shown.ON_REQUEST, gives="table")
async def try_again(context: Context, table: TableHandle) -> Reply:
    """Take back the move that ended a bot game."""
    again = await context.session.start.from_save(await table.before_last_move(), context.pace)
    return Reply(["Taken back. The first result stands."], table=again)


@command(action=Action.RESIGN, shown=Shown.OFTEN, question="You cannot come back to this game.")
async def resign(context: Context, table: TableHandle) -> None:
    """Give up the game."""
    await table.resign()


@command(action=Action.DRAW, shown=Shown.OFTEN, when=lambda context: not context.view.offer)
async def draw(context: Context, table: TableHandle) -> None:
    """Offer a draw."""
    await table.draw()


@command(
    action=Action.ABORT,
    when=lambda context: context.view.status is not Status.WAITING,
    question="The game ends with no result.",
)
async def abort(context: Context, table: TableHandle) -> None:
    """End a game that has hardly begun."""
    await table.abort()


@command(action=Action.PAUSE)
async def pause(context: Context, table: TableHandle) -> None:
    """Stop the game, or go on with a paused one."""
    if context.seen(table).status is Status.PAUSED:
        await table.resume()
    elif table.view.status is not Status.PAUSED:  # Snake stops by itself while one types this.
        await table.pause()


@command(action=Action.AUTOPILOT, shown=Shown.OFTEN)
async def autopilot(context: Context, table: TableHandle, level: str | int = "expert") -> None:
    """Let a bot steer, or with off, take over."""
    table.require(Action.AUTOPILOT)
    bot = None if str(level).lower() == "off" else Level.named(level)
    await table.set_autopilot(table.view.own_seats[0], bot)


@command(action=Action.AUTO_MOVE)
async def auto_move(context: Context, table: TableHandle) -> str:
    """Have forced moves made for you, or stop that."""
    await table.switch_auto_move()
    if table.view.seats[table.view.own_seats[0]].moves_itself:
        return "When you have only one move, it is made for you."
    return "You make every move."
