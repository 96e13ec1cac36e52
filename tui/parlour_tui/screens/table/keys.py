"""The keys of a table, in the order in which the key line has room for them.

The hall's view says what may be done. This only leaves out what would clutter the line.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from parlour.bots.review import can_review
from parlour.games.catalog import find_listing
from parlour.hall import Action, Status, TableHandle
from parlour_tui.screens.chat.muting import mute
from parlour_tui.screens.commands import Command, talk
from parlour_tui.screens.context import Room
from parlour_tui.screens.table import actions
from parlour_tui.screens.table.open_table import OpenTable

Condition = Callable[[OpenTable], object]


def _may(action: Action, also: Condition = lambda _: True) -> Condition:
    return lambda table: action in table.view.actions and also(table)


def _send(
    command: Callable[[TableHandle], Awaitable[object]],
) -> Callable[[Room, OpenTable], Awaitable[object]]:
    return lambda _, table: command(table.handle)


def _is_waiting(table: OpenTable) -> bool:
    return table.view.status is Status.WAITING


def _wants_guest(table: OpenTable) -> bool:
    return bool(table.absent_guest) or any(seat.is_open for seat in table.view.seats)


def _is_asked_again(table: OpenTable) -> bool:
    calling = table.context.session.tables.calling if table.view.rematch else ()
    return any(each.code == table.view.rematch and each.is_invited for each in calling)


def _has_won(table: OpenTable) -> bool:
    ranks = table.view.ranks
    return bool(ranks and ranks[table.view.own_seats[0]] < max(ranks))


def _moves_itself(table: OpenTable) -> bool:
    return table.view.seats[table.view.own_seats[0]].moves_itself


def _plays_someone_afar(table: OpenTable) -> bool:
    view = table.view
    others = (seat for place, seat in enumerate(view.seats) if place not in view.own_seats)
    return table.may(Action.RESIGN) and any(seat.is_person for seat in others)


_TALK: Command[OpenTable] = Command(
    "T", "talk", "Talk to the table, or leave a note with your move", talk
)

COMMANDS: tuple[Command[OpenTable], ...] = (
    Command(
        "Enter",
        "start",
        "Start the game, once every seat is taken",
        lambda _, table: table.handle.start(table.view.revision),
        _may(Action.START),
    ),
    Command("Y", "sit down", "Take the free seat", actions.sit, _may(Action.SIT)),
    Command(
        "N", "decline", "Turn the invitation down", actions.dismiss, lambda t: t.view.is_invited
    ),
    Command("B", "add bots", "Give the open seats to bots", actions.add_bots, _may(Action.ADD_BOT)),
    Command(
        "F",
        "friend here",
        "Let a friend play at this keyboard",
        actions.seat_friend,
        _may(Action.SEAT_GUEST, _wants_guest),
    ),
    Command(
        "I", "invite", "Invite a player by name", actions.invite, _may(Action.INVITE, _is_waiting)
    ),
    Command("C", "copy code", "Copy the code, or the ssh line", actions.share, _is_waiting),
    Command(
        "E",
        "board",
        "Edit the board, or propose another",
        actions.choose_board,
        _may(Action.PROPOSE, lambda table: find_listing(table.view.game.key).workshop),
    ),
    Command(
        "Y",
        "agree",
        "Agree to the offer",
        lambda _, table: table.handle.accept(table.view.revision),
        _may(Action.ANSWER),
    ),
    Command("N", "refuse", "Refuse the offer", _send(TableHandle.decline), _may(Action.ANSWER)),
    Command(
        "C",
        "claim",
        "Claim the game from a player who has gone",
        _send(TableHandle.claim),
        _may(Action.CLAIM),
    ),
    Command("P", "resume", "Go on", actions.resume, _may(Action.RESUME)),
    Command(
        "+",
        "next level",
        "Play a harder bot",
        actions.next_level,
        _may(Action.NEXT_LEVEL, _has_won),
    ),
    Command(
        "I",
        "review",
        "See where the game was won and lost",
        actions.review,
        lambda table: table.view.ranks and can_review(table.view.game),
    ),
    Command("R", "rematch", "Play again", actions.rematch, _may(Action.REMATCH)),
    Command("N", "decline", "Turn the rematch down", actions.decline_rematch, _is_asked_again),
    Command(
        "R",
        "follow",
        "Watch the rematch",
        actions.follow_rematch,
        lambda table: table.view.rematch and not table.may(Action.REMATCH),
    ),
    Command("E", "replay", "Watch the game again", actions.replay, lambda t: t.view.result),
    replace(_TALK, applies=_plays_someone_afar),
    Command(
        "O",
        "autopilot",
        "Hand over to a bot, or to the next; steer to take over",
        actions.switch_autopilot,
        _may(Action.AUTOPILOT),
    ),
    Command("I", "hint", "Suggest a move; the table is told", actions.hint, _may(Action.HINT)),
    Command(
        "U",
        "undo",
        "Take back your move, if other people agree",
        _send(TableHandle.undo),
        _may(Action.UNDO, lambda table: not table.view.offer),
    ),
    Command("U", "undo", "Try your last move again", actions.try_again, _may(Action.TRY_AGAIN)),
    Command(
        "=",
        "draw",
        "Offer a draw",
        _send(TableHandle.draw),
        _may(Action.DRAW, lambda table: not table.view.offer),
    ),
    Command(
        "O",
        "auto-move",
        "Have your move made for you whenever there is only one, such as a roll",
        actions.switch_auto_move,
        _may(Action.AUTO_MOVE, lambda table: not _moves_itself(table)),
    ),
    Command(
        "O",
        "ask me",
        "Make every move yourself again",
        actions.switch_auto_move,
        _may(Action.AUTO_MOVE, _moves_itself),
    ),
    Command("P", "pause", "Pause", _send(TableHandle.pause), _may(Action.PAUSE)),
    Command("V", "save", "Save the game", actions.save, _may(Action.EXPORT, lambda t: t.view.ply)),
    Command("X", "close", "Close the tab, and stay in the game", actions.close),
    replace(_TALK, applies=lambda table: not _plays_someone_afar(table)),
    Command("Q", "leave", "Give up your seat", actions.leave, _may(Action.ABORT, _is_waiting)),
    Command(
        "Q",
        "abort",
        "End the game with no result",
        actions.abort,
        _may(Action.ABORT, lambda table: not _is_waiting(table)),
    ),
    Command(
        "Q",
        "resign",
        "Give up the game",
        actions.resign,
        _may(Action.RESIGN, lambda table: not table.may(Action.ABORT)),
    ),
    Command("M", "mute", "Mute a player, or hear them again", mute),
)
