"""Commands that put a table into words, for those who see no picture."""

from parlour.core.text import counted
from parlour.hall import Action, Refused, TableHandle
from parlour_tui.commands.command import Shown, command
from parlour_tui.commands.context import Context
from parlour_tui.wording import position, story
from parlour_tui.wording.situation import situation
from parlour_tui.wording.speech import sentence

_MOVES_LISTED = 40

_in_words = command(shown=Shown.ON_REQUEST)


@command(aliases=("view",), shown=Shown.ON_REQUEST)
def status(context: Context, table: TableHandle) -> list[str]:
    """Say where things stand."""
    view, now = context.seen(table), context.session.now()
    lines = [sentence(situation(view, now).text), *story.clocks(view, now)]
    return [*lines, *story.introduction(view)]


@_in_words
def board(context: Context, table: TableHandle, piece: str = "") -> list[str]:
    """Say where everything is, or one kind of piece."""
    return position.board(context.seen(table), piece)


@_in_words
def row(context: Context, table: TableHandle, row: str) -> list[str]:
    """Say what is in a row."""
    return position.row(context.seen(table), row)


@_in_words
def column(context: Context, table: TableHandle, column: str) -> list[str]:
    """Say what is in a column."""
    return position.column(context.seen(table), column)


@_in_words
def cell(context: Context, table: TableHandle, cell: str) -> list[str]:
    """Say what is on a cell."""
    return position.cell(context.seen(table), cell)


@_in_words
def diagram(context: Context, table: TableHandle) -> list[str]:
    """Draw the board in letters."""
    return position.diagram(context.seen(table))


@_in_words
def moves(context: Context, table: TableHandle, start: str = "") -> str:
    """List your legal moves, or those that begin so."""
    table.require(Action.MOVE)
    view = table.view
    legal = view.game.moves(view.state, view.to_play[0])
    found = sorted((m for m in legal if m.lower().startswith(start.lower())), key=_in_order)
    if not 0 < len(found) <= _MOVES_LISTED:
        example = f" Add how they begin, as in: moves {found[0][0]}" if found else ""
        return f"{counted(len(found), 'move')}.{example}"
    return f"{counted(len(found), 'move')}: {', '.join(found)}."


@_in_words
def last(context: Context, table: TableHandle, count: int = 1) -> list[str]:
    """Tell the latest moves again."""
    if count < 1:
        raise Refused("Say how many moves, as in: last 4.")
    return story.last_moves(context.seen(table), count) or ["Nobody has moved."]


@_in_words
def clock(context: Context, table: TableHandle) -> list[str]:
    """Say how long each player has."""
    return story.clocks(table.view, context.session.now()) or ["This game has no clock."]


@command()
def rules(context: Context, table: TableHandle) -> list[str]:
    """Teach the game."""
    return [sentence(each) for each in table.view.game.explain()]


def _in_order(move: str) -> tuple[int, str]:
    return len(move), move
