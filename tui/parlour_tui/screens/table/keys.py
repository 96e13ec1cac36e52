"""The keys of a table, in the order in which the key line has room for them."""

from collections.abc import Callable

from parlour.games.catalog import find_listing
from parlour.store.records import Status
from parlour_tui.screens.chat import mute, talk
from parlour_tui.screens.commands import Command
from parlour_tui.screens.table import actions
from parlour_tui.screens.table.open_table import OpenTable

Condition = Callable[[OpenTable], object]


def _when(status: Status, also: Condition = lambda _: True) -> Condition:
    return lambda table: table.record.status is status and table.has_part and also(table)


def _has_choices(table: OpenTable) -> bool:
    return bool(table.tab.seats) and not (table.is_timed or table.snapshot.game.is_pure_luck())


def _has_use_for_a_hint(table: OpenTable) -> bool:
    game, state = table.snapshot.game, table.snapshot.state
    return _has_choices(table) and all(len(game.moves(state, seat)) > 1 for seat in table.to_play)


def _has_boards(table: OpenTable) -> bool:
    return not table.record.ply and bool(find_listing(table.snapshot.game.key).workshop)


def _is_against_bots(table: OpenTable) -> bool:
    people = [number for number, seat in enumerate(table.record.seats) if seat.user]
    return _has_choices(table) and set(people) <= set(table.tab.seats)


COMMANDS: tuple[Command[OpenTable], ...] = (
    Command(
        "Enter",
        "start",
        "Start the game, once every seat is taken",
        lambda _, table: table.tab.start(table.record.epoch),
        _when(Status.WAITING, lambda table: table.is_full and table.tab.may_start),
    ),
    Command(
        "B",
        "add bots",
        "Give the open seats to bots",
        actions.add_bots,
        _when(Status.WAITING, lambda table: not table.is_full and table.tab.may_start),
    ),
    Command(
        "F",
        "friend here",
        "Let a friend play at this keyboard",
        actions.seat_friend,
        lambda table: table.absent_guest or _when(Status.WAITING, lambda t: not t.is_full)(table),
    ),
    Command("I", "invite", "Invite a player by name", actions.invite, _when(Status.WAITING)),
    Command(
        "E",
        "board",
        "Edit the board, or propose another",
        actions.choose_board,
        _when(Status.WAITING, _has_boards),
    ),
    Command(
        "Y",
        "agree",
        "Agree to an undo",
        lambda _, table: table.tab.answer_undo(True, table.record.revision),
        lambda table: table.is_asked,
    ),
    Command(
        "N",
        "refuse",
        "Refuse an undo",
        lambda _, table: table.tab.answer_undo(False, table.record.revision),
        lambda table: table.is_asked,
    ),
    Command("P", "resume", "Go on", actions.resume, _when(Status.PAUSED)),
    Command("R", "rematch", "Play again", actions.rematch, _when(Status.OVER)),
    Command(
        "R",
        "follow",
        "Watch the rematch",
        actions.follow_rematch,
        lambda table: table.record.rematch and not table.has_part,
    ),
    Command("E", "replay", "Watch the game again", actions.replay, lambda t: t.record.result),
    Command(
        "O",
        "autopilot",
        "Hand over to a bot, or to the next; steer to take over",
        actions.switch_autopilot,
        lambda table: table.is_timed and table.tab.seats and not table.record.is_ended,
    ),
    Command(
        "I",
        "hint",
        "Suggest a move; the game is then unrated",
        actions.hint,
        _when(Status.PLAYING, _has_use_for_a_hint),
    ),
    Command(
        "U",
        "undo",
        "Take back your move; the game is then unrated",
        actions.undo,
        lambda t: _when(Status.PLAYING, _has_choices)(t) or _when(Status.OVER, _is_against_bots)(t),
    ),
    Command("P", "pause", "Pause", lambda _, table: table.tab.pause(), _when(Status.PLAYING)),
    Command("V", "save", "Save the game", actions.save, lambda table: table.record.ply),
    Command("X", "close", "Close the tab, and stay in the game", actions.close),
    Command("T", "talk", "Talk to the table", talk),
    Command(
        "Q",
        "leave",
        "Leave the game for good",
        actions.leave,
        lambda table: not table.record.is_ended and table.has_part,
    ),
    Command("M", "mute", "Mute a player, or hear them again", mute),
)
